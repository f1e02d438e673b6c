package stored

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/pipeline/evidence/upgrade"
	"paperaudit/schemas"
)

// StandingOn lets a paper's excerpts, unless they are nil, stand in for its blocks.
func (d *Directory) StandingOn(excerpts *schemas.Excerpts) *Directory {
	d.excerpts = excerpts
	return d
}

// JudgementsHash identifies the content of the classification, the map and the findings.
func (d *Directory) JudgementsHash() string { return d.judgementsHashWith(nil) }

func (d *Directory) judgementsHashWith(replaced map[string][]byte) string {
	hashes := make([]string, len(judgements))
	for i, name := range judgements {
		data, isReplaced := replaced[d.path(name)]
		if !isReplaced {
			data, _ = d.files.Read(d.path(name)) // One that is not there has no content.
		}
		hashes[i] = contentHash(data)
	}
	return folder.Sum([]byte(strings.Join(hashes, " ")))
}

// recalledAnchors has those of each verified finding, by its id. It is nil unless the excerpts were made of these very judgements.
func (d *Directory) recalledAnchors() map[string][]schemas.Anchor {
	if d.excerpts == nil || d.excerpts.Findings == nil || d.excerpts.Findings.SHA256 != d.JudgementsHash() {
		return nil
	}
	anchors := map[string][]schemas.Anchor{}
	for _, finding := range d.excerpts.Findings.Verified {
		anchors[finding.ID] = finding.Anchors
	}
	return anchors
}

// recall applies what came of holding the judgements to the text, and leaves them no more of its words than the pages show.
func (d *Directory) recall(l *Loaded) {
	if d.excerpts == nil {
		return
	}
	if l.Classification != nil {
		l.Classification.RoutingEvidence = lists.Map(l.Classification.RoutingEvidence, schemas.ShortQuote)
	}
	anchors, all := d.recalledAnchors(), l.Findings
	for i := range all {
		all[i].EvidenceText = schemas.ShortQuote(all[i].EvidenceText)
		for j, observation := range all[i].Observations {
			all[i].Observations[j].SourceQuote = shownOf(observation.SourceQuote, anchors[all[i].CanonicalEvidenceID], j)
		}
	}
	if anchors == nil {
		return
	}
	l.Verified, l.Findings, l.Problems = true, nil, d.excerpts.Findings.Problems
	for _, finding := range all {
		if placed, verified := anchors[finding.CanonicalEvidenceID]; verified {
			l.Findings, l.anchors = append(l.Findings, finding), append(l.anchors, placed)
		}
	}
}

// shownOf cuts the quote of a finding's observation. A hidden row keeps its first word, so that the finding still verifies if the paper comes back.
func shownOf(quote string, anchors []schemas.Anchor, observation int) string {
	if words := strings.Fields(quote); observation < len(anchors) && anchors[observation].IsWithheld() && len(words) > 0 {
		return schemas.Stub(words[0])
	}
	return schemas.ShortQuote(quote)
}

// Trimmed has, by their names in the workspace, the files that change when the judgements are cut as [Directory.recall] cuts them.
// The manifest is among them, and the excerpts in memory are made to vouch for the new files if they did for the old.
func (d *Directory) Trimmed() (map[string][]byte, error) {
	anchors, files := d.recalledAnchors(), map[string][]byte{}
	manifest := schemas.EvidenceManifest{Files: maps.Clone(d.manifest.Files), Judgements: maps.Clone(d.manifest.Judgements)}
	for name, trim := range map[string]func([]byte) jsonfile.Object{
		paths.ClassificationFile: trimClassification,
		paths.FindingsFile:       func(data []byte) jsonfile.Object { return trimFindings(d.id, data, anchors) },
	} {
		data, _ := d.files.Read(d.path(name)) // Validation reports a file that cannot be read or parsed.
		tree := trim(data)
		if tree == nil {
			continue
		}
		var out bytes.Buffer
		if err := json.Indent(&out, append(identity.Compact(tree), '\n'), "", "  "); err != nil {
			return nil, err
		}
		if files[d.path(name)] = out.Bytes(); !d.isForeign(name) {
			manifest.Files[name], manifest.Judgements[name] = folder.Sum(out.Bytes()), contentHash(out.Bytes())
		}
	}
	if len(files) > 0 && anchors != nil {
		d.excerpts.Findings.SHA256 = d.judgementsHashWith(files)
	}
	if maps.Equal(manifest.Files, d.manifest.Files) {
		return files, nil
	}
	data, err := schemas.Encode(&manifest)
	files[d.path(paths.ManifestFile)] = data
	return files, err
}

// trimClassification returns nil if there is nothing to cut.
func trimClassification(data []byte) (trimmed jsonfile.Object) {
	root, _ := jsonfile.Tree(data, upgrade.Classification)
	quotes, _ := root["routing_evidence"].([]any)
	for i := range quotes {
		if quote, _ := quotes[i].(string); quote != schemas.ShortQuote(quote) {
			quotes[i], trimmed = schemas.ShortQuote(quote), root
		}
	}
	return trimmed
}

// trimFindings returns nil if there is nothing to cut. Other producers' fields stay as they are.
func trimFindings(paperID string, data []byte, anchors map[string][]schemas.Anchor) (trimmed jsonfile.Object) {
	root, _ := jsonfile.Tree(data)
	upgraded, _ := jsonfile.Tree(data, upgrade.Findings(paperID, map[string]bool{}))
	set := func(in jsonfile.Object, key, text string) {
		if text != jsonfile.Text(in, key) {
			in[key], trimmed = text, root
		}
	}
	named := jsonfile.Objects(upgraded, "canonical_evidence")
	for i, finding := range jsonfile.Objects(root, "canonical_evidence") {
		id := jsonfile.Text(named[i], "canonical_evidence_id")
		finding["canonical_evidence_id"] = id // One that is derived would change with the quotes.
		set(finding, "evidence_text", schemas.ShortQuote(jsonfile.Text(finding, "evidence_text")))
		for j, observation := range jsonfile.Objects(finding, "observations") {
			set(observation, "source_quote", shownOf(jsonfile.Text(observation, "source_quote"), anchors[id], j))
		}
	}
	return trimmed
}
