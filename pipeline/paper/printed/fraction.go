package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

// Fraction is a count, its base and its percentage.
type Fraction struct {
	Span        notation.Span
	Count, Base int
	Percent     notation.Number
	// Firm is set when the wording says that the three belong together. Otherwise only their agreement would show it.
	Firm bool
	// NeedsBase is set when that holds only if the paper shows the base to be one elsewhere: "HPV 16/18 (61%)" reads like "PCI 16/48 (33%)".
	NeedsBase bool
	// MayBeLabel is set for any two small numbers with a slash, and for what may be a dilution.
	MayBeLabel bool
	// Bare is set when neither a bracket, a preposition nor a noun shows two numbers with a slash to be a count.
	Bare bool
	// Distant is set when so many words part the percentage from the fraction that it may be of something that they name.
	Distant bool
	// Earlier is nil unless the base comes from earlier in the sentence.
	Earlier *EarlierBase
}

// Fits reports whether the percentage is the count's share of the base, rounded either way.
func (f Fraction) Fits() bool { return f.Percent.IsShareOf(f.Count, f.Base) }

const (
	countGroup   = `(` + notation.Count + `|\b` + notation.CountWord + `)`
	outOf        = `(?: ?/ ?| (?:\pL+ )??(?:out of|of|de|dos|das|von|sur) (?:the |these |all |our |a total of )?)`
	percentGroup = `(\d+(?:[.,]\d+)?|\.\d+|\b` + notation.CountWord + `) ?(?:%|percent\b|per cent\b)`
	someWords    = `((?: [\pL][\pL'-]*){0,6}?)`
)

var (
	// fractionForms name their groups by position: count, base, percentage, and the words in between.
	fractionForms = []struct {
		expression                  *pattern.Pattern
		count, base, percent, words int
		// closed is what must follow for the form to be firm.
		closed *pattern.Pattern
	}{
		{
			expression: pattern.MustCompile(percentGroup + someWords + ` ?[(\[,;] ?(?:[nN] ?= ?)?` + countGroup + outOf + countGroup),
			count:      3, base: 4, percent: 1, words: 2, closed: pattern.MustCompile(`^(?: \pL[\pL-]*){0,4} ?[)\];]`),
		},
		{
			expression: pattern.MustCompile(countGroup + outOf + countGroup + someWords + `(?: ?[(\[=,;]|\)? ?[(\[]) ?` + percentGroup),
			count:      1, base: 2, percent: 4, words: 3, closed: pattern.MustCompile(`^ ?(?:[)\];]|(?:vs\.?|versus) \d+ ?/|,|in \pL|` +
				`(?:and|or) \d+ ?/|\.?$)`),
		},
		{
			expression: pattern.MustCompile(countGroup + someWords + ` ?[(\[]` + percentGroup + `[)\]] (?:out )?of (?:the |these |all |our )?` + countGroup),
			count:      1, base: 4, percent: 3, words: 2, closed: pattern.MustCompile(`^(?: \pL|[.,;])`),
		},
	}
	// notPlainNouns are words that do more than name what was counted.
	notPlainNouns = pattern.MustCompile(`\b(?:than|but|and|or|vs|versus|to|by|at|that|which|rates?|levels?|increased?|decreased?|reduction|reduced|` +
		`high(?:er)?|low(?:er)?|more|less|mean|median|CI|studies|trials|arms|groups|split|mix\w*|blend|ratio|vision|acuity|mm ?Hg|rule|dose|dilution|` +
		`schedule)\b`)
	// notAFraction precedes readings and recipes that are written with a slash.
	notAFraction = pattern.MustCompile(`(?i)(?:pressure|\bBP|vision|acuity|snellen|ratio|score|grade|stage|type|phase|genotype|days?|weeks?|aged?|` +
		`class|level|version|size|dilut\w*|mix\w*|v/v|\pL/\pL+\)?)[\pL ,:=(]{0,24}$|[\d./:-]$`)
	notAShare    = pattern.MustCompile(`(?i)(?:\bby|difference(?: of)?|increase of|reduction of|\d ?%? (?:to|and|vs\.?|versus)|[-<>≤≥±~]|\d[.,]) ?$`)
	partOfNumber = pattern.MustCompile(`^(?:[.,/:-]\d|\d| ?%)`)
	countedNoun  = pattern.MustCompile(`^(?: \pL+){1,2}\b`)
	tensBefore   = pattern.MustCompile(`(?i)(?:ty[ -]|hundred (?:and )?)$`)
)

