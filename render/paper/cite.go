package paper

import (
	"cmp"
	"fmt"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
)

// citation names one state of an audit. It has no date, since a build reads no clock.
type citation struct {
	Text, BibTeX string
}

var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
	"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "\n", " ",
)

// cite takes the record's file as it is published.
func (v *viewer) cite(page view.Frame, recordFile []byte) citation {
	judge := v.judge()
	author := wording.Shorten(cmp.Or(judge.Name, judge.Kind), view.PreviewLength)
	title := "Audit of “" + page.Title + "”"
	if doi := v.record.Bibliographic.DOI; doi != "" {
		title += " (doi:" + wording.Shorten(doi, view.PreviewLength) + ")"
	}
	note := fmt.Sprintf("Analyst: %s. Record %s", strings.ToLower(judge.Kind), view.Fingerprint(recordFile))
	entry := "@misc{audit-" + v.Audit.ID + ",\n"
	entry += fmt.Sprintf("  author = {{%s}},\n  title = {{%s}},\n  howpublished = {%s},\n  note = {%s},\n",
		texEscapes.Replace(author), texEscapes.Replace(title), texEscapes.Replace(page.SiteTitle), note)
	if page.Address != "" {
		entry += "  url = {" + page.Address + "},\n"
	}
	return citation{Text: strings.TrimSpace(strings.Join([]string{author, title, page.SiteTitle, note, page.Address}, ". ")), BibTeX: entry + "}"}
}
