package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/printed"
)

var (
	centreWord = pattern.MustCompile(`(?i:\b(?:mean|median|average|averaged|mdn)\b)|\bM(?:age)? ?=`)
	anyNumber  = pattern.MustCompile(`(?:^|[ (\[=:£€])(` + notation.Signed + `)`)
	// Each of these reads on from where the last stopped.
	unitAfter   = pattern.MustCompile(`^(?: ?%| ?\pL[\pL/]*\d?(?: old)?)`)
	spreadAfter = pattern.MustCompile(`(?i)^(?: ?\(?± ?|[ ,;(\[]+(?:with an? |and an? )?(` + sdWords + `)(?:age)?[ ,:=±]*(?:of |` +
		`was )?)(` + notation.Unsigned + `)`)
	bareSpread = pattern.MustCompile(`^ ?[(\[](` + notation.Unsigned + `)[)\]]`)
	endsAfter  = pattern.MustCompile(`(?i)^[)\]]?(?: ?[,;(\[] ?|,? (?:with|and) (?:an? )?)(?:(` + quartileWords + `)|(?:age )?` + rangeWords + `|ranging)` +
		`(?: ?[(\[]IQR[)\]])?[ ,:=]*(?:of |from |was )?[(\[]?` + endsGroup)
	bareEnds  = pattern.MustCompile(`^ ?[(\[]` + endsGroup + ` ?%?(?: \pL+)?[)\]]`)
	sizeAfter = pattern.MustCompile(`^[)\]]?[ ,;(]+[nN] ?= ?(\d+)\b`)
	// endsBefore is "ranged from 18 to 65 years, with a", up to the word for the centre.
	endsBefore = pattern.MustCompile(`(?i)\b(?:rang(?:ed|ing|es?)|aged|varied)[ :=]+(?:in \pL+ )?(?:from |between |was |of )?(` + notation.Signed +
		`) ?%? ?(?:-|to|and) ?(` + notation.Signed + `)( ?%| ?\pL[\pL/]*)?(?: old| of age)?(?: ?[(,;] ?|,? (?:with|and) (?:an? |the )?)$`)
	// bareCentre is all that may stand between the word and its number for a range before it to be of the same thing.
	bareCentre = pattern.MustCompile(`(?i)^(?: (?:value|score|of|was|being))*[ ,:=]*$`)
	ageCentre  = pattern.MustCompile(`(?i)^(?: age)?(?: of| was)?[ ,:=]*$`)
	namesAge   = pattern.MustCompile(`(?i)\bage[ds]?\b`)
	// leadsToValue stands just before a number that is a value, and no time, dose or count.
	leadsToValue = pattern.MustCompile(`(?i)(?:^|[=:,(\])]|\b(?:was|were|of|is|and|vs\.?|versus|to|from|with|age|score|rating))[ £€]*$`)
	otherTerm    = pattern.MustCompile(`(?:\b[pPtFrnNzZdU]|SD|SEM?|\d\)?|alpha|[αβ]) ?= ?$`)
	linkWord     = pattern.MustCompile(`^(?:with|and|in|on|for|out|at|vs|versus|to|among|SD|range|IQR)$`)
)

func inProse(p *printed.Passage) (all []Summary) {
	plain := p.Normal.Plain
	words := centreWord.FindAllStringIndex(plain, -1)
	for i, word := range words {
		end := len(plain)
		if i+1 < len(words) {
			end = words[i+1][0]
		}
		clause := clauseReader{p, notation.Span{Start: word[0], End: word[1]}, end}
		all = append(all, clause.read()...)
	}
	return all
}

// clauseReader reads from one word for a centre up to the next.
type clauseReader struct {
	*printed.Passage
	word notation.Span
	end  int
}

func (c clauseReader) read() (all []Summary) {
	plain, from := c.Normal.Plain, c.word.End
	var passed []notation.Number
	var declared legend
	for _, match := range anyNumber.FindAllStringSubmatchIndex(plain[c.word.End:c.end], -1) {
		start, end := c.word.End+match[2], c.word.End+match[3]
		if start < from {
			continue
		}
		if all == nil {
			declared = readLegend(plain[c.word.Start:start])
		}
		centre, _ := notation.ParseNumber(plain[start:end], c.Normal.DecimalComma)
		found := Summary{Passage: c.Passage, Span: notation.Span{Start: start, End: end}, Name: plain[c.word.Start:start], Setting: plain[:c.word.Start]}
		if found.Mean = &centre; namesMedian.MatchString(plain[c.word.Start:c.word.End]) {
			found.Mean, found.Median = nil, &centre
		}
		unit := readOn(&found, declared)
		isFirst := all == nil && passed == nil && leadsToValue.MatchString(plain[c.word.End:start]) && !otherTerm.MatchString(plain[c.word.End:start])
		if isFirst && found.Range == nil {
			c.readBack(&found, unit)
		}
		if isFirst && unit == "" && found.Range == nil && (namesScore.MatchString(found.Name) || bareCentre.MatchString(plain[c.word.End:start])) {
			found.Scale = scaleInProse(plain, centre.Value, found.Span)
		}
		if !isFirst && found.Spread == nil && found.Range == nil && found.Quartiles == nil {
			passed = append(passed, centre)
			continue
		}
		if !isFirst {
			c.weighRivals(&found, passed, all)
		}
		all, from = append(all, found), found.Span.End
	}
	return all
}

// weighRivals drops a range that may be of an earlier number: "a median of 12 months in 40 patients (range 2-20)".
func (c clauseReader) weighRivals(found *Summary, passed []notation.Number, earlier []Summary) {
	for _, other := range earlier {
		if other.Range == nil && other.Quartiles == nil {
			passed = append(passed, *other.Value())
		}
	}
	for _, ends := range []**Bounds{&found.Range, &found.Quartiles} {
		if *ends != nil && slices.ContainsFunc(passed, func(n notation.Number) bool { return (*ends).Allows.Contains(math.Abs(n.Value)) }) {
			*ends = nil
		}
	}
	if earlier != nil {
		// It may be of something else than the first.
		found.Name, found.Setting = c.Normal.Plain[earlier[len(earlier)-1].Span.End:found.Span.Start], found.Setting+found.Name
	}
}

// readBack takes a range that leads up to the centre.
func (c clauseReader) readBack(found *Summary, unit string) {
	before, between := c.Normal.Plain[:c.word.Start], c.Normal.Plain[c.word.End:found.Span.Start]
	isAge := namesAge.MatchString(found.Name) || strings.HasPrefix(found.Name, "Mage")
	if isAge && (!ageCentre.MatchString(between) || !namesAge.MatchString(before)) || !isAge && !bareCentre.MatchString(between) {
		return
	}
	at := endsBefore.FindStringSubmatchIndex(before)
	if at == nil || at[6] >= 0 && unit != "" && unitOf(before[at[6]:at[7]]) != unit {
		return
	}
	found.Range = boundsOf(notation.ParseBounds(before[at[2]:at[3]]+" to "+before[at[4]:at[5]], c.Normal.DecimalComma)...)
	isOther := strings.Contains(before[at[5]:], " and ") && !isAge && strings.Contains(between, "score")
	if found.Span.Start = at[2]; ofItems.MatchString(before) || isOther {
		found.Range = nil
	}
}

// Value is the mean, the median or whatever else stands first.
func (s Summary) Value() *notation.Number { return cmp.Or(s.Mean, s.Median, s.Centre) }
