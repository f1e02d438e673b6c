package checks

import (
	"math"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

var grimDoc = schemas.CheckDoc{
	ID:    "grim",
	Title: "A mean of whole numbers against its sample size",
	Doc: "The mean of n whole numbers is a multiple of 1/n (the GRIM test). It runs only where the sentence itself, or the one before it, says that the data are " +
		"a single rated item, whole numbers, or a stated number of such items; where it gives the n; and where n is small enough for some means to be impossible. " +
		"Adjusted, weighted and imputed means are left alone.",
}

var (
	singleItem   = pattern.MustCompile(`(?i)\b(?:single|one)[ -](?:[\pL\d-]+ ){0,3}?(?:item|question|rating)\b`)
	severalItems = pattern.MustCompile(`(?i)\b(\d{1,2}|` + notation.CountWord + `)[ -](?:[\pL\d-]+ ){0,2}?(?:items?|questions|ratings)\b`)
	wholeNumbers = pattern.MustCompile(`(?i)\bwhole[ -]numbers?\b|\bintegers?\b`)
	ratingScale  = pattern.MustCompile(`(?i)\blikert\b|\b(?:\d{1,2}|` + notation.CountWord + `)-point\b|\bfrom [01] (?:\(.*?\) )?to (?:[3-9]|1[01])\b`)
	notPlainMean = pattern.MustCompile(`(?i)adjusted|weighted|imputed|estimated|marginal|pooled|standardi[sz]ed|analog|slider|half[ -]point|across (?:\S+ ){0,2}(?:trials|days|sessions|blocks|raters)|composite|transformed|missing`)
	meanValue    = pattern.MustCompile(`(?:\bM ?\pL{0,12} ?= ?|(?i:\b(?:mean|average|averaged)\b)(?: \pL+){0,4}?(?: ?[=:] ?| ))(\d+[.,]\d+)`)
	spreadOrGap  = pattern.MustCompile(`(?i)difference|change|age\b|SD|deviation|error`)
	people       = pattern.MustCompile(`\b[nN] ?= ?(\d+)|\b(\d+) (?:\pL+ )?(?:\pL{3,}s|people|children|women|men|staff)\b`)
	notPeople    = pattern.MustCompile(`(?:items|questions|ratings|points|numbers|days|weeks|months|years|hours|minutes|times|groups|conditions|was|means)$`)
)

func checkGRIM(s *subject) (findings []finding) {
	for _, sentence := range s.sentences {
		plain := sentence.normal.Plain
		if !strings.Contains(plain, "M") && !strings.Contains(plain, "mean") && !strings.Contains(plain, "verage") || !meanValue.MatchString(plain) {
			continue
		}
		items := itemsPerScore(plain)
		if earlier := sentence.previous; items == 0 && !meanValue.MatchString(earlier) && !notPlainMean.MatchString(earlier) {
			items = itemsPerScore(earlier)
		}
		if items == 0 || notPlainMean.MatchString(plain) {
			continue
		}
		for _, match := range meanValue.FindAllStringSubmatchIndex(plain, -1) {
			mean, _ := notation.ParseNumber(plain[match[2]:match[3]], true)
			span := notation.Span{Start: match[0], End: match[1]}
			n, nSpan := sampleSizeOf(plain, span)
			if n == 0 || float64(n*items)*mean.Unit >= 1 || spreadOrGap.MatchString(strings.TrimPrefix(plain[match[0]:match[2]], "average")) {
				continue
			}
			if nSpan.Start >= span.End {
				span = span.Union(nSpan)
			}
			found := sentence.finding(span)
			found.compareMean(mean, n, items)
			findings = append(findings, found)
		}
	}
	return findings
}

// itemsPerScore is how many whole numbers each person's score averages, or zero if the text does not establish it.
func itemsPerScore(text string) int {
	whole, rated := wholeNumbers.MatchString(text), ratingScale.MatchString(text)
	if !whole && !rated {
		return 0
	}
	if singleItem.MatchString(text) {
		return 1
	}
	if match := severalItems.FindStringSubmatch(text); match != nil && !strings.HasPrefix(match[0][len(match[1]):], "-point") {
		items, _ := notation.ParseCount(match[1])
		return items
	}
	if whole && !strings.Contains(text, "items") {
		return 1
	}
	return 0
}

// sampleSizeOf finds the n in the mean's own bracket, or else the only one in the sentence if it has only one mean.
func sampleSizeOf(plain string, mean notation.Span) (n int, span notation.Span) {
	sizes := 0
	for _, match := range people.FindAllStringSubmatchIndex(plain, -1) {
		text := plain[match[0]:match[1]]
		if notPeople.MatchString(text) || match[0] > 0 && strings.IndexByte(".,", plain[match[0]-1]) >= 0 || strings.HasSuffix(plain[:match[0]], "to ") {
			continue
		}
		sizes++
		n, _ = strconv.Atoi(plain[max(match[2], match[4]):max(match[3], match[5])])
		span = notation.Span{Start: match[0], End: match[1]}
		if between := plain[min(span.End, mean.End):max(span.Start, mean.Start)]; match[2] >= 0 && sameBracket.MatchString(between) {
			return n, span
		}
	}
	if sizes != 1 || len(meanValue.FindAllString(plain, 2)) > 1 {
		return 0, span
	}
	return n, span
}

var sameBracket = pattern.MustCompile(`^(?:,? ?\(?(?:SD|SE) ?= ?[\d.,]*\d)?(?:, ?| ?\()$`)

func (f *finding) compareMean(mean notation.Number, n, items int) {
	f.input("mean", mean.String())
	f.input("n", strconv.Itoa(n))
	f.Assumption = "Each person gave one whole number, and none is missing."
	if items > 1 {
		f.input("items", strconv.Itoa(items))
		f.Assumption = "Each score is made of " + strconv.Itoa(items) + " whole numbers, and none is missing."
	}
	values := float64(n * items)
	nearest := math.Round(mean.Value*values) / values
	below, above := math.Floor(mean.Value*values)/values, math.Ceil(mean.Value*values)/values
	f.recomputed(nearest)
	digits := mean.Decimals() + 1
	if mean.Range().Contains(nearest) {
		f.decide(true, "A sum of %.0f over %.0f values gives %s, which rounds to %s.", nearest*values, values, notation.Format(nearest, digits), mean)
		return
	}
	f.decide(false, "No sum of %.0f whole numbers gives a mean of %s: the nearest are %s and %s.", values, mean, notation.Format(below, digits), notation.Format(above, digits))
	if mean.LooseRange().Contains(above) || mean.LooseRange().Contains(below) {
		f.excuse("it would fit if the mean was cut off, or rounded twice")
	}
}
