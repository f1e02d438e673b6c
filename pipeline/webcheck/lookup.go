package webcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// inquiry is the work on one paper.
type inquiry struct {
	*Client
	sources   []schemas.ExternalSource
	sourceIDs map[string]string
	// failures are for the terminal, each once.
	failures []string
	// stopped is an error that is no catalogue's: an interruption, or a full disk.
	stopped error
}

// lookup is the work on one reference.
type lookup struct {
	*inquiry
	reference reference
	check     schemas.WorkCheck
	notes     []string
	// unanswered says which questions failed, each once.
	unanswered []string
	// oldest is the earliest date among the answers.
	oldest   string
	abstract string
}

// ask returns nil if there is no answer.
func (l *lookup) ask(ctx context.Context, s *service, r request) *schemas.KeptLookup {
	if l.stopped != nil {
		return nil
	}
	answer, err := s.ask(ctx, r)
	if failed, ok := errors.AsType[*failure](err); ok {
		if l.failures = lists.AppendNew(l.failures, failed.Error()); answer == nil {
			l.unanswered = lists.AppendNew(l.unanswered, failed.brief)
		}
	} else {
		l.stopped = err
	}
	if answer == nil {
		return nil
	}
	if l.sourceIDs[answer.URL] == "" {
		l.sourceIDs[answer.URL] = "S" + strconv.Itoa(len(l.sources)+1)
		source := schemas.ExternalSource{
			ID: l.sourceIDs[answer.URL], Title: s.name + ": " + r.about, URL: answer.URL, Accessed: answer.Accessed,
			Reliability: s.reliability, Version: "As served on " + answer.Accessed,
		}
		if r.mayBeMissing && len(answer.Works) == 1 && answer.Works[0].Revised != "" {
			source.Version = "Entry as revised on " + answer.Works[0].Revised
		}
		l.sources = append(l.sources, source)
	}
	l.check.SourceIDs, l.oldest = lists.AppendNew(l.check.SourceIDs, l.sourceIDs[answer.URL]), min(cmp.Or(l.oldest, answer.Accessed), answer.Accessed)
	return answer
}

func (l *lookup) works(ctx context.Context, s *service, r request) []schemas.Work {
	if answer := l.ask(ctx, s, r); answer != nil {
		return answer.Works
	}
	return nil
}

