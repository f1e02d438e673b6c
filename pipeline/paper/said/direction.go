package said

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/phrase"
)

// Order is two numbers of which the words say which is the larger.
type Order struct {
	Word          string
	Span          notation.Span
	First, Second numbered.Figure
	// FirstLarger is what the words say.
	FirstLarger bool
	Layout      Layout
}

// Layout is how the sentence ties the numbers to its words.
type Layout int

// The layouts: "rose from 3 to 5", "higher in A (5) than in B (3)", and "higher in A (5 vs 3)", where only custom gives the order.
const (
	FromTo Layout = iota
	Beside
	Versus
)

var (
	rises = cue.Of(`increased|increase|increases|increasing|rose|risen|rising|rise|grew|climbed|raised|elevated|lengthened|prolonged`)
	falls = cue.Of(`decreased|decrease|decreases|decreasing|fell|fallen|falling|dropping|declining|
		fall|dropped|drop|declined|decline|reduced|reduction|lowered|shortened|shrank|diminished`)
	larger = cue.Of(`higher|greater|larger|longer|heavier|taller|older, more frequent*|common*|often|prevalent|likely`)
	lesser = cue.Of(`lower !limb|limbs|extremity|back|respiratory|urinary|bound|limit,
		smaller|shorter|fewer|younger, less frequent*|common*|often|prevalent|likely`)
	// turns can reverse what a larger number means.
	turns     = cue.Of(`loss|losses|change|changes|deficit|negative|inverse*|rated|rank|ranked|ranking|improve*|better|worse|not|no, than #`)
	ofAnother = cue.Of(`as|when|with|if|by|ranged|ranging|varied|varying|age|ages|aged|dose|doses|between|at|for|during|over|after`)
	fronted   = cue.Of(`compared|comparison|relative|than|versus|vs`)
	versus    = cue.Of(`vs|versus|v|against, compared with|to`)
	times     = cue.Of(`day|days|week|weeks|month|months|year|years|h|hours|min|minutes|am|pm|a m`)
)

// Sign is +1 or -1 where the clause has just one word of direction, and otherwise 0.
func (c Clause) Sign() (sign int, at cue.Match) {
	count := 0
	for i, list := range []*cue.List{rises, larger, falls, lesser} {
		for m := range list.All(c.Text) {
			sign, at, count = 1-i/2*2, m, count+1
		}
	}
	if count != 1 {
		return 0, at
	}
	return sign, at
}

// Orders reads the pairs of numbers that the clause's word of direction is about. Figures are those of the sentence.
func (c Clause) Orders(figures []numbered.Figure) (orders []Order) {
	sign, at := c.Sign()
	if sign == 0 || turns.In(c.Text) {
		return nil
	}
	values := c.values(figures)
	word := c.Words[at.From]
	isComparative := larger.IsAt(c.Text, at.From) || lesser.IsAt(c.Text, at.From)
	for i := 1; i < len(values); i++ {
		a, b := values[i-1], values[i]
		span := a.Span.Union(b.Span).Union(notation.Span{Start: word.Start, End: word.End})
		o := Order{Word: c.Printed(at), Span: span, First: a, Second: b, FirstLarger: sign > 0}
		lead, gap := c.stretch(word.End, a.Span.Start), c.stretch(a.Span.End, b.Span.Start)
		switch {
		case !c.sameUnit(a, b, figures):
		case c.wordBefore(a.Span.Start) == "from" && c.wordBefore(b.Span.Start) == "to":
			if !isComparative && word.Start < a.Span.Start && len(lead.Words) <= 6 && !ofAnother.In(lead) && (!times.IsAt(gap, 0) || !a.IsWhole()) {
				o.FirstLarger = sign < 0
				if a.Next != "to" || a.Value > b.Value || endsValue.MatchString(c.Raw[b.Span.End:]) {
					orders = append(orders, o)
				}
			}
		case !isComparative || c.namesGroup(at) || fronted.In(c.Slice(0, at.From).WithoutAsides()) || fronted.IsAt(cue.Split(c.Raw), 0):
		case len(values) == 2 && c.isBracketed(a) && c.isBracketed(b) && fronted.In(gap.WithoutAsides()) && !fronted.In(lead) && word.Start < b.Span.Start:
			o.Layout = Beside
			orders = append(orders, o)
		case word.Start < a.Span.Start && isBare(gap):
			o.Layout = Versus
			orders = append(orders, o)
		}
	}
	return orders
}

