package observed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/study"
)

// Said is a figure in a sentence. Its span is in the sentence's normal form.
type Said struct {
	Figure
	notation.Span
}

const (
	opens   = `(?:^|[^\d.,/\pL±-])`
	whole   = `(` + notation.Count + `|` + notation.CountWord + `|[nN]one|[nN]o)`
	base    = `(` + notation.Count + `|` + notation.CountWord + `)\b`
	share   = `(\d+(?:[.,]\d+)?) ?%`
	value   = `(` + notation.Signed + `)(?: ?%| ?\pL[\pL/\d]*)?`
	outOf   = `(?: ?/ ?| (?:\pL+ )??(?:out )?of (?:the )?)`
	subject = `(?:patient|participant|subject|case|death|wom[ae]n|m[ae]n|child|children|infant|person|people|event)s?\b`
)

// wordings are tried in order. Each letter of parts says what a group holds: a count, its base, a percentage, a mean, a spread or bounds.
var wordings = []struct {
	parts      string
	expression *pattern.Pattern
}{
	{"pcn", pattern.MustCompile(opens + `(` + share + `(?: \pL+){0,3} ?[(\[,] ?(?:n ?= ?)?` + whole + outOf + base + `)`)},
	{"cpn", pattern.MustCompile(opens + `(` + whole + `(?: \pL+)? ?[(\[]` + share + `[)\]]` + outOf + base + `)`)},
	{"cnp", pattern.MustCompile(opens + `(` + whole + outOf + base + `(?:(?: \pL+){0,2},? ?[(\[]?` + share + `)?)`)},
	{"ms", pattern.MustCompile(opens + `(` + value + `(?: ?[(\[]?± ?|[,;]? ?[(\[]?(?:SD|SEM?|standard (?:deviation|` +
		`error))[ ,=:±]*)(` + notation.Unsigned + `))`)},
	{"mb", pattern.MustCompile(opens + `(` + value + `,? ?[(\[]? ?(?:95 ?% ?(?:CI|confidence interval)|CI ?95 ?%)[ ,:=]*(` + notation.Signed + `(?: to |` +
		`, | ?- ?)` + notation.Signed + `))`)},
	{"cp", pattern.MustCompile(opens + `(` + whole + `(?: \pL+){0,2} ?[(\[] ?` + share + `)`)},
	{"pc", pattern.MustCompile(opens + `(` + share + ` ?[(\[](?:n ?= ?)?(\d+)[)\]])`)},
	{"ms", pattern.MustCompile(opens + `(` + value + ` ?\((` + notation.Unsigned + `)\))`)},
	{"p", pattern.MustCompile(opens + `(` + share + `)`)},
	{"c", pattern.MustCompile(opens + `(` + whole + ` (?:` + subject + `|in the\b))`)},
}

var (
	level       = pattern.MustCompile(`9\d ?% ?(?:CI|confidence)`)
	sizeNextTo  = pattern.MustCompile(`^[^\d]{0,12}\b[nN] ?= ?(\d+)`)
	ofAmounts   = cue.Of(`by ~1 #, change|changes, reduction|increase|decrease|improvement|loss|gain of|was ~1 #, from baseline`)
	notOfGroups = cue.Of(`kaplan|actuarial, cumulative incidence|probability, estimated ~2 rate|rates|probability`)
)

// InSentence lists a sentence's figures from left to right. Effects and their intervals are not among them.
func InSentence(s *study.Sentence, normal notation.Text) (all []Said) {
	text := []byte(normal.Plain)
	blank := func(span notation.Span) { copy(text[span.Start:span.End], strings.Repeat("|", span.End-span.Start)) }
	for _, v := range normal.Intervals(normal.Terms()) {
		if v.Scale != notation.UnknownScale {
			blank(v.Span)
		}
	}
	place, said := Place{s.Passage().Sentence, s.Location()}, formIn(normal.Plain)
	for _, wording := range wordings {
		for _, at := range wording.expression.FindAllStringSubmatchIndex(string(text), -1) {
			next := Said{Figure{In: place, SpreadIn: place, SizeIn: place, Spread: compared.SpreadIn(normal.Plain)}, notation.Span{Start: at[2], End: at[3]}}
			for i, part := range wording.parts {
				if from := at[4+2*i]; from >= 0 {
					next.take(part, normal.Plain[from:at[5+2*i]], normal.DecimalComma)
				}
			}
			printed := normal.Plain[next.Start:min(next.End+len(" confidence"), len(text))]
			if blank(next.Span); next.settle(wording.parts, printed, said, s) {
				if match := sizeNextTo.FindStringSubmatch(normal.Plain[next.End:]); match != nil && next.N == 0 && next.Form == Mean {
					next.take('n', match[1], false)
				}
				all = append(all, next)
			}
		}
	}
	slices.SortFunc(all, func(a, b Said) int { return a.Start - b.Start })
	return all
}

func (f *Figure) take(part rune, printed string, decimalComma bool) {
	number, _ := notation.ParseNumber(printed, decimalComma || part == 'p')
	count, _ := notation.ParseCount(printed)
	switch part {
	case 'c':
		f.Form, f.Value = Count, notation.Whole(count)
	case 'n':
		f.N, f.OwnN = count, true
	case 'm':
		f.Form, f.Value = Mean, number
	case 'b':
		f.Interval = intervalIn(f.Value.Text+" ("+printed+")", decimalComma)
	default:
		f.Beside = &number
	}
}

// settle gives the figure the form that its sentence names, and reports whether it is one of a group.
func (f *Figure) settle(parts, printed string, said Form, s *study.Sentence) bool {
	switch {
	case parts == "p" || parts == "mb" && said != Mean && strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(printed, f.Value.Text)), "%"):
		if parts == "p" {
			f.Value = *f.Beside
		}
		f.Form, f.Beside, f.Interval = Percent, nil, nil
		return (parts != "p" || !level.MatchString(printed)) && !notOfGroups.In(s.Text) && said != Mean && said != Median && !ofAmounts.In(s.Text)
	case parts == "c" && strings.Contains(printed, " per "):
		return false
	case f.Form == Mean && said == Median:
		f.Form = Median
	case f.Form == Mean && parts == "ms" && said != Mean && !strings.ContainsAny(printed, "±S") && f.Value.IsWhole():
		f.Form = CountOrMean
	}
	return f.Form != Count || f.N == 0 || int(f.Value.Value) <= f.N
}