func findFractions(text notation.Text) (fractions []Fraction) {
	if !strings.Contains(text.Plain, "%") && !strings.Contains(text.Plain, "cent") {
		return nil
	}
	for _, next := range slices.Concat(printedFractions(text.Plain), sharesOfSample(text.Plain), sharesOfEarlierBase(text.Plain)) {
		switch clash := slices.IndexFunc(fractions, func(other Fraction) bool { return other.Span.Overlaps(next.Span) }); {
		case clash < 0:
			fractions = append(fractions, next)
		case next.Earlier == nil && !fractions[clash].Fits() && (next.Fits() || next.Firm && !fractions[clash].Firm):
			fractions[clash] = next // In a list, a percentage stands between two fractions.
		}
	}
	return fractions
}

func printedFractions(plain string) (fractions []Fraction) {
	const mostNouns = 2
	for _, form := range fractionForms {
		for _, match := range form.expression.FindAllStringSubmatchIndex(plain, -1) {
			group := pattern.Groups(plain, match)
			next, ok := newFraction(notation.Span{Start: match[0], End: match[1]}, group[form.count], group[form.base], group[form.percent])
			beforeCount, afterBase := words.Tail(plain[:match[2*form.count]], 40), plain[match[2*form.base+1]:]
			if !ok || partOfNumber.MatchString(afterBase) || tensBefore.MatchString(beforeCount) || endsNameOrNumber.MatchString(beforeCount) {
				continue
			}
			if allBut.MatchString(beforeCount) {
				continue
			}
			mayBeShare := form.percent != 1 || !notAShare.MatchString(words.Tail(plain[:match[0]], 24)) ||
				strings.HasSuffix(plain[:match[0]], "by ") && strings.HasPrefix(plain[match[1]:], ") of ")
			next.Firm = form.closed.MatchString(plain[match[1]:]) && !notPlainNouns.MatchString(group[form.words]) && mayBeShare
			next.Distant = strings.Count(strings.TrimPrefix(group[form.words], " of the"), " ") > mostNouns
			if strings.Contains(plain[match[2*form.count]:match[2*form.base]], "/") {
				next.Firm = next.Firm && !notAFraction.MatchString(beforeCount)
				next.NeedsBase, next.MayBeLabel = !slashMeansOf(next, beforeCount, afterBase), next.Base < largestLabel || next.Count == 1
				next.Bare = !opensAside.MatchString(beforeCount) && !leadsToCount.MatchString(beforeCount) && !pluralAfter.MatchString(afterBase)
			}
			if notation.OpenBrackets(group[0]) > 0 && form.percent == 1 {
				next.Span.End += len(countedNoun.FindString(plain[match[1]:]))
			}
			fractions = append(fractions, next)
		}
	}
	return fractions
}

