package main

import (
	"paperaudit/internal/pooling"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// pooledAnswers is what ask --json prints.
type pooledAnswers struct {
	schemas.Answers
	Pooled schemas.Pooling `json:"pooled"`
}

// printPooled says nothing of a single row, which has been printed already.
func (in *invocation) printPooled(p schemas.Pooling) {
	if len(p.Studies)+len(p.LeftOut) < 2 {
		return
	}
	in.printf("")
	if len(p.Studies) > 0 {
		in.printEstimates(p)
	}
	for _, out := range p.LeftOut {
		in.printf("Not pooled: %s: %s.", out.Paper, out.Detail)
	}
}

func (in *invocation) printEstimates(p schemas.Pooling) {
	decimals := pooling.DecimalsOf(p)
	in.printf("%s (95%% CI):", wording.Join(" in ", wording.Capitalised(pooling.Name(p.Measure)), string(p.Units)))
	for _, study := range p.Studies {
		in.printf("  %s: %s, weight %.0f%%", study.Paper, pooling.Figure(study.Estimate, decimals), study.Weight)
		for _, note := range study.Notes {
			in.printf("    %s", note)
		}
	}
	if p.Random == nil {
		return
	}
	in.printf("  Random effects:  %s", pooling.Figure(*p.Random, decimals))
	in.printf("  Fixed effect:    %s", pooling.Figure(*p.Fixed, decimals))
	if p.MantelHaenszel != nil {
		in.printf("  Mantel–Haenszel: %s", pooling.Figure(*p.MantelHaenszel, decimals))
	}
	if p.Prediction != nil {
		in.printf("  Prediction:      %s", pooling.Bounds(*p.Prediction, decimals))
	}
	in.printf("  Heterogeneity:   %s", pooling.Spread(*p.Heterogeneity))
	in.printf("%s", p.Label)
}