func (l *lookup) notef(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// entry is a comparison with the catalogue that it came from.
type entry struct {
	comparison
	from *service
}

const mayBeOurs = "This may be our misreading of the page, or an error in the catalogue."

// lookUp identifies a work by its DOI, or else by a search, and gathers its notices.
func (q *inquiry) lookUp(ctx context.Context, printed string, r reference) *lookup {
	l := &lookup{inquiry: q, reference: r, check: schemas.WorkCheck{Printed: printed, Outcome: schemas.LookupNotChecked}}
	if underDOI := l.byDOI(ctx); underDOI != nil && underDOI.identifies() {
		l.accept(ctx, *underDOI)
	} else if found := l.bySearch(ctx); len(found) == 1 {
		l.accept(ctx, found[0])
		// A hyphen or a stop at the end of a line is the typesetter's doing.
		isPrinted := slices.ContainsFunc(r.dois, func(doi string) bool { return words.Compact(doi) == words.Compact(found[0].work.DOI) })
		if len(r.dois) > 0 && found[0].work.DOI != "" && !isPrinted {
			l.check.Outcome = schemas.LookupDiffers
			l.notef("We read its DOI as %s. %s", r.dois[0], mayBeOurs)
		}
	} else {
		l.explainMiss(ctx, underDOI, len(found))
	}
	if len(l.unanswered) > 0 {
		l.notef("Not checked in full: %s.", strings.Join(l.unanswered, "; "))
	}
	l.check.Note = strings.Join(l.notes, " ")
	return l
}

// byDOI returns the entry that identifies the work, or else the first that a reading of the DOI leads to.
func (l *lookup) byDOI(ctx context.Context) (first *entry) {
	for _, s := range []*service{l.crossref, l.openAlex} {
		for _, doi := range l.reference.dois {
			for _, work := range l.works(ctx, s, l.entryRequest(s, doi)) {
				found := &entry{compare(l.reference, work), s}
				if found.identifies() {
					return found
				}
				first = cmp.Or(first, found)
			}
		}
	}
	return first
}

func (l *lookup) entryRequest(s *service, doi string) request {
	if s == l.crossref {
		return crossrefEntry(doi)
	}
	return openAlexEntry(doi)
}

func (l *lookup) bySearch(ctx context.Context) (found []entry) {
	if !l.reference.isSearchable() {
		return nil
	}
	from := l.crossref
	best := bestOf(l.reference, l.works(ctx, from, crossrefSearch(l.reference.text)))
	if len(best) == 0 {
		from = l.openAlex
		best = bestOf(l.reference, l.works(ctx, from, openAlexSearch(l.reference.likelyTitle())))
	}
	for _, c := range best {
		found = append(found, entry{c, from})
	}
	return found
}

// isSearchable reports whether a search could come to a firm match.
func (r reference) isSearchable() bool { return len(r.years) > 0 && r.likelyTitle() != "" }

func (l *lookup) accept(ctx context.Context, found entry) {
	l.check.DOI, l.check.Outcome = found.work.DOI, schemas.LookupMatched
	under := ""
	if found.work.DOI != "" {
		under = " under " + found.work.DOI
	}
	l.notef("Found in %s%s, with the same %s.", found.from.name, under, wording.List(found.agreements()...))
	if differences := found.differences(); len(differences) > 0 {
		l.check.Outcome = schemas.LookupDiffers
		l.notef("But it gives %s. %s", wording.List(differences...), mayBeOurs)
	}
	l.gatherNotices(ctx, found)
}

func (l *lookup) gatherNotices(ctx context.Context, found entry) {
	doi := found.work.DOI
	var entries []schemas.Work
	var reported []schemas.Notice
	for _, s := range []*service{l.crossref, l.openAlex} {
		works := []schemas.Work{found.work}
		if s != found.from {
			if works = nil; doi != "" {
				works = l.works(ctx, s, l.entryRequest(s, doi))
			}
		}
		for _, work := range works {
			entries, l.abstract = append(entries, work), cmp.Or(l.abstract, work.Abstract)
			reported = slices.Concat(reported, work.UpdatedBy, markOnTitle(work.Title, s.name))
		}
	}
	// The further request is worth making for the paper itself, where most hangs on it.
	if l.reference.title != "" && doi != "" && !strings.Contains(doi, ",") {
		reported = append(reported, noticesAmong(l.works(ctx, l.crossref, crossrefNotices(doi)), doi)...)
	}
	for _, work := range entries {
		reported = withoutReversed(reported, work)
	}
	if l.check.Notices = settle(doi, withoutExplainedFlags(reported)); len(l.check.Notices) > 0 || len(l.unanswered) == 0 && doi != "" {
		l.check.NoticesChecked = l.oldest
	}
}

// explainMiss says why no work was identified. Only answers from both catalogues amount to "not found".
func (l *lookup) explainMiss(ctx context.Context, underDOI *entry, rivals int) {
	r, agency := l.reference, ""
	if underDOI == nil && len(r.dois) > 0 && len(l.unanswered) == 0 {
		if answer := l.ask(ctx, l.crossref, crossrefAgency(r.dois[0])); answer != nil {
			agency = answer.Agency
		}
	}
	switch {
	case underDOI != nil && len(underDOI.differences()) > 0:
		l.check.Outcome = schemas.LookupDiffers
		l.notef("Under the DOI that we read, %s, %s gives %s. %s As it may be another work, no notice on it is reported.",
			underDOI.work.DOI, underDOI.from.name, wording.List(underDOI.differences()...), mayBeOurs)
	case underDOI != nil:
		l.notef("%s has the DOI %s, but there is too little to tell whether it is this work's.", underDOI.from.name, underDOI.work.DOI)
	case rivals > 1:
		l.notef("%d works have this title, first author and year, and we cannot tell which is meant.", rivals)
	case strings.EqualFold(agency, l.crossref.name):
		l.notef("The DOI %s is registered with Crossref, but neither catalogue has its entry yet, so nothing was compared.", r.dois[0])
	case agency != "":
		l.check.Outcome = schemas.LookupElsewhere
		l.notef("The DOI %s is registered with %s. Neither catalogue has an entry for it, so nothing was compared.", r.dois[0], agency)
	case len(l.unanswered) > 0:
	case len(r.dois) == 0 && !r.isSearchable():
		l.notef("Not looked up: we could read neither a DOI nor a title and a year.")
	case len(r.dois) == 0 && address.MatchString(r.text):
		l.notef("It gives a web address, which was not visited. Crossref and OpenAlex, which list few web pages, have no firm match.")
	default:
		l.check.Outcome = schemas.LookupNotFound
		l.notef("Not found in Crossref or OpenAlex. That does not show that there is no such work: " +
			"both lack many books, reports and older papers, only a firm match is accepted, and we may have misread the page.")
	}
}
