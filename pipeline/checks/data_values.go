package checks

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/measured"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/rawdata"
)

// attempt is one way to get a paper's value from the raw data. The zero value is none.
type attempt struct {
	variable *rawdata.Variable
	// result is the value in words, and note what was left out to get it.
	result, note    string
	value           float64
	given, subjects int
	// isSure is set where the names alone tie the column, isOfSame where the sizes tie the subjects, and isError where an SD is the standard error.
	agrees, isSure, isOfSame, isError bool
}

func (a attempt) compare(b attempt) int {
	by := func(x, y bool) int { return lists.OneIf(x) - lists.OneIf(y) }
	return cmp.Or(by(a.variable != nil, b.variable != nil), by(a.agrees, b.agrees), by(a.isError, b.isError), by(a.isSure, b.isSure), by(a.isOfSame, b.isOfSame))
}

// try holds a value against every column that may be its own, in every subset. The plainest of the best is taken.
func (t *tying) try(v measured.Value) (best attempt) {
	if v.Arm != nil && t.key[v.Arm] == "" {
		return best
	}
	firm := 0
	for _, variable := range t.Variables {
		tie, levels := variable.TieTo(v), []string(nil)
		if v.Form == observed.Count {
			levels, tie = variable.Counted(v, t.study.Dictionary())
		}
		if tie == rawdata.Untied || areOtherTimes(variable.When, v.When) {
			continue
		}
		firm += lists.OneIf(tie == rawdata.Firm)
		isSure := tie == rawdata.Firm && t.isOnlyTime(variable, v)
		for _, a := range t.inSubsets(v, variable, levels, tie) {
			if a.variable, a.isSure = variable, isSure; a.compare(best) > 0 {
				best = a
			}
		}
	}
	best.isSure = best.isSure && firm == 1
	return best
}

func (t *tying) inSubsets(v measured.Value, variable *rawdata.Variable, levels []string, tie rawdata.Tie) (attempts []attempt) {
	for i, subset := range t.Subsets {
		for _, a := range t.attemptsOn(v, t.Sample(variable, i, t.key[v.Arm]), levels) {
			if i > 0 {
				a.note = wording.Join(", ", "leaving out "+subset.Says, a.note)
			}
			// Among so many ways, a count or a bare mean would agree by chance.
			isTelling := i == 0 && tie == rawdata.Firm || a.isOfSame || v.Form == observed.Mean && v.Beside != nil
			if isTelling && a.given >= fewestInData {
				attempts = append(attempts, a)
			}
		}
	}
	return attempts
}

func areOtherTimes(a, b observed.When) bool {
	return a.Text != "" && b.Text != "" && (a.Baseline != b.Baseline || a.Counted && b.Counted && !a.Meets(b))
}

// isOnlyTime reports whether the column can be of no other of the paper's values under that name.
func (t *tying) isOnlyTime(variable *rawdata.Variable, v measured.Value) bool {
	isTimed := variable.When.Text != ""
	rivals := lists.Filter(t.study.Measured(), func(other measured.Value) bool {
		return other.Arm == v.Arm && measured.Same(other.Own, v.Own) && (!isTimed || !areOtherTimes(variable.When, other.When))
	})
	return len(rivals) == 1 && (!isTimed || variable.When.Meets(v.When))
}

func (t *tying) attemptsOn(v measured.Value, sample *rawdata.Sample, levels []string) (attempts []attempt) {
	isSize := func(n int) bool {
		return n == v.N || v.N == 0 && slices.ContainsFunc(flow.Of(t.study.Sizes(), v.Arm), func(size flow.Size) bool { return size.N == n })
	}
	if v.Form == observed.Count {
		count, given := sample.Count(levels), sample.Given
		// Those without a value may have been counted either way, and the data's 1 may be the paper's no.
		isOpen := isSize(sample.Subjects) && count < int(v.Value.Value) && int(v.Value.Value) <= count+sample.Subjects-given || given-count == int(v.Value.Value)
		return []attempt{{
			result: fmt.Sprintf("%d of %d", count, given), value: float64(count), given: given, subjects: sample.Subjects,
			agrees: count == int(v.Value.Value), isOfSame: (isSize(given) || isSize(sample.Subjects)) && (!isOpen || count == int(v.Value.Value)),
		}}
	}
	all, uncoded := sample.Numbers, sample.Uncoded
	for i, numbers := range [][]float64{all, uncoded} {
		if len(numbers) < fewestInData || i > 0 && len(uncoded) == len(all) {
			continue
		}
		a, sd := meanOf(v, numbers)
		// A few values that were filled in cannot move a mean far.
		isFarOff := isSize(sample.Subjects) && 10*len(numbers) >= 9*sample.Subjects && math.Abs(a.value-v.Value.Value) > sd/2
		a.subjects, a.isOfSame = sample.Subjects, isSize(len(numbers)) || isFarOff
		if i > 0 {
			a.note = "taking codes such as 999 for missing values"
		}
		attempts = append(attempts, a)
	}
	// Where a code lies far outside the rest, the mean that takes it for a value is none to show.
	if len(attempts) == 2 && !attempts[0].agrees && (slices.Max(all) > 3*math.Abs(slices.Max(uncoded)) || slices.Min(all) < 0 && slices.Min(uncoded) >= 0) {
		return attempts[1:]
	}
	return attempts
}

func meanOf(v measured.Value, numbers []float64) (a attempt, sd float64) {
	n := float64(len(numbers))
	a.value, sd = stat.MeanStdDev(numbers, nil)
	a.given, a.agrees = len(numbers), v.Value.Near(a.value)
	a.result = "a mean of " + notation.Format(a.value, v.Value.Decimals()+1)
	if v.Beside == nil {
		return a, sd
	}
	name, spread, standardError := "SD", sd, sd/math.Sqrt(n)
	isDeviation := v.Beside.Near(sd) || v.Beside.Near(sd*math.Sqrt((n-1)/n))
	if !isDeviation && (v.Spread == compared.StandardError || v.Spread == compared.Unnamed && v.Beside.Near(standardError)) {
		name, spread = "SE", standardError
	}
	a.result += fmt.Sprintf(" (%s %s)", name, notation.Format(spread, v.Beside.Decimals()+1))
	a.isError = a.agrees && !isDeviation && name == "SD" && v.Beside.Near(standardError)
	a.agrees = a.agrees && (isDeviation || v.Beside.Near(spread))
	return a, sd
}
