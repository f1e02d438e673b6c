package webcheck

import (
	"cmp"
	"context"
	"fmt"
	"net/mail"
	"net/url"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/pipeline/webcheck/retractions"
	"paperaudit/schemas"
)

// Config comes from flags and the environment, never from a workspace.
type Config struct {
	// These are base URLs; empty means the service's own. Whoever names a catalogue's must name the registry's too, or it is not asked.
	CrossrefURL, OpenAlexURL, RegistryURL string
	// Retractions, if set, is searched too.
	Retractions *retractions.List
	// Offline sends nothing, and leaves what the catalogues said before as it is.
	Offline bool
	// Mailto is an address at which the services can reach the user. It may be empty.
	Mailto string
	// OpenAlexKey is sent to OpenAlex and nowhere else. It may be empty.
	OpenAlexKey string
	// Refresh asks again what has been answered before.
	Refresh bool
	// Timeout is for each attempt; zero means thirty seconds.
	Timeout time.Duration
	// Now dates the look-ups.
	Now func() time.Time
}

// Client checks papers. It is safe for concurrent use, and keeps all callers together within the services' limits.
type Client struct {
	crossref, openAlex, registry *service
	// registryLeftAlone is the reason not to ask it, if there is one.
	registryLeftAlone string
	offline           bool
	// list and model may be nil.
	list  *index
	model *llm.Client
}

// New checks the configuration, and sends nothing yet. Answers are kept in the workspace. The model may be nil.
func New(config Config, workspace *folder.Folder, model *llm.Client) (*Client, error) {
	c := &Client{
		model: model, offline: config.Offline,
		registry: &service{name: "ClinicalTrials.gov", flag: "--ctgov-url", usualRate: 1},
		crossref: &service{
			name: "Crossref", flag: "--crossref-url", private: url.Values{}, usualRate: 5, explain: explainCrossref,
			reliability: "The publisher's own deposit, with Retraction Watch's notices. Not every notice is deposited.",
		},
		openAlex: &service{
			name: openAlex, flag: "--openalex-url", private: url.Values{}, amend: amendOpenAlex, usualRate: 10, explain: explainOpenAlex,
			reliability: "An index gathered automatically from other sources. It flags retractions without a date, and no other notice.",
		},
	}
	if err := cmp.Or(
		c.crossref.open(config.CrossrefURL, "https://api.crossref.org", config, workspace),
		c.openAlex.open(config.OpenAlexURL, "https://api.openalex.org", config, workspace),
		c.registry.open(strings.TrimSuffix(strings.TrimRight(config.RegistryURL, "/"), registryAPI), "https://clinicaltrials.gov", config, workspace),
	); err != nil {
		return nil, err
	}
	if config.Offline {
		c.registryLeftAlone = "since the run is offline"
	} else if config.RegistryURL == "" && config.CrossrefURL+config.OpenAlexURL != "" {
		c.registryLeftAlone = "since you named other hosts for the catalogues; add --ctgov-url https://clinicaltrials.gov"
	}
	if config.Retractions != nil {
		c.list = newIndex(config.Retractions)
	}
	if parsed, err := mail.ParseAddress(config.Mailto); config.Mailto != "" && (err != nil || parsed.Address != config.Mailto) {
		return nil, fmt.Errorf("--mailto: %q is not a mail address such as you@example.org", config.Mailto)
	}
	if config.Mailto != "" {
		c.crossref.private.Set("mailto", config.Mailto)
		c.openAlex.private.Set("mailto", config.Mailto)
	}
	if config.OpenAlexKey != "" {
		c.openAlex.private.Set("api_key", config.OpenAlexKey)
		c.openAlex.web.Secret = config.OpenAlexKey
	}
	return c, nil
}

// Requests counts the look-ups so far: those sent, and those that a kept answer served.
func (c *Client) Requests() (sent, reused int) {
	for _, s := range []*service{c.crossref, c.openAlex, c.registry} {
		s.mutex.Lock()
		sent, reused = sent+s.sent, reused+s.reused
		s.mutex.Unlock()
	}
	return sent, reused
}

// Check looks a paper and its references up, and lists the look-ups that failed.
//
// Earlier results, which may be nil, are never made poorer: they give the references
// of a paper without blocks, they keep a model's readings when no model is named,
// they keep an earlier list's findings when no list is given,
// and they are returned as they are if a failure would lose one of their notices.
func (c *Client) Check(ctx context.Context, paper *schemas.Paper, earlier *schemas.WebResults) (results *schemas.WebResults, failures []string, err error) {
	earlier, listed := separate(*cmp.Or(earlier, &schemas.WebResults{}))
	before := map[string]schemas.WorkCheck{}
	for _, check := range earlier.References {
		before[check.Printed] = check
	}
	if c.offline {
		results = carriedOver(paper, earlier, before)
	} else if results, failures, err = c.askCatalogues(ctx, paper, earlier, before); err != nil {
		return nil, nil, err
	}
	if c.list != nil {
		listed = c.list.search(ownReference(paper.Metadata), results, listed, c.crossref.now().UTC().Format(time.DateOnly))
	}
	listed.addTo(results)
	return results, failures, nil
}

