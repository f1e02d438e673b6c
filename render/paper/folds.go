package paper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
)

// fold is the line that stands for a section which a reviewer can do without at first.
type fold struct {
	// Holds says what is inside, and how much.
	Heading, Holds string
	// Tally counts the judgements inside, so that folding hides neither a fault nor a gap.
	Tally []view.Badge
	Open  bool
}

// folds has one for each such section of a paper's page.
type folds struct {
	Claims, Evidence, Bias, Assessment, Overview, Methodology, Concepts, Notes, External, Provenance, Cite fold
}

func foldsOf(p *paperPage) folds {
	return folds{
		Claims: fold{
			Heading: "Claims", Holds: counted(len(p.Claims), "claim", ", each with its words and its rating"), Open: len(p.Claims) == 0,
			Tally: tallyOf(p.Claims, func(claim claimView) view.Badge { return claim.Rating }),
		},
		Evidence: fold{Heading: "Evidence", Holds: counted(len(p.Evidence), "item", " from the paper's text and tables"), Open: len(p.Evidence) == 0},
		Bias: fold{
			Heading: "Risk of bias", Holds: counted(len(p.Assessment.Bias), "domain", ", by rules, from the report alone"),
			Tally: tallyOf(p.Assessment.Bias, func(domain biasView) view.Badge { return domain.Light.Badge }),
		},
		Assessment:  p.Assessment.fold(),
		Overview:    p.Overview.fold(),
		Methodology: p.Methodology.fold(),
		Concepts:    fold{Heading: "Concepts", Holds: counted(len(p.Concepts), "key term", "")},
		Notes:       fold{Heading: "Analyst's notes", Holds: counted(len(p.Notes), "note", " from outside the paper, not verified")},
		External:    p.External.fold(),
		Provenance: fold{
			Heading: "About this audit", Holds: p.Provenance.QuoteTally + "; the analyst, the licence and downloads",
			Tally: tallyOf(p.Provenance.Problems, func(problem view.Problem) view.Badge { return problem.Level }),
		},
		Cite: fold{Heading: "Cite this audit", Holds: "As text and as BibTeX"},
	}
}

func (a assessmentView) fold() fold {
	var criteria []criterionView
	for _, score := range a.Scores {
		criteria = append(criteria, score.Criteria...)
	}
	checklist := fmt.Sprint(len(criteria), " ", wording.Plural(len(criteria), "criterion", "criteria"))
	return fold{
		Heading: "Assessment", Tally: tallyOf(criteria, func(criterion criterionView) view.Badge { return criterion.Answer }),
		Holds: contents("the reasons for each score", only(len(criteria) > 0, checklist), "what the indices rest on"),
	}
}

func (o overview) fold() fold {
	return fold{Heading: "Overview", Holds: contents(
		only(o.Abstract != "" && o.Copied, "the abstract"), only(o.Abstract != "" && !o.Copied, "the analyst's summary"),
		counted(len(o.Questions), "question", ""), only(o.Contribution != "", "the contribution"), counted(len(o.Outline), "step", " of the argument"),
	)}
}

func (m methodologyView) fold() fold {
	var signals []signalView
	for _, group := range m.Signals {
		signals = append(signals, group.Signals...)
	}
	return fold{
		Heading: "Methodology", Tally: tallyOf(signals, func(signal signalView) view.Badge { return signal.Finding }),
		Holds: contents("the design", counted(len(m.Sources), "data source", ""), counted(len(signals), "signal", " of design, transparency and limitations")),
	}
}

func (e externalView) fold() fold {
	citations := slices.Clone(e.Citations)
	for _, group := range e.Folded {
		citations = append(citations, group.Items...)
	}
	statuses := lists.Map(citations, func(citation citationView) view.Badge { return citation.Status })
	outcomes := lists.Map(e.Registered, func(row registeredRow) view.Badge { return row.Outcome })
	shown := fold{
		Heading: "External verification", Tally: tally(slices.Concat(statuses, outcomes)),
		Holds: contents(counted(len(outcomes), "comparison", " with the registration"), counted(len(citations), "citation", ""),
			counted(len(e.Sources)+len(e.Compared), "source", "")),
		// A source that contradicts the paper may be in no issue.
		Open: slices.ContainsFunc(statuses, func(status view.Badge) bool { return status.Tone == view.Worst }),
	}
	if !e.Consulted && len(e.Compared) == 0 {
		shown.Holds, shown.Tally = cmp.Or(shown.Holds, "Only the paper was consulted"), append(shown.Tally, view.Unknown.Badge("Not done"))
	}
	shown.Holds = cmp.Or(shown.Holds, "What other sources say")
	return shown
}

// counted is empty for none.
func counted(n int, noun, rest string) string { return only(n > 0, wording.Count(n, noun)+rest) }

func contents(parts ...string) string { return wording.Capitalised(wording.Join(", ", parts...)) }

// tallyOrder has faults first, then what was not judged, and passes last.
var tallyOrder = []view.Tone{view.Worst, view.Poor, view.Middling, view.Asking, view.Unknown, view.Neutral, view.Good, view.Best}

// tally has one badge for each kind, with its number: "Not assessed: 3".
func tally(badges []view.Badge) []view.Badge {
	kinds := lists.Map(lists.Groups(badges, func(badge view.Badge) view.Badge { return badge }), func(alike []view.Badge) view.Badge {
		return alike[0].Tone.Badge(fmt.Sprintf("%s: %d", alike[0].Label, len(alike)))
	})
	slices.SortFunc(kinds, func(a, b view.Badge) int {
		return cmp.Or(slices.Index(tallyOrder, a.Tone)-slices.Index(tallyOrder, b.Tone), strings.Compare(a.Label, b.Label))
	})
	return kinds
}

func tallyOf[T any](items []T, badge func(T) view.Badge) []view.Badge {
	return tally(lists.Map(items, badge))
}
