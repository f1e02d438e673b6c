package gate

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/schemas"
	"paperaudit/site/report"
)

func (s *subject) works() []schemas.PoolCitation {
	if s.pool.Value == nil {
		return nil
	}
	return s.pool.Value.Citations
}

// auditOf is nil for a work that is not audited here.
func (s *subject) auditOf(work schemas.PoolCitation) *report.Paper {
	return s.audits.Paper(cmp.Or(work.AuditedPaper, work.Key))
}

func checkCitations(p *pass) {
	cites := slices.ContainsFunc(p.inMode(), func(m manuscript) bool { return len(m.citations()) > 0 })
	if p.mode == schemas.ModeWhitePaper && p.pool.Missing && !p.bibliography.found && !cites {
		p.skip("This white paper cites nothing.")
		return
	}
	if need(p, schemas.CitationPoolFile, p.pool) == nil {
		return
	}
	if len(p.works()) == 0 {
		p.warn(at(p.pool, "/citations"), "empty_pool", "the pool is empty", "Add the works that the report rests on.")
	} else if !p.bibliography.found {
		p.missing(report.Bibliography)
	}
	pooled := map[string]bool{}
	for i, work := range p.works() {
		if where := at(p.pool, "/citations/%d/key", i); pooled[work.Key] {
			p.fail(where, "repeated_key", "two works have the key "+work.Key, "Keep one, or give this one another key.")
		} else if p.bibliography.found && !p.bibliography.keys[work.Key] {
			p.fail(where, "unknown_citation", work.Key+" is not in refs.bib", "Add its entry, or run `paperaudit report init`.")
		}
		pooled[work.Key] = true
		p.checkWork(i, work)
	}
	p.problems = append(p.problems, p.bibliography.problems...)
	seen := map[string]bool{}
	for _, entry := range p.bibliography.entries {
		// BibTeX takes keys that differ in case for the same.
		if where := (place{File: report.Bibliography, Line: entry.Line, Column: 1}); seen[strings.ToLower(entry.Key)] {
			p.fail(where, "repeated_key", "two entries have the key "+entry.Key, "Keep one of them.")
		} else if !pooled[entry.Key] {
			p.warn(where, "unpooled_entry", entry.Key+" is not in the pool, so nobody has verified it", "Add it to the pool, or delete the entry.")
		}
		seen[strings.ToLower(entry.Key)] = true
	}
}

func (p *pass) checkWork(i int, work schemas.PoolCitation) {
	const rule = "unverified"
	where, paper := at(p.pool, "/citations/%d/verified", i), p.auditOf(work)
	// A paper that was read stays verified where a snapshot has left only its excerpts.
	switch borneOut := paper != nil && (paper.Read || paper.Verification() != ""); {
	case !work.Verified:
		p.fail(where, rule, work.Key+" is not verified", "Confirm that it exists, and say how in verified_because; or take it out.")
	case borneOut:
	case work.AuditedPaper != "":
		p.fail(where, rule, work.Key+" was verified by its audit, but that paper is neither at hand nor found by webcheck",
			"Bring the paper back, run `paperaudit webcheck`, or delete audited_paper and say in verified_because how else it is known.")
	case strings.TrimSpace(work.VerifiedBecause) == "":
		p.warn(where, rule, work.Key+" is verified only by its own word", "Say in verified_because how it is known to exist.")
	}
	if paper != nil && paper.Retracted() {
		p.warn(at(p.pool, "/citations/%d/key", i), "retracted", work.Key+" has been retracted", "Make sure that the draft says so wherever it cites it.")
	}
	if strings.TrimSpace(work.Title) == "" || len(work.Authors) == 0 {
		p.warn(at(p.pool, "/citations/%d", i), "incomplete_citation", work.Key+" lacks its title or its authors", "Add them.")
	}
}
