package diff

import (
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/report"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// reportWords is what the report's pages say besides its draft, as a reader would put it.
type reportWords struct {
	Gates     *schemas.GateResults
	FromLaTeX bool
	// Sources say what each of the claims rests on.
	Claims, Sources []ledgerLine
	Works           []string
}

type ledgerLine struct{ ID, Words string }

func wordsOf(input *report.Input) *reportWords {
	words := &reportWords{Gates: input.Gates, FromLaTeX: input.FromLaTeX}
	for _, claim := range input.Claims {
		standing := wording.Join(", ", view.Words(claim.Type), view.Words(claim.SupportLevel)+" support")
		words.Claims = append(words.Claims, ledgerLine{claim.ID, claim.Statement + " (" + standing + ")"})
		sources := lists.Map(claim.Sources, func(source report.Source) string { return wording.Join(": ", source.Name, source.Standing) })
		words.Sources = append(words.Sources, ledgerLine{claim.ID, strings.Join(sources, "; ")})
	}
	words.Works = lists.Map(input.Works, func(work schemas.PoolCitation) string {
		return wording.Join(", ", work.Key+": "+work.Title, work.DOI, work.URL, work.AuditedPaper)
	})
	return words
}
