package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

const (
	countGroup   = `(` + notation.Count + `|\b` + notation.CountWord + `)`
	outOf        = `(?: ?/ ?| (?:\pL+ )??(?:out of|of|de|dos|das|von|sur) (?:the |these |all |our |a total of )?)`
	percentGroup = `(\d+(?:[.,]\d+)?|\.\d+) ?(?:%|percent\b|per cent\b)`
	someWords    = `((?: [\pL][\pL'-]*){0,6}?)`
)

var (
	countPattern = pattern.MustCompile(notation.Count)
	// fractionForms name their groups by position: count, base, percentage, and the words in between.
	fractionForms = []struct {
		expression                  *pattern.Pattern
		count, base, percent, words int
		// closed is what must follow for the form to be firm.
		closed *pattern.Pattern
	}{
		{
			expression: pattern.MustCompile(percentGroup + someWords + ` ?[(\[,;] ?(?:[nN] ?= ?)?` + countGroup + outOf + countGroup),
			count:      3, base: 4, percent: 1, words: 2, closed: pattern.MustCompile(`^(?: \pL+){0,2} ?[)\];]`),
		},
		{
			expression: pattern.MustCompile(countGroup + outOf + countGroup + someWords + `(?: ?[(\[=,;]|\)? ?[(\[]) ?` + percentGroup),
			count:      1, base: 2, percent: 4, words: 3, closed: pattern.MustCompile(`^ ?(?:[)\];]|(?:vs\.?|versus) \d+ ?/|,|(?:and|or) \d+ ?/|\.?$)`),
		},
		{
			expression: pattern.MustCompile(countGroup + someWords + ` ?[(\[]` + percentGroup + `[)\]] (?:out )?of (?:the |these |all |our )?` + countGroup),
			count:      1, base: 4, percent: 3, words: 2, closed: pattern.MustCompile(`^(?: \pL|[.,;])`),
		},
	}
	baseFirst     = pattern.MustCompile(`\b(?:[Oo]f|[Oo]ut of|[Aa]mong|[Aa]mongst) (?:the |these |all |a total of )?(` + notation.Count + `) \pL`)
	partOfEarlier = pattern.MustCompile(`\b(?:[Oo]f|[Aa]mong) (?:whom|which|these|those|them|the)\b|\bincluding\b`)
	countedShare  = pattern.MustCompile(countGroup + `(?: \pL+){0,2} ?[(\[]` + percentGroup + `[)\]]`)
	// notPlainNouns are words that do more than name what was counted.
	notPlainNouns = pattern.MustCompile(`\b(?:than|but|and|or|vs|versus|to|by|at|that|which|rates?|levels?|increased?|decreased?|reduction|reduced|high(?:er)?|low(?:er)?|more|less|mean|median|CI|studies|trials|arms|groups|sites|split|mix\w*|blend|ratio|vision|acuity|mm ?Hg|rule|dose|dilution|schedule)\b`)
	// notAFraction precedes readings and recipes that are written with a slash.
	notAFraction = pattern.MustCompile(`(?i)(?:pressure|\bBP|vision|acuity|snellen|ratio|score|grade|stage|type|phase|genotype|days?|weeks?|aged?|class|level|version|size|dilut\w*|mix\w*|v/v|\pL/\pL+\)?)[\pL ,:=(]{0,24}$|[\d./:-]$`)
	notAShare    = pattern.MustCompile(`(?i)(?:\bby|difference(?: of)?|increase of|reduction of|\d ?%? (?:to|and|vs\.?|versus)|[-<>≤≥±~]|\d[.,]) ?$`)
	partOfNumber = pattern.MustCompile(`^(?:[.,/:-]\d|\d| ?%)`)
	countedNoun  = pattern.MustCompile(`^(?: \pL+){1,2}\b`)
	tensBefore   = pattern.MustCompile(`(?i)(?:ty[ -]|hundred (?:and )?)$`)
)

