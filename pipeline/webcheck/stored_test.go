package webcheck

import (
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

func (c *catalogues) store(results *schemas.WebResults) {
	c.Helper()
	data, err := schemas.Encode(results)
	if err == nil {
		_, err = c.files.Write(paths.Web("own"), data)
	}
	if err != nil {
		c.Fatal(err)
	}
}

func TestStoredResultsAreUsedOnlyIfSoundAndThisPapers(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*schemas.WebResults, *schemas.Paper)
		rule   string
		used   bool
	}{
		"as written":        {func(*schemas.WebResults, *schemas.Paper) {}, "", true},
		"a later version":   {func(r *schemas.WebResults, _ *schemas.Paper) { r.SchemaVersion = 2 }, "web_results", false},
		"another id":        {func(r *schemas.WebResults, _ *schemas.Paper) { r.PaperID = "other" }, "web_results", false},
		"a source missing":  {func(r *schemas.WebResults, _ *schemas.Paper) { r.Sources = r.Sources[1:] }, "web_results", false},
		"no source named":   {func(r *schemas.WebResults, _ *schemas.Paper) { r.Paper.SourceIDs = nil }, "web_results", false},
		"a script as a URL": {func(r *schemas.WebResults, _ *schemas.Paper) { r.Sources[0].URL = "javascript:x" }, "web_results", false},
		"an unquoted judgement": {func(r *schemas.WebResults, _ *schemas.Paper) {
			r.References[0].Citations[0].Status = schemas.ExternalContradicted
		}, "web_results", false},
		"a new copy": {func(_ *schemas.WebResults, p *schemas.Paper) { p.Source.SHA256 = folder.Sum([]byte("second")) }, "web_stale", true},
		"another paper": {func(_ *schemas.WebResults, p *schemas.Paper) {
			p.Source.SHA256, p.Metadata.DOI = folder.Sum([]byte("second")), ""
		}, "web_stale", false},
	} {
		t.Run(name, func(t *testing.T) {
			c, paper := newCatalogues(t), paperCiting(citedWithDOI)
			c.inCrossref(ownDOI, ownTitle, updatedBy(retraction))
			results, _ := c.check(paper, nil, nil)
			test.change(results, paper)
			c.store(results)
			blocks, _ := schemas.Encode(paper)
			if _, err := c.files.Write(paths.Processed("own"), blocks); err != nil {
				t.Fatal(err)
			}
			stored, rule := Load(c.files, "own", paper), ""
			for _, problem := range stored.Problems {
				rule = problem.Rule
			}
			if rule != test.rule || (stored.Results != nil) != test.used || IsRetracted(c.files, "own") != test.used {
				t.Errorf("used: %v; retracted: %v; problems: %v", stored.Results != nil, IsRetracted(c.files, "own"), stored.Problems)
			}
		})
	}
}
