// Package said reads what a sentence says in words of the numbers beside them: that a result is significant or not, higher or lower.
//
// Package result settles a conflict between words and numbers, to give one reading. This one keeps them apart, so that they can be compared.
package said

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
)

// Clause is a stretch of a sentence with at most one verdict. Its offsets are in the sentence's normal form.
type Clause struct {
	cue.Text
	Span    notation.Span
	Verdict Verdict
	// Cue is the words of the verdict.
	Cue notation.Span
	// Tests and Intervals are all that stand in the clause, or in the one that a bare verdict refers back to.
	Tests     []Test
	Intervals []notation.Interval
	// Loose is set when the tests are not plainly those of the verdict: they stand before it, or in another clause.
	Loose bool
}

// Test is a p-value with its place.
type Test struct {
	notation.P
	Span notation.Span
}

// Verdict is what the words say of a test.
type Verdict int

// The verdicts. Alike is "no difference" or "similar", which need not be meant as a test's result. Hedged is neither one thing nor the other.
const (
	Silent Verdict = iota
	Significant
	NotSignificant
	Alike
	Hedged
)

// Denies reports whether the verdict is that nothing was found.
func (v Verdict) Denies() bool { return v == NotSignificant || v == Alike }

var (
	contrasts = cue.Of(`but !also, whereas|although|though|however|despite|yet|albeit|except|excepting|while|whilst|unlike|nevertheless|until|unless|because,
		with the exception, apart|aside from, other|rather than, in contrast, even if|when, in spite`)
	openers = cue.Of(`although|though|while|whilst|whereas|despite|unlike|except, apart|aside from, with the exception`)
	links   = cue.Of(`and|with|which|nor|as|who|so|indicating|suggesting|showing`)
	finite  = cue.Of(`was|were|is|are|had|has|have|did|does|do|showed|shows|revealed|remained|became|tended|differed|rose|fell|grew|reached|could|found,
		demonstrated|exhibited|indicated|resulted|yielded|produced|emerged|occurred|persisted|disappeared|approached`)
	moves = cue.Of(`higher|lower|greater|smaller|larger|longer|shorter|more|less|fewer|better|worse|increased|decreased|reduced|improved|declined|
		increase|decrease|reduction|improvement|trend|tendency|marginal|borderline|only|not|no|none|neither`)
	statistic = cue.Of(`p|t|f|z|r|χ2|or|hr|rr|aor #, # % ci`)
	// awaitsVerb opens a clause whose verb comes after all that its subject lists: "a significant gap between A and B was found".
	awaitsVerb = cue.Of(`a|no ?statistically significant, significant, statistically significant`)
	elliptical = cue.Of(`but|though|although not in|for|on|at|with|among|between|after`)
	refersBack = cue.Of(`this|that|it|which|difference|effect|association|change|reduction|increase|result|finding, ^but|although|though|albeit ?did|was not`)
	otherTest  = cue.Of(`heterogeneity|i2|egger*|begg*|hosmer|lemeshow|shapiro|levene*|mauchly*|kolmogorov|normality|goodness|noninferiority, non inferiority`)
)

// Read cuts a sentence into clauses, and gives each its verdict and its tests.
func Read(normal notation.Text) (clauses []Clause) {
	text, terms := cue.Split(normal.Plain), normal.Terms()
	intervals, verdicts := normal.Intervals(terms), findVerdicts(text)
	starts := cuts(text, verdicts)
	for i, from := range starts[:len(starts)-1] {
		to := starts[i+1]
		c := Clause{Text: text.Slice(from, to), Span: notation.Span{Start: text.Words[from].Start, End: len(text.Raw)}}
		if to < len(text.Words) {
			c.Span.End = text.Words[to].Start
		}
		c.takeTests(terms, intervals)
		if own := slices.DeleteFunc(slices.Clone(verdicts), func(v cueAt) bool { return v.From < from || v.From >= to }); len(own) > 0 {
			c.Verdict, c.Cue = own[0].verdict, notation.Span{Start: text.Words[own[0].From].Start, End: text.Words[own[0].To-1].End}
			if slices.ContainsFunc(own, func(v cueAt) bool { return v.verdict != c.Verdict && (!v.verdict.Denies() || !c.Verdict.Denies()) }) {
				c.Verdict = Hedged
			}
			c.settle(clauses)
		} else if m, found := elliptical.At(text, from); found && i > 0 && clauses[i-1].Verdict == Significant && len(clauses[i-1].Tests) > 0 {
			c.Verdict, c.Cue, c.Loose = NotSignificant, notation.Span{Start: c.Span.Start, End: text.Words[m.To-2].End}, true
		}
		clauses = append(clauses, c)
	}
	return clauses
}

