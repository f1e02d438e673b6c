package gate

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

func (s *subject) claims() []schemas.LedgerClaim {
	if s.ledger.Value == nil {
		return nil
	}
	return s.ledger.Value.Claims
}

func checkClaims(p *pass) {
	if need(p, schemas.ClaimLedgerFile, p.ledger) == nil {
		return
	}
	if len(p.claims()) == 0 {
		p.fail(at(p.ledger, "/claims"), "empty_ledger", "the ledger has no claims", runInit)
	}
	known, ids, audited := p.knownNames(), map[string]bool{}, 0
	for i, claim := range p.claims() {
		if ids[claim.ID] {
			p.fail(at(p.ledger, "/claims/%d/id", i), "repeated_id", "two claims have the id "+claim.ID, "Give this one a new id, in the drafts too.")
		}
		ids[claim.ID], audited = true, audited+min(1, len(claim.AuditedSources))
		p.checkSupport(i, claim)
		p.checkAudits(i, claim, known)
		p.checkSources(i, claim, known)
		p.checkDependencies(i, claim, known)
	}
	for _, m := range p.inMode() {
		for _, marker := range m.marks(syntax().claim, commaList) {
			if !ids[marker.name] {
				p.fail(marker.where, "unknown_claim", "the ledger has no claim "+marker.name, "Add it to the ledger, or take the sentence out.")
			}
		}
	}
	p.checkTopics()
	p.reason = fmt.Sprintf("%d of %d claims were held to today's audits.", audited, len(p.claims()))
	if audited < len(p.claims()) {
		p.reason += " The support of the others is the author's word."
	}
}

func (p *pass) checkSupport(i int, claim schemas.LedgerClaim) {
	if strings.TrimSpace(claim.Statement) == "" {
		p.fail(at(p.ledger, "/claims/%d/statement", i), "empty_statement", claim.ID+" says nothing", "State it, or delete it.")
	}
	const rule, remedy = "support_level", "Find better evidence, or take it out of the ledger and the drafts."
	where := at(p.ledger, "/claims/%d/support_level", i)
	switch weak := claim.SupportLevel == schemas.SupportWeak; {
	case claim.SupportLevel == schemas.SupportUnsupported:
		p.fail(where, rule, claim.ID+" is unsupported", remedy)
	case weak && claim.Type == schemas.LedgerInterpretation:
		p.fail(where, rule, claim.ID+" is an interpretation with weak support", remedy)
	case weak && claim.Type != schemas.LedgerOpinion && claim.Type != schemas.LedgerForecast:
		p.warn(where, rule, claim.ID+" has weak support", "Make sure that the draft says so.")
	}
}

func (p *pass) checkAudits(i int, claim schemas.LedgerClaim, known names) {
	const rule = "weakened_source"
	where := at(p.ledger, "/claims/%d/support_level", i)
	if level, reason, _ := p.audits.Allowed(claim); report.Exceeds(claim.SupportLevel, level) {
		p.fail(where, rule, fmt.Sprintf("%s is stated as %s, but the audits now make it %s: %s", claim.ID, claim.SupportLevel, level, reason),
			"Reword the draft and lower the level or, if you have edited neither, run `paperaudit report init` again.")
	}
	if len(claim.AuditedSources) > 0 || !report.Exceeds(claim.SupportLevel, schemas.SupportWeak) {
		return
	}
	for _, key := range slices.Concat(sourcesOf(claim), claim.DependsOnCitations) {
		if known.retracted[key] {
			p.fail(where, rule, claim.ID+" rests on "+key+", which has been retracted", "Find another source, or say in audited_sources that the claim is about the retraction.")
		}
	}
}

// names are what a claim may point at.
type names struct{ citations, retracted, figures, others map[string]bool }

func (s *subject) knownNames() names {
	known := names{citations: map[string]bool{}, retracted: map[string]bool{}, figures: s.captioned(), others: map[string]bool{}}
	for key := range s.bibliography.keys {
		known.citations[key] = true
	}
	for _, work := range s.works() {
		paper := s.auditOf(work)
		known.citations[work.Key], known.retracted[work.Key] = true, paper != nil && paper.Retracted()
	}
	if s.figures.Value != nil {
		for _, figure := range s.figures.Value.Figures {
			known.figures[figure.Path], known.figures[stem(figure.Path)] = true, true
		}
	}
	for _, word := range wordsIn(load[json.RawMessage](s.files, report.ResultsInventoryFile)) {
		known.others[word] = true
	}
	// A paper's file is not needed once it has been audited.
	for _, paper := range s.audits.Papers {
		known.others[paper.ID] = true
	}
	return known
}