// carriedOver has what the catalogues said before of each work that the paper still cites.
func carriedOver(paper *schemas.Paper, earlier *schemas.WebResults, before map[string]schemas.WorkCheck) *schemas.WebResults {
	results := &schemas.WebResults{PaperID: paper.PaperID, SourceSHA256: paper.Source.SHA256, Paper: earlier.Paper, Sources: earlier.Sources}
	unasked := func(work schemas.WorkCheck) schemas.WorkCheck {
		work.Outcome, work.Note = schemas.LookupNotChecked, "No catalogue was asked."
		return work
	}
	if earlier.Paper.Outcome == "" {
		results.Paper = unasked(schemas.WorkCheck{Printed: paper.Metadata.Title})
	}
	for _, cited := range referencesOf(paper, earlier) {
		check, isKnown := before[cited.Printed]
		if !isKnown {
			check = unasked(cited)
		}
		results.References = append(results.References, check)
	}
	return results
}

func (c *Client) askCatalogues(
	ctx context.Context, paper *schemas.Paper, earlier *schemas.WebResults, before map[string]schemas.WorkCheck,
) (_ *schemas.WebResults, failures []string, _ error) {
	q := &inquiry{Client: c, sourceIDs: map[string]string{}}
	own := q.lookUp(ctx, paper.Metadata.Title, ownReference(paper.Metadata))
	results := &schemas.WebResults{PaperID: paper.PaperID, SourceSHA256: paper.Source.SHA256, Paper: own.check}
	poorer := own.loses(earlier.Paper)
	for _, cited := range referencesOf(paper, earlier) {
		l := q.lookUp(ctx, cited.Printed, parseReference(cited.Printed))
		l.attribute(ctx, cited.Citations, before[cited.Printed])
		if q.stopped != nil {
			break
		}
		results.References, poorer = append(results.References, l.check), poorer || l.loses(before[cited.Printed])
	}
	if results.Sources = q.sources; poorer {
		results = earlier
	}
	return results, q.failures, cmp.Or(q.stopped, ctx.Err())
}

// loses reports whether a failure has cost a notice that was known before.
func (l *lookup) loses(before schemas.WorkCheck) bool {
	return len(l.unanswered) > 0 && slices.ContainsFunc(before.Notices, func(n schemas.Notice) bool { return !slices.Contains(l.check.Notices, n) })
}

// mostCitations bounds what is kept, and paid for, of one work. The first mentions say most about it.
const mostCitations = 3

// referencesOf returns each reference as printed, with the first sentences that cite it.
func referencesOf(paper *schemas.Paper, earlier *schemas.WebResults) (works []schemas.WorkCheck) {
	if len(paper.Blocks) == 0 {
		return earlier.References
	}
	for _, reference := range cited.References(paper) {
		work := schemas.WorkCheck{Printed: reference.Block.Text}
		for _, sentence := range reference.CitedIn {
			citation := schemas.Citation{Sentence: sentence.Text, Page: sentence.Location().Page, Status: schemas.ExternalNotChecked}
			if len(work.Citations) < mostCitations && !slices.Contains(work.Citations, citation) {
				work.Citations = append(work.Citations, citation)
			}
		}
		works = append(works, work)
	}
	return works
}

// attribute adds the citing sentences, each with the model's reading, or else with an earlier reading of the same work.
func (l *lookup) attribute(ctx context.Context, citations []schemas.Citation, before schemas.WorkCheck) {
	identified := l.check.Outcome == schemas.LookupMatched || l.check.DOI != ""
	for _, cited := range citations {
		citation := schemas.Citation{Sentence: cited.Sentence, Page: cited.Page, Status: schemas.ExternalNotChecked}
		if identified && l.model != nil && l.stopped == nil {
			l.read(ctx, &citation)
		}
		i := slices.IndexFunc(before.Citations, func(old schemas.Citation) bool { return old.Sentence == cited.Sentence && old.Model != "" })
		if identified && citation.Model == "" && i >= 0 && before.DOI == l.check.DOI {
			citation, citation.Page = before.Citations[i], cited.Page
		}
		l.check.Citations = append(l.check.Citations, citation)
	}
}
