package gate

import (
	"maps"
	"slices"
	"strings"

	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

func checkArtifacts(p *pass) {
	p.problems = append(p.problems, p.captions.Problems...)
	for i := 0; p.captions.Value != nil && i < len(p.captions.Value.Captions); i++ {
		caption := p.captions.Value.Captions[i]
		if deferred := caption.Exists != nil && !*caption.Exists; !deferred && !p.isFile(report.InWorkspace(caption.Path)) {
			p.fail(at(p.captions, "/captions/%d/path", i), ruleMissing, "there is no file "+caption.Path, `Put it there, or defer the figure with "exists": false.`)
		}
	}
	captioned := p.captioned()
	for _, m := range p.inMode() {
		p.checkReferences(m, captioned)
		for _, file := range m.embedded(p.files) {
			if !p.guard.Embeds(file.name) {
				p.fail(file.where, guard.RulePassport, file.name+" may not be embedded", "Take it out, or change its entry in "+schemas.MaterialsPassportFile+".")
			} else if !p.isFile(file.name) {
				p.fail(file.where, ruleMissing, "there is no file "+file.name, "Put it there, or mend the path.")
			}
		}
	}
	p.checkPlannedFigures(captioned)
	if !p.reporting && !p.isFile(report.SafetyReport) {
		p.warn(whole(report.SafetyReport), ruleMissing, "there is no safety report yet", "Run `paperaudit report gate`.")
	}
}

func (p *pass) checkReferences(m manuscript, captioned map[string]bool) {
	for _, label := range m.marks(syntax().reference, commaList) {
		switch _, listed := captioned[figureID(label.name)]; {
		case listed || label.name == figureID(label.name):
		case p.captions.Missing:
			p.warn(label.where, "unknown_figure", label.name+" was not looked for, since there are no captions", "Write "+report.CaptionsFile+".")
		default:
			p.fail(label.where, "unknown_figure", "no caption has the id of "+label.name, "Add it to "+report.CaptionsFile+", or mend the label.")
		}
	}
}

func (p *pass) checkPlannedFigures(captioned map[string]bool) {
	// An outline of another shape is for gate B alone.
	if outline := load[report.Outline](p.files, report.OutlineFile); outline.Value != nil && p.mode != schemas.ModeWhitePaper {
		for i, section := range outline.Value.Sections {
			for j, id := range section.Figures {
				if id != "" && !captioned[figureID(id)] {
					p.fail(at(outline, "/sections/%d/figures/%d", i, j), "unknown_figure", "the figure "+id+" has no caption", "Give it one in "+report.CaptionsFile+", or take it out of the outline.")
				}
			}
		}
	}
	if p.figures.Value == nil {
		return
	}
	for i, figure := range p.figures.Value.Figures {
		if figure.NeedsRegeneration {
			p.warn(at(p.figures, "/figures/%d/needs_regeneration", i), "stale_figure", figure.Path+" needs to be made again", "Make it again, and clear the flag.")
		}
	}
	for i, figure := range p.figures.Value.Planned {
		if figure.Priority == schemas.FigureRequired {
			p.warn(at(p.figures, "/planned/%d", i), "stale_figure", "a required figure is still only planned", "Make it, and move it to the figures.")
		}
	}
}

// draftsOf are those of a mode. The first must be there.
func draftsOf(mode schemas.ReportMode) []string {
	switch mode {
	case schemas.ModeWhitePaper:
		return []string{report.MarkdownDraft}
	case schemas.ModeHybrid:
		return []string{report.LaTeXDraft, report.MarkdownDraft}
	default:
		return []string{report.LaTeXDraft}
	}
}

func checkStructure(p *pass) {
	manuscripts := p.inMode()
	for i, name := range draftsOf(p.mode) {
		switch found := slices.IndexFunc(manuscripts, func(m manuscript) bool { return m.name == name }); {
		case found < 0 && i == 0:
			p.missing(name)
		case found < 0:
			p.warn(whole(name), ruleMissing, "this file is missing", runInit)
		case strings.TrimSpace(manuscripts[found].text) == "":
			p.fail(place{File: name, Line: 1, Column: 1}, "empty_draft", "the draft is empty", "Write it, or delete it and run `paperaudit report init`.")
		case manuscripts[found].isLaTeX():
			p.checkDocument(manuscripts[found])
		}
	}
	for _, m := range manuscripts {
		p.problems = append(p.problems, m.problems...)
		for _, cited := range m.citations() {
			if !p.bibliography.keys[cited.name] {
				p.fail(cited.where, "unknown_citation", cited.name+" is not in refs.bib", "Add the work to the pool and to "+report.Bibliography+", or mend the key.")
			}
		}
		if m.isLaTeX() {
			p.checkEnvironments(m)
		}
	}
}

func (p *pass) checkDocument(m manuscript) {
	top := place{File: m.name, Line: 1, Column: 1}
	if !strings.Contains(m.live, `\documentclass`) {
		p.warn(top, "latex", `there is no \documentclass`, "Add one.")
	}
	if !slices.ContainsFunc(m.marks(syntax().environment, one), func(found mark) bool { return strings.HasSuffix(found.name, "{document") }) {
		p.fail(top, "latex", "the document has no begin and no end", `Put the text between \begin{document} and \end{document}.`)
	}
}

func (p *pass) checkEnvironments(m manuscript) {
	open := map[string][]place{}
	for _, found := range m.marks(syntax().environment, one) {
		command, name, _ := strings.Cut(found.name, "{")
		switch depth := len(open[name]); {
		case strings.HasPrefix(command, "begin"):
			open[name] = append(open[name], found.where)
		case depth == 0:
			p.fail(found.where, "latex", "this ends "+name+", which has not begun", `Add its \begin, or delete it.`)
		default:
			open[name] = open[name][:depth-1]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(open)) {
		for _, where := range open[name] {
			p.fail(where, "latex", name+" begins here and never ends", `Add \end{`+name+"}.")
		}
	}
}
