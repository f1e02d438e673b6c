package stored

import (
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// StandingOn lets a paper's excerpts, unless they are nil, stand in for its blocks.
func (d *Directory) StandingOn(excerpts *schemas.Excerpts) *Directory {
	d.excerpts = excerpts
	return d
}

// JudgementsHash identifies the content of the classification, the map and the findings.
func (d *Directory) JudgementsHash() string {
	hashes := make([]string, len(judgements))
	for i, name := range judgements {
		data, _ := d.files.Read(d.path(name)) // One that is not there has no content.
		hashes[i] = contentHash(data)
	}
	return folder.Sum([]byte(strings.Join(hashes, " ")))
}

// recall applies what came of holding the judgements to the text, if they have not changed since.
func (d *Directory) recall(l *Loaded) {
	if d.excerpts == nil || d.excerpts.Findings == nil || d.excerpts.Findings.SHA256 != d.JudgementsHash() {
		return
	}
	anchors := map[string][]schemas.Anchor{}
	for _, finding := range d.excerpts.Findings.Verified {
		anchors[finding.ID] = finding.Anchors
	}
	all := l.Findings
	l.Verified, l.Findings, l.Problems = true, nil, d.excerpts.Findings.Problems
	for _, finding := range all {
		if placed, verified := anchors[finding.CanonicalEvidenceID]; verified {
			l.Findings, l.anchors = append(l.Findings, finding), append(l.anchors, placed)
		}
	}
}
