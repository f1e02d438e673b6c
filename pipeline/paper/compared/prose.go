package compared

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

const (
	starts  = `(?:^|[^\d.,/\pL±-])`
	count   = `(` + notation.Count + `)`
	percent = `(\d+(?:[.,]\d+)?) ?%`
)

// forms are tried in order. The first group of each is the whole figure.
var forms = []struct {
	form       form
	expression *pattern.Pattern
}{
	{countOnly, pattern.MustCompile(starts + `(` + count + `(?: ?/ ?| (?:\pL+ )??(?:out )?of (?:the )?)` + count + `)(?:$|[^\d.,/%:-]|[.,:](?:$|\D))`)},
	{meanAndSpread, pattern.MustCompile(starts + `((` + notation.Signed + `)(?: ?\pL[\pL/]*| ?%)?(?: ?\(?± ?|,? [(\[]?(?:SD|SEM?) ?[=:]? ?)(` +
		notation.Unsigned + `))`)},
	{countAndPercent, pattern.MustCompile(starts + `(` + count + `(?: \pL+){0,2} ?[(\[] ?` + percent + `)`)},
	{percentOnly, pattern.MustCompile(starts + `(` + percent + `)(?:$|[^\d -]| [^cC]| [cC][^Io]| co[^n]| con[^f])`)},
}

var (
	groupSize = pattern.MustCompile(`\b[nN] ?= ?` + count + `|\b(?:the|in|among) ` + count + ` \pL+`)
	isTime    = pattern.MustCompile(`(?:min\pL*|hours|days|weeks|months|years)$`)
	perGroup  = pattern.MustCompile(`^(?: \pL+){0,3} (?:per|each)\b`)
	// ofOneGroup shows that the numbers are one group's at two times or by two methods, or are no plain means and counts.
	ofOneGroup = cue.Of(`before|pre|paired|same|median|medians|adjusted|mcnemar*|surviv*|kaplan|cumulative|trend|interaction|correlat*,
		from ~2 #, compared|relative ~1 baseline, log rank`)
	mayBeOfOne = cue.Of(`baseline|both|from`)
	contrasts  = cue.Of(`vs|versus|v|than|compared|respectively|group|groups|arm|arms|placebo|control|controls`)
)

// claim is a p-value or an effect, or the two together.
type claim struct {
	notation.Span
	report   *printed.Report
	interval *notation.Interval
}

func claimsIn(p *printed.Passage) (claims []claim) {
	for i, v := range p.Intervals {
		if v.Scale != notation.UnknownScale {
			claims = append(claims, claim{Span: v.Span, interval: &p.Intervals[i]})
		}
	}
	for i, report := range p.Reports {
		if report.P == nil || !report.P.IsProbability() {
			continue
		}
		if at := slices.IndexFunc(claims, func(c claim) bool { return c.Overlaps(report.PSpan) }); at >= 0 {
			claims[at].report = &p.Reports[i]
		} else {
			claims = append(claims, claim{Span: report.Terms[0].Union(report.PSpan), report: &p.Reports[i]})
		}
	}
	slices.SortFunc(claims, func(a, b claim) int { return a.Start - b.Start })
	return claims
}

