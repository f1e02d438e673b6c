package render

import (
	"html/template"
	"maps"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// viewer makes the views of one audited paper.
type viewer struct {
	Paper
	// record is the audit's, less what may not be published.
	record *schemas.Record
	// items are everything on the page that has an id.
	items prose.Items
	// citedBy lists the claims that cite a piece of evidence, and the issues that cite a check.
	citedBy map[string][]string
	// anchors place the quotes of items and of findings. owners has the finding for each of the latter.
	anchors map[string]schemas.Anchor
	owners  map[string]ref
	// findings are by canonical id, and blocks has each block's index by its id.
	findings map[string]ref
	blocks   map[string]int
	spots    map[string]*spot
	changes  paperChanges
	// corrected has the corrections in force, by the id of the element that they stand beside.
	corrected map[string][]correctionView
	dismissed map[string]bool
}

func newViewer(paper Paper) *viewer {
	v := &viewer{
		Paper: paper, record: paper.publishable(), items: prose.Items{}, citedBy: map[string][]string{}, anchors: map[string]schemas.Anchor{},
		owners: map[string]ref{}, findings: map[string]ref{}, blocks: map[string]int{}, spots: map[string]*spot{},
	}
	maps.Copy(v.anchors, paper.Audit.Anchors)
	if text := paper.Audit.Paper; text != nil {
		for i := range text.Blocks {
			v.blocks[text.Blocks[i].BlockID] = i
		}
	}
	v.addItems()
	v.addCorrections()
	v.addFindings()
	return v
}

func (v *viewer) addItems() {
	cite := func(id string, cited []string) {
		for _, other := range cited {
			v.citedBy[other] = append(v.citedBy[other], id)
		}
	}
	add := func(id, title string) { v.items[id] = shorten(title, maxPreviewLength) }
	for _, claim := range v.record.Claims {
		add(claim.ID, prose.Plain(claim.Statement))
		cite(claim.ID, claim.EvidenceIDs)
	}
	for _, evidence := range v.record.Evidence {
		add(evidence.ID, prose.Plain(evidence.Description))
	}
	for _, issue := range v.record.Issues {
		add(issue.ID, issue.Title)
		cite(issue.ID, issue.CheckIDs)
	}
	for _, check := range v.record.VerificationChecks {
		add(check.ID, check.Reported)
	}
	for _, concept := range v.record.Concepts {
		add(concept.ID, concept.Term)
	}
	for _, source := range v.record.Methodology.DataSources {
		add(source.ID, source.Name)
	}
	for _, signal := range v.record.Methodology.Signals {
		add(signal.ID, label(signal.Topic)+": "+words(signal.Finding))
	}
	for _, source := range v.record.ExternalSources {
		add(source.ID, source.Title)
	}
	for _, check := range v.record.CitationChecks {
		add(check.ID, check.Reference)
	}
}

func (v *viewer) page(page frame, summary Summary) paperPage {
	page.Description = v.description(summary)
	return paperPage{
		frame:       page,
		Masthead:    v.masthead(summary.Title),
		Brief:       v.brief(summary.Results),
		Overview:    v.overview(),
		Claims:      mapSlice(v.record.Claims, v.claim),
		Evidence:    mapSlice(v.record.Evidence, v.evidence),
		Checks:      v.checks(),
		Issues:      mapSlice(worstFirst(v.record.Issues), v.issue),
		Assessment:  v.assessment(),
		Corrections: v.corrections(),
		Changes:     v.changes,
		Methodology: v.methodology(),
		Concepts:    mapSlice(v.record.Concepts, v.concept),
		Notes:       v.proseList(v.record.AnalystNotes),
		External:    v.external(),
		Provenance:  v.provenance(),
	}
}

// prose renders the analyst's own words, linking the items that they mention.
func (v *viewer) prose(markdown string) template.HTML { return prose.HTML(markdown, v.items) }

func (v *viewer) proseList(list []string) []template.HTML { return mapSlice(list, v.prose) }

// restated renders text that gives the paper's content. The built-in analyst
// copies such text from the paper, where E2 is a hormone and S1 a supplement,
// so nothing in it is taken for a mention.
func (v *viewer) restated(markdown string) template.HTML {
	if v.ruleBased() {
		return prose.HTML(markdown, nil)
	}
	return v.prose(markdown)
}

func (v *viewer) ruleBased() bool { return v.record.Provenance.Analyst.Kind == schemas.AnalystBuiltin }

// ref is a link to an item of the paper's page.
type ref struct {
	ID, Href, Title string
	Dismissed       bool
}

func (v *viewer) ref(id string) ref {
	return ref{ID: id, Href: "#" + id, Title: v.items[id], Dismissed: v.dismissed[id]}
}

func (v *viewer) refs(ids []string) []ref { return mapSlice(ids, v.ref) }

// refFromAside is a ref for a page beside the audit.
func (v *viewer) refFromAside(id string) ref {
	return ref{ID: id, Href: IndexFile + "#" + id, Title: v.items[id]}
}
