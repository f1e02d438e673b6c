package study

import (
	"slices"

	"paperaudit/internal/lang/cue"
)

// The layouts of an experiment.
const (
	Crossover      = "crossover"
	WithinSubjects = "within subjects"
	Cluster        = "cluster"
)

// layouts are in order of precedence.
var layouts = []mentionRule{
	{Cluster, cue.Of(`cluster|clustered ~1 randomi*|rct|trial, stepped wedge`)},
	{Crossover, cue.Of(`crossover|cross ?over ~3 design|study|trial|fashion|manner|experiment|protocol, randomi*|blind|blinded|controlled crossover,
		randomi*|blind|blinded|controlled cross over, washout period, wash out period`)},
	{WithinSubjects, cue.Of(`within subject|subjects|participant|participants ~1 design|study|experiment, split mouth|face|body,
		their|its|his own control|controls,
		conditions|sessions|treatments ~5 counterbalanced, in ?a ?randomi* counterbalanced order,
		conditions|sessions|occasions|treatments|visits ~6 random|randomi* order, order of ~3 conditions|sessions|treatments ~2 randomi*,
		two|three|four ?separate|different occasions ~3 separated|apart,
		each|all participant*|subject*|volunteer* ~1 underwent|completed|performed|received ?all two|three|four|both ~2 conditions|sessions|trials|treatments`)},
	{"factorial", cue.Of(`factorial ~2 design|trial|study`)},
	{"parallel", cue.Of(`parallel ~2 group|groups|arm|arms|design|trial|study`)},
}

// Layout says how an experiment's subjects met its conditions. It reports false if the paper does not say.
func (p *Paper) Layout() (Mention, bool) {
	if !p.Design.Kind.Intervenes() && p.Design.Kind != Empirical {
		return Mention{}, false
	}
	sentences := slices.Concat(p.Abstract(Methods|Unlabelled), p.methods())
	if title := p.TitleSentence(); title != nil {
		sentences = append([]*Sentence{title}, sentences...)
	}
	found := mentions(sentences, layouts)
	// A trial that calls itself parallel may yet wash out earlier drugs, or counterbalance its tests.
	if last := len(found) - 1; last > 0 && found[last].Name == "parallel" && (found[0].Name == Crossover || found[0].Name == WithinSubjects) {
		return found[last], true
	}
	if len(found) == 0 {
		return Mention{}, false
	}
	return found[0], true
}

// SharesSubjects reports whether each subject had every condition.
func (p *Paper) SharesSubjects() bool {
	layout, _ := p.Layout()
	return layout.Name == Crossover || layout.Name == WithinSubjects
}