// inProse reads each claim against the figures since the one before it. A sentence's only claim may stand before its figures.
func (r reader) inProse(p *printed.Passage) (found []Comparison) {
	claims, plain := claimsIn(p), p.Normal.Plain
	if len(claims) == 0 || p.Sheet != nil || r.SharesSubjects() {
		return nil
	}
	text, from := cue.Split(plain), 0
	for _, c := range claims {
		from = min(from, c.Start)
		figures, span := figuresIn(p.Normal, plain[from:c.Start], from)
		compared := Comparison{Passage: p, Spread: cmp.Or(SpreadIn(plain), r.usualSpread)}
		if len(figures) < 2 && len(claims) == 1 {
			figures, span = figuresIn(p.Normal, plain[:c.Start]+strings.Repeat(" ", c.End-c.Start)+plain[c.End:], 0)
			compared.doubt("the p is taken to be of the numbers that follow it")
		}
		if len(figures) == 3 && figures[0].form == countOnly && figures[0].n == figures[1].n+figures[2].n {
			figures = figures[1:] // The first is both groups together.
		}
		sizeMeans(figures, plain[from:])
		from, compared.Span = c.End, span.Union(c.Span)
		isSized := !slices.ContainsFunc(figures, func(f figure) bool { return f.n == 0 })
		isOwn := p.Block.SectionType != schemas.SectionDiscussion && contrasts.In(text)
		isPlain := !ofOneGroup.In(cue.Split(plain[:compared.Span.End])) && (!ofOneGroup.In(text) || len(claims) > 1)
		if !isSized && !isOwn || !isPlain || !r.read(&compared, figures) {
			continue
		}
		if len(claims) > 1 || len(figures) > 2 || mayBeOfOne.In(text) {
			compared.doubt("the numbers may not be those that were compared")
		}
		if compared.take(c, len(figures)); compared.P != nil || compared.Effect != nil {
			found = append(found, compared)
		}
	}
	return found
}

func (c *Comparison) take(from claim, groups int) {
	if v := from.interval; v != nil && groups == 2 {
		const nameReach = 40
		c.Effect = effectOf(*v, words.Tail(c.Passage.Normal.Plain[:v.Span.End], v.Span.End-v.Span.Start+nameReach), c.OfCounts())
	}
	// The p of another effect, such as a hazard ratio, is that effect's.
	if report := from.report; report != nil && report.P.Label == "" && (from.interval == nil || c.Effect != nil) && !c.Passage.NamesUnusualTest() {
		if c.P, c.PSpan = report.P, report.PSpan; report.Test != nil || from.interval != nil {
			c.doubt("the p is that of a statistic of its own")
		}
	}
}

// figuresIn reads a text that starts at an offset of its sentence, in the first form that it has.
func figuresIn(sentence notation.Text, text string, offset int) (figures []figure, span notation.Span) {
	for _, f := range forms {
		for at := 0; ; {
			match := f.expression.FindStringSubmatchIndex(text[at:])
			if match == nil {
				break
			}
			group := func(i int) string { return text[at+match[2*i] : at+match[2*i+1]] }
			next := figure{form: f.form}
			switch f.form {
			case meanAndSpread:
				next.mean, _ = notation.ParseNumber(group(2), sentence.DecimalComma)
				next.spread, _ = notation.ParseNumber(group(3), sentence.DecimalComma)
			case percentOnly:
				next.percent, _ = notation.ParseNumber(group(2), true)
			default:
				events, _ := notation.ParseCount(group(2))
				if next.counts = []int{events}; f.form == countOnly {
					next.n, _ = notation.ParseCount(group(3))
				} else {
					next.percent, _ = notation.ParseNumber(group(3), true)
				}
			}
			if len(figures) == 0 {
				span.Start = offset + at + match[2]
			}
			figures, span.End, at = append(figures, next), offset+at+match[3], at+match[3]
		}
		if len(figures) > 0 {
			break
		}
	}
	return figures, span
}

// sizeMeans gives means the sizes in their text, if it has one for each, or one for all.
func sizeMeans(figures []figure, text string) {
	matches := slices.DeleteFunc(groupSize.FindAllStringSubmatchIndex(text, -1), func(at []int) bool { return isTime.MatchString(text[at[0]:at[1]]) })
	if len(matches) == 1 && perGroup.MatchString(text[matches[0][1]:]) {
		matches = slices.Repeat(matches, len(figures))
	}
	sizes := lists.Map(matches, func(at []int) int { n, _ := notation.ParseCount(text[max(at[2], at[4]):max(at[3], at[5])]); return n })
	for i := range figures {
		if len(sizes) == len(figures) && figures[i].form == meanAndSpread {
			figures[i].n = sizes[i]
		}
	}
}