var (
	// endsNameOrNumber is what comes before the 1 of "BRCA1/2" and the 250 of "1.250".
	endsNameOrNumber = pattern.MustCompile(`(?:\p{Lu}|\d\.)$`)
	allBut           = pattern.MustCompile(`(?i)\b(?:all but|except(?: for| in)?) $`)
	opensAside       = pattern.MustCompile(`(?:[(\[;]|\b[nN](?:/N)? ?=) ?$`)
	leadsToCount     = pattern.MustCompile(`(?i)(?:^|\b(?:in|of|by|for|from|with|among|but|only|than|vs\.?|versus|to|all|overall,?) )$`)
	// namesThings may lead to a list of labels as well as to a count: "the commonest were 16/26".
	namesThings     = pattern.MustCompile(`\b(?:were|are|was|is|included) $`)
	nameBeforeCount = pattern.MustCompile(`\p{Lu}[\pL\d-]* $`)
	pluralAfter     = pattern.MustCompile(`^ (?:\pL+ )?(?:\p{Ll}{3,}s|people|children|women|men|mice|teeth)\b`)
)

// largestLabel is above the numbers of teeth, strains and school years.
const largestLabel = 60

// slashMeansOf reports whether the words show two numbers with a slash to be a count and its base.
// Grades, levels, seasons and splits are written the same way, after their name, and as neighbours or as parts of a hundred.
func slashMeansOf(f Fraction, before, after string) bool {
	const highestGrade, longestMonth = 10, 31
	likeLabel := f.Base <= highestGrade || f.Count == 1 || f.Base-f.Count == 1 || f.Base+f.Count == 100
	switch {
	case opensAside.MatchString(before):
		return true
	case leadsToCount.MatchString(before):
		return !likeLabel || pluralAfter.MatchString(after)
	}
	if pluralAfter.MatchString(after) {
		return !nameBeforeCount.MatchString(before) && f.Base > highestGrade
	}
	return !likeLabel && f.Base > longestMonth && !nameBeforeCount.MatchString(before) && (f.Base >= largestLabel || !namesThings.MatchString(before))
}

func newFraction(span notation.Span, count, base, percent string) (Fraction, bool) {
	v := Fraction{Span: span}
	var countOK, baseOK, percentOK bool
	v.Count, countOK = notation.ParseCount(count)
	v.Base, baseOK = notation.ParseCount(base)
	v.Percent, percentOK = notation.ParseNumber(percent, true)
	if spelt, isSpelt := notation.ParseCount(percent); !percentOK && isSpelt {
		v.Percent, percentOK = notation.Number{Value: float64(spelt), Unit: 1, Text: percent}, true
	}
	// "At week 12 140 of 400" starts with a time, not with a group of thousands.
	if _, last, grouped := strings.Cut(count, " "); grouped && v.Count > v.Base {
		v.Count, countOK = notation.ParseCount(last)
	}
	return v, countOK && baseOK && percentOK && v.Base > 0 && v.Count <= v.Base
}

var countOverBase = pattern.MustCompile(`(?:^|[^\d.,/-])((` + notation.Count + `) (?:out )?of (?:the )?(` + notation.Count +
	`)(?: \pL[\pL-]*){0,3} \((\d+(?:\.\d+)?) ?%\))`)

// Overfull lists the counts that are said to be a part of a smaller base. One of more than 100% is of a target, and is left out.
func (p *Passage) Overfull() (found []Fraction) {
	const firstYear, lastYear = 1900, 2100
	plain := p.Normal.Plain
	if p.Normal.DecimalComma {
		return nil
	}
	for _, match := range countOverBase.FindAllStringSubmatchIndex(plain, -1) {
		count, _ := notation.ParseCount(plain[match[4]:match[5]])
		v, _ := newFraction(notation.Span{Start: match[2], End: match[3]}, plain[match[4]:match[5]], plain[match[6]:match[7]], plain[match[8]:match[9]])
		isRead := slices.ContainsFunc(p.Fractions, func(f Fraction) bool { return f.Span.Overlaps(v.Span) })
		if count > v.Base && (count < firstYear || count > lastYear) && v.Percent.Value <= 100 && !isRead && !namesNumber.MatchString(plain[:match[2]]) {
			found = append(found, v)
		}
	}
	return found
}

var namesNumber = pattern.MustCompile(`(?i)\b(?:day|week|month|year|cycle|page|item|position|codon)s? $`)
