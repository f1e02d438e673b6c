package paper

import (
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// supplementsView lists the files that came with a paper, and the parts that it mentions and they lack.
type supplementsView struct {
	Files   []supplementView
	Missing string
}

type supplementView struct {
	Name string
	// Href opens its text, and PDFHref its file. Each is empty if there is none to open.
	Href, PDFHref string
	// Read says what was made of it, and Rights whether it is published and why.
	Read, Rights, Statement string
}

// hasSupplements counts those that are only mentioned.
func (v *viewer) hasSupplements() bool {
	return len(v.supplementsAtHand())+len(v.Audit.MissingSupplements) > 0
}

func (v *viewer) supplementsAtHand() []schemas.Supplement {
	if v.Audit.Paper == nil {
		return nil
	}
	return v.Audit.Paper.Supplements
}

// supplements is nil when there is nothing to list.
func (v *viewer) supplements() *supplementsView {
	if !v.hasSupplements() {
		return nil
	}
	return &supplementsView{Files: lists.Map(v.supplementsAtHand(), v.supplement), Missing: wording.List(v.Audit.MissingSupplements...)}
}

func (v *viewer) supplement(s schemas.Supplement) supplementView {
	shown := supplementView{Name: s.Name, PDFHref: v.pdfOf(s.Name)}
	if s.Unreadable != "" {
		shown.Read = "Not read, because " + s.Unreadable + "."
		return shown
	}
	checks := slices.DeleteFunc(slices.Clone(v.record.VerificationChecks), func(c schemas.Check) bool { return c.Location.File != s.Name })
	if shown.Read = only(s.DataTables == 0, "No statistic that can be checked was found."); len(checks) > 0 {
		shown.Read = fmt.Sprintf("%s: %s.", wording.Count(len(checks), "check"), schemas.CountChecks(checks))
	}
	replicated := "No column could be tied to the paper's groups and variables."
	if made := v.checksFrom(s); len(made) > 0 {
		replicated = "Of the paper's own numbers: " + tallyAgainst(made) + "."
	}
	shown.Read = wording.Join(" ", shown.Read,
		only(s.DataTables > 0, wording.Count(s.DataTables, "table")+" taken for raw data, and so not shown. "+replicated),
		pagesNote(s.UnreadPages, "holds only pictures and was not read.", "hold only pictures and were not read."))
	if slices.ContainsFunc(v.Audit.Paper.Blocks, func(block schemas.Block) bool { return block.File == s.Name && block.Text != "" }) {
		shown.Href = view.SourceFile + "#" + view.SupplementAnchor(s.Name)
	}
	switch isOpen := s.Rights.Status == schemas.RightsOpen; {
	case shown.Href == "":
	case v.isWhole(s.Name) && isOpen:
		shown.Rights, shown.Statement = "Its text is published here, under its own licence:", wording.Shorten(s.Rights.Statement, maxStatementLength)
	case v.isWhole(s.Name):
		shown.Rights = "Its text is published here, by the choice of this site's publisher."
	case isOpen:
		shown.Rights = "Only what the audit quotes is shown, though its licence would allow more."
	default:
		shown.Rights = "Only what the audit quotes is shown, since it states no open licence of its own."
	}
	return shown
}

// isWhole reports whether all the text of a supplement may be shown, or of the paper for an empty name.
func (v *viewer) isWhole(name string) bool {
	return v.FullText && (name == "" || !v.Audit.Paper.Supplement(name).Abridged)
}

// pdfOf is the address of the PDF of a supplement, or of the paper for an empty name. It is empty if that is not published.
func (v *viewer) pdfOf(name string) string {
	if name == "" {
		return only(v.PDF != nil, view.PDFFile)
	}
	return only(v.SupplementPDFs[name] != nil, view.SupplementFile(name))
}

// supplementGaps are those for a paper of which some are at hand, or some are named.
func (v *viewer) supplementGaps() (gaps []gap) {
	const maxNamed = 4
	add := func(names []string, noun, why string) {
		if len(names) > maxNamed {
			names = []string{wording.Count(len(names), noun)}
		}
		if len(names) > 0 {
			gaps = append(gaps, gap{wording.List(names...), "#supplements", why})
		}
	}
	var unread, untied, tied []string
	for _, s := range v.supplementsAtHand() {
		switch {
		case s.Unreadable != "":
			unread = append(unread, s.Name)
		case s.DataTables > 0 && len(v.checksFrom(s)) == 0:
			untied = append(untied, s.Name)
		case s.DataTables > 0:
			tied = append(tied, s.Name)
		}
	}
	add(v.Audit.MissingSupplements, "supplementary item", "mentioned, and not found in the files at hand")
	add(unread, "supplement", "not read")
	add(untied, "supplement", "the raw data could not be tied to the paper's groups and variables, so nothing was recomputed from them")
	add(tied, "supplement", "only some sizes, means, SDs and counts were recomputed from the raw data, and no test or model")
	return gaps
}
