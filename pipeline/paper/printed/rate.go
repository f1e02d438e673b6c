package printed

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// Rate is the percentage of some people who had an outcome, with its 95% confidence interval.
type Rate struct {
	Span             notation.Span
	Value, Low, High notation.Number
	// Lead is the words of its sentence before it.
	Lead string
}

const percentNumber = `(\d\d?(?:\.\d+)?)`

var (
	rateWithInterval = pattern.MustCompile(`\b` + percentNumber + ` ?%[ ;,]*[(\[]?(?:95 ?% (?:CI|confidence interval)[ :,=]*|[(\[])` +
		percentNumber + ` ?%? ?(?:-|to|,) ?` + percentNumber + `\b`)
	namesLevel = pattern.MustCompile(`95 ?% (?:CI|confidence)`)
	ofPeople   = cue.Of(`survival|prevalence|incidence|proportion|sensitivity|specificity|mortality|remission|response|patients|participants,
		success|cure|recurrence|complication rate*`)
	// notOfPeople are percentages whose error is not that of a count.
	notOfPeople = cue.Of(`mean|average|median|difference*|chang*|reduc*|increas*|decreas*|higher|lower|predicted|model*|simulat*|pooled|range|iqr|fold|validation|
		relative|efficacy|attributable`)
)

// Rates lists those of a sentence that names a 95% interval.
func (p *Passage) Rates() (rates []Rate) {
	plain := p.Normal.Plain
	if p.Sheet != nil || !namesLevel.MatchString(plain) {
		return nil
	}
	for _, at := range rateWithInterval.FindAllStringSubmatchIndex(plain, -1) {
		number := func(i int) notation.Number { n, _ := notation.ParseNumber(plain[at[2*i]:at[2*i+1]], false); return n }
		r := Rate{notation.Span{Start: at[0], End: at[1]}, number(1), number(2), number(3), plain[:at[0]]}
		if lead := cue.Split(r.Lead); r.Low.Value < r.Value.Value && r.Value.Value < r.High.Value && ofPeople.In(lead) && !notOfPeople.In(lead) {
			rates = append(rates, r)
		}
	}
	return rates
}