// values leaves out spreads, bounds and p-values, and the figures of other clauses.
func (c Clause) values(figures []numbered.Figure) (values []numbered.Figure) {
	for i, f := range figures {
		lead := strings.TrimRight(c.Raw[:f.Span.Start], " ")
		isSecond := strings.HasSuffix(lead, " to") && len(values) > 0 && c.wordBefore(values[len(values)-1].Span.Start) == "from"
		if f.Span.Start >= c.Span.Start && f.Span.Start < c.Span.End && !f.IsP() && (!f.Tied || isSecond) {
			values = append(values, shareOf(figures, i))
		}
	}
	return values
}

var beforeName = cue.Of(`with|in|of|at|among|for|the|to|on|from|receiving|given`)

// namesGroup reports whether a comparative only says who is meant: "older patients", "at lower doses".
func (c Clause) namesGroup(at cue.Match) bool {
	return at.From == 0 || beforeName.IsAt(c.Text, at.From-1) && c.At(at.From-2) != "associated"
}

// shareOf takes the percentage of "4/50 (8%)" for its value, since groups may differ in size.
func shareOf(figures []numbered.Figure, i int) numbered.Figure {
	for j := i + 1; j < min(len(figures), i+3) && figures[j].Tied && figures[i].IsWhole() && figures[i].Kind == numbered.Plain && figures[i].Next != "to"; j++ {
		if share := figures[j]; share.Kind == numbered.Percent {
			share.Span.Start = figures[i].Span.Start
			return share
		}
	}
	return figures[i]
}

// stretch is the clause's words between two offsets.
func (c Clause) stretch(start, end int) cue.Text {
	return c.Slice(c.IndexAt(start), c.IndexAt(end))
}

// wordBefore is the last word before an offset.
func (c Clause) wordBefore(offset int) string {
	before := c.stretch(0, offset)
	return before.At(len(before.Words) - 1)
}

// endsValue does not match the "cm depth" or "°C" after a range of conditions.
var endsValue = pattern.MustCompile(`^ ?(?:%|[\pL/]+)? ?(?:[(.,;]|$|(?:in|after|at|with|over|during|and|between|following|by|on) )`)

var meanLabel = pattern.MustCompile(`(?i)[(\[](?:(?:m|mean|median|mdn)[ =:]*)?$`)

func (c Clause) isBracketed(f numbered.Figure) bool {
	return meanLabel.MatchString(c.Raw[:f.Span.Start])
}

// isBare reports whether only "versus", a spread and a unit part two numbers.
func isBare(gap cue.Text) bool {
	m, found := versus.Find(gap)
	return found && m.To == len(gap.Words) && !slices.ContainsFunc(gap.Words[:m.From], func(w cue.Word) bool {
		return !w.IsNumber() && !phrase.IsUnit(w.Text) && !slices.Contains([]string{"%", "sd", "se", "iqr"}, w.Text)
	})
}

// sameUnit is false for counts that have a base or a share, since groups may differ in size, and for negative numbers, of which "larger" is said both ways.
func (c Clause) sameUnit(a, b numbered.Figure, figures []numbered.Figure) bool {
	isCount := func(f numbered.Figure) bool {
		i := slices.Index(figures, f)
		hasMore := i >= 0 && i+1 < len(figures) && figures[i+1].Tied && figures[i+1] != b && !strings.Contains(c.Raw[f.Span.End:figures[i+1].Span.Start], "±")
		return f.IsWhole() && f.Kind != numbered.Percent && hasMore
	}
	unit := func(f numbered.Figure) string {
		if f.Next == "%" || phrase.IsUnit(f.Next) || times.In(cue.Split(f.Next)) || strings.HasSuffix(f.Next, "illion") || f.Next == "thousand" {
			return words.Singular(f.Next)
		}
		return ""
	}
	return !a.Negative && !b.Negative && !isCount(a) && !isCount(b) && (unit(a) == unit(b) || unit(a) == "")
}

// HasDirection is a cheap test of whether a text has a word of direction.
func HasDirection(text cue.Text) bool {
	return rises.In(text) || falls.In(text) || larger.In(text) || lesser.In(text)
}
