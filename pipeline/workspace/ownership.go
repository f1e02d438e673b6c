package workspace

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

const (
	safetyReport = "report/reviews/ip_safety_report.md"
	reviewRounds = "report/reviews/rounds/"
)

// KeepEdits has the folder set aside any derived file that is not as we left it, before that is replaced.
func (c *Contents) KeepEdits() {
	c.files.KeepEdits(folder.Ownership{Covers: coversDerived, Recognises: c.recognises})
}

// coversDerived picks the files that are written over without being read first. All others have a rule of their own:
// records have a seal, the report has its keeper, and a file that is updated is refused if it cannot be parsed.
func coversDerived(name string) (ledgerDir string, covered bool) {
	if path.Dir(name) == paths.Texts {
		return paths.Evidence + "/" + strings.TrimSuffix(path.Base(name), ".txt"), true
	}
	if inner, found := strings.CutPrefix(name, paths.Evidence+"/"); found {
		top, _, inFolder := strings.Cut(inner, "/")
		return paths.Evidence + "/" + top, inFolder
	}
	if name == safetyReport {
		return path.Dir(name), true
	}
	return "", slices.ContainsFunc([]string{reviewRounds, "data/responses/", "data/lookups/"}, func(dir string) bool { return strings.HasPrefix(name, dir) })
}

// recognises goes by the hashes that other files hold and, where there is none, by how the file starts.
func (c *Contents) recognises(name string, data []byte) bool {
	dir, _ := coversDerived(name)
	id, base := path.Base(dir), path.Base(name)
	has := func(sum string) bool { return folder.IsMarked(data, folder.Mark(sum)) }
	switch {
	case name == paths.Text(id):
		return slices.ContainsFunc(c.textHashes(id), has)
	case name == safetyReport:
		return bytes.HasPrefix(data, []byte("# IP Safety Report"))
	case strings.HasPrefix(name, reviewRounds):
		return false // A round is written once, so anything that is there before is someone's.
	case path.Dir(name) == paths.Batches(id):
		return strings.HasPrefix(base, "batch_") && json.Valid(data)
	case dir == paths.Builds && name != paths.CurrentBuild:
		current := stored.CurrentBuild(c.files).Value
		return current != nil && has(current.Files[base])
	case name == paths.Processed(id) && stored.HasForeignBlocks(c.files, id):
		return true // The extract stage keeps these beside its own.
	case base != paths.ManifestFile && (name == paths.Processed(id) || slices.Contains(paths.EvidenceFiles(id), name)):
		if sum := stored.Open(c.files, id).HashOf(base); sum != "" || name != paths.Processed(id) {
			return has(sum)
		}
	}
	return bytes.HasPrefix(bytes.Join(bytes.Fields(data[:min(len(data), 64)]), nil), []byte(`{"schema_version":1,`))
}

// textHashes are those of the page-tagged text, as the files made from it remember it.
func (c *Contents) textHashes(id string) (sums []string) {
	if paper, _ := stored.Blocks(c.files, id); paper != nil {
		sums = append(sums, folder.Sum(plaintext.PageTagged(paper)))
	}
	if record, err := jsonfile.Load[recordHeader](c.files, paths.Record(id)); err == nil {
		sums = append(sums, record.Provenance.TextSHA256)
	}
	return sums
}

// Knows reports whether a paper on a site is one of the workspace's, withdrawn or not.
// Record is the one on the site, if there is one: two workspaces may each have a paper.pdf.
func (c *Contents) Knows(id string, record []byte) bool {
	entry, known := c.Registry[id]
	var shown recordHeader
	if !known || json.Unmarshal(record, &shown) != nil {
		return known
	}
	ours := []recordHeader{{schemas.Provenance{SourceSHA256: entry.SHA256}, schemas.Bibliographic{DOI: entry.DOI, Title: entry.Title}}}
	if stored, err := jsonfile.Load[recordHeader](c.files, paths.Record(id)); err == nil {
		ours = append(ours, *stored)
	}
	same := func(a, b string) bool { return a != "" && strings.EqualFold(a, b) }
	return slices.Contains(entry.FormerTitles, shown.Bibliographic.Title) || slices.ContainsFunc(ours, func(own recordHeader) bool {
		return same(own.Provenance.SourceSHA256, shown.Provenance.SourceSHA256) ||
			same(own.Bibliographic.DOI, shown.Bibliographic.DOI) || same(own.Bibliographic.Title, shown.Bibliographic.Title)
	})
}
