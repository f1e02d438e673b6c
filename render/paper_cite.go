package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// citation names one state of an audit. It has no date, since a build reads no clock.
type citation struct {
	Text, BibTeX string
}

// fingerprint is enough of a hash to tell apart the things that one site names.
func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
	"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "\n", " ",
)

// cite takes the record's file as it is published.
func (v *viewer) cite(page frame, recordFile []byte) citation {
	judge := v.judge()
	author := shorten(cmp.Or(judge.Name, judge.Kind), maxPreviewLength)
	title := "Audit of “" + page.Title + "”"
	if doi := v.record.Bibliographic.DOI; doi != "" {
		title += " (doi:" + shorten(doi, maxPreviewLength) + ")"
	}
	note := fmt.Sprintf("Analyst: %s. Record %s", strings.ToLower(judge.Kind), fingerprint(recordFile))
	entry := "@misc{audit-" + v.Audit.ID + ",\n"
	entry += fmt.Sprintf("  author = {{%s}},\n  title = {{%s}},\n  howpublished = {%s},\n  note = {%s},\n",
		texEscapes.Replace(author), texEscapes.Replace(title), texEscapes.Replace(page.SiteTitle), note)
	if page.Address != "" {
		entry += "  url = {" + page.Address + "},\n"
	}
	return citation{Text: strings.TrimSpace(strings.Join([]string{author, title, page.SiteTitle, note, page.Address}, ". ")), BibTeX: entry + "}"}
}
