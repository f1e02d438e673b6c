package gate

import (
	"errors"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

// companions are the files that go with a mode's drafts, where they exist.
func companions(mode schemas.ReportMode) []string {
	names := []string{report.SafetyReport}
	if mode != schemas.ModeResearchPaper {
		names = append(names, report.HostileReview, schemas.ClaimLedgerFile, report.ExecutiveSummary, report.TalkingPoints)
	}
	if mode != schemas.ModeWhitePaper {
		names = append(names, report.Bibliography, schemas.ScorecardFile)
	}
	return names
}

// Contents lists, in order, the files of the workspace that go into a mode's bundle.
func Contents(files *folder.Folder, mode schemas.ReportMode) ([]string, error) {
	rules, err := guard.Load(files)
	if err != nil {
		return nil, err
	}
	s := &subject{files: files, guard: guard.Of(rules), manuscripts: readManuscripts(files)}
	return s.contents(mode)
}

func (s subject) contents(mode schemas.ReportMode) ([]string, error) {
	s.mode = mode
	names := slices.Concat(draftsOf(mode), companions(mode))
	for _, m := range s.inMode() {
		for _, file := range m.embedded(s.files) {
			if strings.HasPrefix(file.name, report.Root+"/") {
				names = append(names, file.name)
			}
		}
	}
	var err error
	if mode != schemas.ModeWhitePaper {
		figures, figuresErr := s.files.Walk(report.Figures)
		tables, tablesErr := s.files.Walk(report.Tables)
		names, err = slices.Concat(names, figures, tables), errors.Join(figuresErr, tablesErr)
	}
	return slices.DeleteFunc(lists.SortedSet(names), func(name string) bool { return !s.isFile(name) || !s.guard.Embeds(name) }), err
}

func checkPackaging(p *pass) {
	if need(p, schemas.RouteFile, p.route); p.route.Valid() == nil {
		return
	}
	contents, err := p.contents(p.mode)
	if err != nil {
		p.problems = append(p.problems, unreadable(p.files, report.Root, err))
	}
	lacks := func(name string) bool {
		_, found := slices.BinarySearch(contents, name)
		return !found
	}
	if draft := draftsOf(p.mode)[0]; lacks(draft) {
		p.fail(whole(draft), ruleMissing, "there is no draft to pack", runInit)
	}
	for _, name := range companions(p.mode) {
		// Gate G speaks for the scorecard, and the safety report is written before any packing.
		if lacks(name) && name != report.SafetyReport && name != schemas.ScorecardFile {
			p.warn(whole(name), ruleMissing, "the bundle will lack this file", runInit)
		}
	}
	for _, m := range p.inMode() {
		for _, file := range m.embedded(p.files) {
			if !strings.HasPrefix(file.name, report.Root+"/") {
				p.warn(file.where, ruleMissing, "the bundle will lack "+file.name, "Move it into "+report.Figures+".")
			}
		}
	}
}
