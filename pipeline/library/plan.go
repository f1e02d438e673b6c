package library

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// A label's title of more than maxLabelTitle characters is cut to fit with its "...".
const (
	maxLabelTitle = 90
	ellipsis      = "..."
)

// WritePlan writes a batch's plan JSON, and returns it with its path. Papers that the catalogue lacks are left out.
// A file in its place that is no plan, or an edited one, is set aside.
func (v *View) WritePlan(batch Batch) (plan schemas.BatchPlan, file string, copies []folder.Copy, err error) {
	plan = v.planOf(batch)
	at := v.library.plans.join(batch.Slug + "_plan.json")
	old, err := at.read()
	if err != nil {
		return plan, "", nil, err
	}
	content, err := sharedForm(withUnknown(reflect.ValueOf(plan), old))
	if err != nil {
		return plan, "", nil, err
	}
	files, err := at.open()
	if err != nil {
		return plan, "", nil, err
	}
	files.KeepEdits(folder.Ownership{
		Covers: func(name string) (string, bool) { return path.Dir(name), name == at.name },
		Recognises: func(_ string, data []byte) bool {
			var earlier schemas.BatchPlan
			return json.Unmarshal(data, &earlier) == nil && earlier.BatchID == batch.ID
		},
	})

	_, err = files.Keep(at.name, content)
	return plan, at.path(), files.Copies(), errors.Join(err, files.Close())
}

func (v *View) planOf(batch Batch) schemas.BatchPlan {
	round, nodes := batch.plan.round, append([]schemas.PlanNode{}, batch.plan.nodes...)
	plan := schemas.BatchPlan{
		Plan: batch.Title, BatchID: batch.ID, BatchTitle: batch.Title, Round: round.number, Subdomain: round.subdomain,
		TotalNodes: len(nodes), NewNodes: len(nodes), NotebookSources: []string{}, GeneratedAt: v.library.stamp(),
		Notebook: schemas.PlanNotebook{NotebookID: batch.NotebookID, NotebookURL: batch.NotebookURL, UploadedPapers: batch.UploadedPapers},
	}
	if round.title != "" {
		plan.Plan = fmt.Sprintf("Round %d — %s", round.number, round.title)
	}
	pdfs := 0
	for _, key := range v.distinct(batch.Papers) {
		if entry := v.Find(key); entry != nil {
			paper := schemas.PlanPaper{Citekey: key, Label: label(entry), PDF: namedPDF(entry), HasPDF: namedPDF(entry) != ""}
			plan.PapersByCitekey, plan.NotebookSources = append(plan.PapersByCitekey, paper), append(plan.NotebookSources, paper.Label)
			pdfs += min(1, len(paper.PDF))
		}
	}
	plan.Clusters = []schemas.PlanCluster{{Cluster: batch.ID, Name: batch.Title, NotebookSources: plan.NotebookSources, Nodes: nodes}}
	plan.Notes = schemas.PlanNotes{
		SourceConvention: "The sources are the batch's papers. Each batch has one notebook.",
		NotebookSetup:    fmt.Sprintf("Upload the PDFs (%d) from %s/", pdfs, path.Join(v.library.staged.name, batch.Slug)),
		Round:            round.number,
	}
	return plan
}

// label is "Okafor et al. (2020) — Title", without the parts that are unknown.
func label(entry *Entry) string {
	text := entry.Citekey
	if len(entry.Authors) > 0 {
		head, _, _ := strings.Cut(entry.Authors[0].Family, ",")
		if text = cmp.Or(head, text); len(entry.Authors) > 1 || entry.MoreAuthors {
			text += " et al."
		}
	}
	if entry.Year != 0 {
		text += fmt.Sprintf(" (%d)", entry.Year)
	}
	if title := []rune(entry.Title); len(title) > maxLabelTitle {
		text += " — " + strings.TrimRight(string(title[:maxLabelTitle-len(ellipsis)]), " ") + ellipsis
	} else if len(title) > 0 {
		text += " — " + entry.Title
	}
	return text
}
