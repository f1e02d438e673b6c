package builtin

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/schemas"
)

var (
	// bySubgroup heads a table whose rows are kinds of people, and would be taken for outcomes.
	bySubgroup = cue.Of(`subgroup|subgroups, sub group|groups`)
	// isNoOutcome is a dose, a treatment, a test, or what was there before it.
	isNoOutcome = cue.Of(`^# mg|g|μg, program|programme|aim|hypothesis $, anova|ancova|manova|mancova, ^preinjury|pretreatment|prognostic|predictive`)
	possibly    = cue.Of(`can|could|may|might|should`)
)

// sift leaves out what must not be published, and settles what "better" means.
func sift(passages []result.Passage) (kept []result.Passage) {
	for _, p := range passages {
		p.Outcomes = slices.DeleteFunc(slices.Clone(p.Outcomes), func(name string) bool { return !readsAsWords(name) })
		p.Outcomes = slices.DeleteFunc(p.Outcomes, func(name string) bool { return isNoOutcome.In(cue.Split(name)) })
		if p.Comparator != "" && !readsAsWords(p.Comparator) {
			p.Comparator, p.Effect, p.Doubtful = "", nil, true
		}
		if !readsAsWords(p.Exposure) {
			p.Exposure, p.Effect, p.Doubtful = "", nil, true
		}
		isRow := p.In.Block.ContentKind == schemas.KindTable
		opines := !isRow && !p.Tested && len(p.Quantities) == 0 && possibly.In(cue.Split(p.In.Text))
		if len(p.Outcomes) == 0 || opines || isRow && bySubgroup.In(cue.Split(p.In.Block.Caption)) {
			continue
		}
		if p.ByWorth {
			settleWorth(&p, passages)
		}
		kept = append(kept, p)
	}
	return kept
}

var (
	lettered = pattern.MustCompile(`\pL.*\pL|\pL\d`)
	// garbled is a code with an underscore, a long run of consonants in mixed case, or a name that breaks off.
	garbled = pattern.MustCompile(`_|\b(?:[B-DF-HJ-NP-TV-XZ]+[b-df-hj-np-tv-xz]){2,}[B-DF-HJ-NP-TV-XZ]{2,}\b| (?:and|or|of|with)$|^[\d\W]+(?:and|or|to)[\d\W]+$`)
)

func readsAsWords(label string) bool {
	return (lettered.MatchString(label) || timed.MatchString(label)) && !garbled.MatchString(label)
}

// timed is an arm that is named by its length: "3 h".
var timed = pattern.MustCompile(`^\d+ ?[hd]$`)

// settleWorth takes the direction of an outcome that "improved" from the rows that tested it, if they agree.
func settleWorth(p *result.Passage, all []result.Passage) {
	var shown []schemas.Direction
	for _, row := range all {
		if row.In.Block.ContentKind == schemas.KindTable && row.Tested && row.Direction != schemas.DirectionNoEffect && row.Contrast == p.Contrast &&
			len(p.Outcomes) == 1 && slices.Equal(phrase.Stems(row.Outcomes[0]), phrase.Stems(p.Outcomes[0])) {
			shown = append(shown, row.Direction)
		}
	}
	if shown = slices.Compact(shown); len(shown) == 1 {
		p.Direction, p.ByWorth = shown[0], false
	}
}