func (s *sentence) findFractions() (fractions []fraction) {
	plain := s.normal.Plain
	if !strings.Contains(plain, "%") && !strings.Contains(plain, "cent") {
		return nil
	}
	add := func(next fraction, ok bool) {
		clash := slices.IndexFunc(fractions, func(other fraction) bool { return other.span.Overlaps(next.span) })
		switch {
		case !ok:
		case clash < 0:
			fractions = append(fractions, next)
		case next.fits() && !fractions[clash].fits() && !next.assumedBase:
			fractions[clash] = next // In a list, a percentage stands between two fractions.
		case next.firm && !fractions[clash].firm && !fractions[clash].fits() && !next.assumedBase:
			fractions[clash] = next
		}
	}
	for _, form := range fractionForms {
		for _, match := range form.expression.FindAllStringSubmatchIndex(plain, -1) {
			group := func(i int) string { return plain[match[2*i]:match[2*i+1]] }
			next, ok := s.fraction(notation.Span{Start: match[0], End: match[1]}, group(form.count), group(form.base), group(form.percent))
			beforeCount := plain[:match[2*form.count]]
			mayBeFraction := !strings.Contains(group(0), "/") || !notAFraction.MatchString(words.Tail(beforeCount, 40))
			mayBeShare := form.percent != 1 || !notAShare.MatchString(words.Tail(plain[:match[0]], 24))
			next.firm = form.closed.MatchString(plain[match[1]:]) && !notPlainNouns.MatchString(group(form.words)) && strings.Count(group(form.words), " ") <= 4 &&
				mayBeFraction && mayBeShare
			if notation.OpenBrackets(group(0)) > 0 {
				next.span.End += len(countedNoun.FindString(plain[match[1]:]))
			}
			add(next, ok && !partOfNumber.MatchString(plain[match[2*form.base+1]:]) && !tensBefore.MatchString(words.Tail(beforeCount, 16)))
		}
	}
	for _, next := range s.sharesOfEarlierBase() {
		add(next, true)
	}
	return fractions
}

// sharesOfEarlierBase reads "Of the 140 applicants, 49 (35%) were admitted".
func (s *sentence) sharesOfEarlierBase() (fractions []fraction) {
	plain := s.normal.Plain
	base := baseFirst.FindStringSubmatchIndex(plain)
	if base == nil {
		return nil
	}
	rest, fitting := plain[base[3]:], 0
	for i, match := range countedShare.FindAllStringSubmatchIndex(rest, -1) {
		next, ok := s.fraction(notation.Span{Start: base[3] + match[0], End: base[3] + match[1]}, rest[match[2]:match[3]], plain[base[2]:base[3]], rest[match[4]:match[5]])
		if !ok || tensBefore.MatchString(words.Tail(rest[:match[0]], 16)) {
			continue
		}
		next.assumedBase, next.firm = true, i == 0 && !strings.ContainsAny(rest[:match[0]], "0123456789")
		if fractions = append(fractions, next); next.fits() {
			fitting++
		}
	}
	// A later count is often a share of an earlier one, unless it is the only one in a list that does not fit.
	for i := range fractions {
		fractions[i].firm = fractions[i].firm || fitting > 0 && fitting == len(fractions)-1 && !partOfEarlier.MatchString(rest)
	}
	return fractions
}

func (s *sentence) fraction(span notation.Span, count, base, percent string) (fraction, bool) {
	v := fraction{span: span}
	var countOK, baseOK, percentOK bool
	v.count, countOK = notation.ParseCount(count)
	v.base, baseOK = notation.ParseCount(base)
	v.percent, percentOK = notation.ParseNumber(percent, true)
	// "In 2019 12 of 40" starts with a year, not with a group of thousands.
	if _, last, grouped := strings.Cut(count, " "); grouped && v.count > v.base {
		v.count, countOK = notation.ParseCount(last)
	}
	return v, countOK && baseOK && percentOK && v.base > 0 && v.count <= v.base
}
