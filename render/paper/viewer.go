package paper

import (
	"html/template"
	"maps"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

// viewer makes the views of one audited paper.
type viewer struct {
	Input
	site    view.Site
	summary view.Summary
	// record is the audit's, less what may not be published.
	record *schemas.Record
	// items are everything on the page that has an id.
	items markup.Items
	// citedBy lists the claims that cite a piece of evidence, and the issues that cite a check.
	citedBy map[string][]string
	// anchors place the quotes of items, places and findings. owners has what each of the last two belongs to.
	anchors map[string]schemas.Anchor
	owners  map[string]view.Ref
	// quoted has, by the same ids, the quotes that have marks or are further places.
	quoted  map[string]schemas.Quotation
	isQuery map[string]bool
	// studySources has the id of each one's anchor.
	studySources map[*schemas.StudySource]string
	// findings are by canonical id, and blocks has each block's index by its id.
	findings map[string]view.Ref
	blocks   map[string]int
	spots    map[string]*spot
	changes  paperChanges
	// corrected has the corrections in force, by the id of the element that they stand beside.
	corrected map[string][]correctionView
	dismissed map[string]bool
	// plains has the words of each piece of Markdown that has been parsed.
	plains map[string]string
}

func newViewer(site view.Site, paper Input, record *schemas.Record, summary view.Summary) *viewer {
	v := &viewer{
		Input: paper, site: site, summary: summary, record: record, changes: changesOf(site.ChangesOf(summary.ID)),
		items: markup.Items{}, citedBy: map[string][]string{}, anchors: map[string]schemas.Anchor{},
		quoted: map[string]schemas.Quotation{}, isQuery: map[string]bool{}, studySources: map[*schemas.StudySource]string{},
		owners: map[string]view.Ref{}, findings: map[string]view.Ref{}, blocks: map[string]int{}, spots: map[string]*spot{}, plains: map[string]string{},
	}
	maps.Copy(v.anchors, paper.Audit.Anchors)
	if text := paper.Audit.Paper; text != nil {
		for i := range text.Blocks {
			v.blocks[text.Blocks[i].BlockID] = i
		}
	}
	v.addItems()
	v.addCorrections()
	v.addQuotations()
	v.addStudy()
	v.addFindings()
	v.addAnswers()
	return v
}

func (v *viewer) addItems() {
	cite := func(id string, cited []string) {
		for _, other := range cited {
			v.citedBy[other] = append(v.citedBy[other], id)
		}
	}
	add := func(id, title string) { v.items[id] = wording.Shorten(title, view.PreviewLength) }
	for _, claim := range v.record.Claims {
		add(claim.ID, v.plain(claim.Statement))
		cite(claim.ID, claim.EvidenceIDs)
	}
	for _, evidence := range v.record.Evidence {
		add(evidence.ID, v.plain(evidence.Description))
	}
	for _, issue := range v.record.Issues {
		add(issue.ID, issue.Title)
		cite(issue.ID, issue.CheckIDs)
		v.isQuery[issue.ID] = issue.IsQuery()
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
		add(signal.ID, view.Label(signal.Topic)+": "+view.Words(signal.Finding))
	}
	for _, source := range v.record.ExternalSources {
		add(source.ID, source.Title)
	}
	for _, check := range v.record.CitationChecks {
		add(check.ID, check.Reference)
	}
}

// page takes the record's file as it is published.
func (v *viewer) page(page view.Frame, recordFile []byte) paperPage {
	page.Description = v.description()
	return paperPage{
		Frame:       page,
		Masthead:    v.masthead(),
		Brief:       v.brief(),
		Overview:    v.overview(),
		Study:       v.study(),
		Claims:      lists.Map(v.record.Claims, v.claim),
		Evidence:    lists.Map(v.record.Evidence, v.evidence),
		Checks:      v.checks(),
		Issues:      v.issues(false),
		Queries:     v.issues(true),
		Assessment:  v.assessment(),
		Corrections: v.corrections(),
		Changes:     v.changes,
		Methodology: v.methodology(),
		Supplements: v.supplements(),
		Concepts:    lists.Map(v.record.Concepts, v.concept),
		Notes:       v.proseList(v.record.AnalystNotes),
		External:    v.external(),
		Provenance:  v.provenance(),
		Rights:      v.rights(),
		Citation:    v.cite(page, recordFile),
		RecordHref:  view.Link(view.RecordFile(v.Audit.ID)),
	}
}

// plain is [markup.Plain]. A statement is wanted for its links' titles, for its node, and to compare with its quote.
func (v *viewer) plain(markdown string) string {
	if _, known := v.plains[markdown]; !known {
		v.plains[markdown] = markup.Plain(markdown)
	}
	return v.plains[markdown]
}

// prose renders the analyst's own words, linking the items that they mention.
func (v *viewer) prose(markdown string) template.HTML { return markup.HTML(markdown, v.items) }

func (v *viewer) proseList(list []string) []template.HTML { return lists.Map(list, v.prose) }

// restated renders text that gives the paper's content. The built-in analyst
// copies such text from the paper, where E2 is a hormone and S1 a supplement,
// so nothing in it is taken for a mention.
func (v *viewer) restated(markdown string) template.HTML {
	if v.ruleBased() {
		return markup.HTML(markdown, nil)
	}
	return v.prose(markdown)
}

func (v *viewer) ruleBased() bool { return v.record.Provenance.Analyst.Kind == schemas.AnalystBuiltin }

func (v *viewer) ref(id string) view.Ref {
	return view.Ref{ID: id, Href: "#" + id, Title: v.items[id], Dismissed: v.dismissed[id]}
}

func (v *viewer) refs(ids []string) []view.Ref { return lists.Map(ids, v.ref) }

// refFromAside is a ref for a page beside the audit.
func (v *viewer) refFromAside(id string) view.Ref {
	return view.Ref{ID: id, Href: view.IndexFile + "#" + id, Title: v.items[id]}
}