func sourcesOf(claim schemas.LedgerClaim) (sources []string) {
	for source := range strings.SplitSeq(claim.EvidenceSource, ";") {
		if source = strings.TrimSpace(source); source != "" {
			sources = append(sources, source)
		}
	}
	return sources
}

func (p *pass) checkSources(i int, claim schemas.LedgerClaim, known names) {
	const rule = "evidence_source"
	where, sources := at(p.ledger, "/claims/%d/evidence_source", i), sourcesOf(claim)
	if len(sources) == 0 && (claim.Type == schemas.LedgerQuantitative || claim.Type == schemas.LedgerFact) {
		p.fail(where, rule, claim.ID+" names no source", "Give it an evidence_source: a citation key, a result's id or a path under report/.")
	}
	for _, source := range sources {
		// A place within the source may follow its name.
		head := source[:strings.IndexAny(source+" ", " ,#:")]
		file := p.fileFor(source, head)
		isKnown := func(name string) bool {
			return known.citations[name] || known.others[name] || known.figures[figureID(name)]
		}
		switch {
		case p.guard.Restriction(file) == passport.Secret:
			p.warn(where, rule, claim.ID+" rests on "+source+", which the passport keeps back", "Make sure that the claim discloses nothing of it.")
		case file != "" || isKnown(source) || isKnown(head):
		case strings.Contains(source, "://") || strings.HasPrefix(source, "10.") || head == "doi" || strings.Contains(source, " ") && !strings.Contains(head, "/"):
			p.warn(where, rule, fmt.Sprintf("the source of %s, %q, could not be looked for", claim.ID, source), "Name a citation key, a result's id or a path under report/.")
		default:
			p.fail(where, rule, fmt.Sprintf("%s rests on %q, which is no file, citation, figure or result", claim.ID, source), "Mend the name, or add what it names.")
		}
	}
}

// fileFor finds the first of the names that is a material, or returns "". One that is barred counts even where a snapshot has left it out.
func (s *subject) fileFor(candidates ...string) string {
	for _, candidate := range candidates {
		for _, dir := range []string{report.Root, path.Dir(report.Idea), report.RawMaterials, "."} {
			name := path.Join(dir, candidate)
			if candidate != "" && (s.guard.Restriction(name) > passport.Unrestricted || s.files.Exists(name)) {
				return name
			}
		}
	}
	return ""
}

func (p *pass) checkDependencies(i int, claim schemas.LedgerClaim, known names) {
	for j, id := range claim.DependsOnFigures {
		if _, listed := known.figures[figureID(id)]; !listed {
			p.fail(at(p.ledger, "/claims/%d/depends_on_figures/%d", i, j), "unknown_figure", claim.ID+" depends on the figure "+id+", which does not exist", "Add it to "+report.CaptionsFile+", or mend the id.")
		}
	}
	for j, key := range claim.DependsOnCitations {
		if !known.citations[key] {
			p.fail(at(p.ledger, "/claims/%d/depends_on_citations/%d", i, j), "unknown_citation", claim.ID+" depends on "+key+", which is neither pooled nor in refs.bib", "Add the work, or mend the key.")
		}
	}
}

func (p *pass) checkTopics() {
	topics := report.TopicsOf(p.intent.Value)
	check := func(name, text string, where func(offset int) place) {
		for _, hit := range topics.In(name, text) {
			p.fail(where(hit.Start), "forbidden_topic", fmt.Sprintf("this names forbidden topic %d of the intent", hit.Number), "Take it out, or take the topic off the list.")
		}
	}
	for i, claim := range p.claims() {
		check("", claim.Statement, func(int) place { return at(p.ledger, "/claims/%d/statement", i) })
	}
	for _, m := range p.inMode() {
		places := report.NewPlaces(m.text)
		check(m.name, m.text, func(offset int) place {
			line, column := places.Of(offset)
			return place{File: m.name, Line: line, Column: column}
		})
	}
}