func (c *Clause) takeTests(terms []notation.Term, intervals []notation.Interval) {
	for _, term := range terms {
		if p, ok := term.P(); ok && p.IsProbability() && p.Relation != notation.Unknown && term.Start >= c.Span.Start && term.Start < c.Span.End {
			c.Tests = append(c.Tests, Test{p, term.Span})
		}
	}
	for _, v := range intervals {
		if v.Span.End > c.Span.Start && v.Span.End <= c.Span.End {
			c.Intervals = append(c.Intervals, v)
		}
	}
}

// settle prefers the tests that follow the verdict, and lets "but this was not significant" judge the clause before it.
func (c *Clause) settle(earlier []Clause) {
	const bareWords = 10
	after := slices.DeleteFunc(slices.Clone(c.Tests), func(t Test) bool { return t.Span.Start < c.Cue.Start })
	switch n := len(earlier); {
	case len(after) > 0:
		c.Tests = after
	case len(c.Tests) > 0:
		c.Loose = true
	case len(c.Intervals) == 0 && n > 0 && earlier[n-1].Verdict == Silent && len(c.Words) <= bareWords && refersBack.In(c.Text) &&
		c.Cue.End == c.Words[len(c.Words)-1].End && len(earlier[n-1].Tests) <= 1:
		c.Tests, c.Intervals, c.Loose = earlier[n-1].Tests, earlier[n-1].Intervals, true
	}
}

// TestsAssumption reports whether the clause names a test whose p may stand beside a verdict on something else.
func (c Clause) TestsAssumption() bool {
	return otherTest.In(c.Text) || strings.Contains(c.Raw[c.Span.Start:c.Span.End], "I^2")
}

// cuts lists the words at which clauses start, and then the number of words.
func cuts(text cue.Text, verdicts []cueAt) []int {
	if len(text.Words) == 0 {
		return []int{0}
	}
	const reach = 14
	isVerb, isPredicate := predicates(text, verdicts)
	starts, stated := []int{0}, isPredicate[0]
	for i := 1; i < len(text.Words); i++ {
		word, from := text.Words[i], starts[len(starts)-1]
		isCut := contrasts.IsAt(text, i) && i > from+1 || followsSemicolon(text, i)
		if !isCut && !word.Aside && (word.Pause && openers.IsAt(text, from) || stated && (word.Pause || opensClause(text, i))) {
			// A new statement has its predicate before its first bracket or comma.
			for j := i; j < min(len(text.Words), i+reach) && !isCut && (j == i || !text.Words[j].Pause && text.At(j) != "p" && text.At(j) != "who"); j++ {
				isCut = isPredicate[j] && (!isVerb[j] || !awaitsVerb.IsAt(text, from) || slices.Contains(isVerb[from:i], true))
			}
		}
		if isCut {
			starts, stated = append(starts, i), false
		}
		stated = stated || isPredicate[i]
	}
	return append(starts, len(text.Words))
}

// predicates marks the verbs, and all the words that can carry a statement of their own.
func predicates(text cue.Text, verdicts []cueAt) (isVerb, isPredicate []bool) {
	isVerb, isPredicate = make([]bool, len(text.Words)), make([]bool, len(text.Words))
	for i, word := range text.Words {
		isVerb[i] = !word.Aside && finite.IsAt(text, i)
		isPredicate[i] = isVerb[i] || !word.Aside && moves.IsAt(text, i)
	}
	for _, v := range verdicts {
		isPredicate[v.From] = !text.Words[v.From].Aside
	}
	return isVerb, isPredicate
}

// followsSemicolon passes over those in brackets, and those that only bring in a statistic.
func followsSemicolon(text cue.Text, i int) bool {
	gap := text.Gap(i)
	return !text.Words[i].Aside && strings.Contains(gap[strings.LastIndexAny(gap, ")]")+1:], ";") && !statistic.IsAt(text, i)
}

// opensClause passes over the "and" of "between A and B were", and the "with" of "patients with fewer".
func opensClause(text cue.Text, i int) bool {
	if afterBracket := text.Words[i-1].Aside; afterBracket || text.At(i) != "and" {
		return links.IsAt(text, i) && (afterBracket || text.At(i) == "which")
	}
	const reach = 6
	before := text.Slice(i-reach, i).Words
	return !slices.ContainsFunc(before, func(w cue.Word) bool { return w.Text == "between" || w.Text == "both" })
}
