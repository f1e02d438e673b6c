package printed

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// WholeMean is a mean of whole numbers, with how many of them there are.
type WholeMean struct {
	Span notation.Span
	Mean notation.Number
	// SD is nil unless it follows the mean.
	SD *notation.Number
	// N people each gave Items whole numbers.
	N, Items int
	// Doubt says why there may be more or fewer values than that.
	Doubt string
}

var (
	singleItem   = pattern.MustCompile(`(?i)\b(?:single|one)[ -](?:[\pL\d-]+ ){0,3}?(?:item|question|rating)\b`)
	severalItems = pattern.MustCompile(`(?i)\b(\d{1,2}|` + notation.CountWord + `)[ -](?:[\pL\d-]+ ){0,2}?(?:items?|questions|ratings)\b`)
	wholeNumbers = pattern.MustCompile(`(?i)\bwhole[ -]numbers?\b|\bintegers?\b`)
	ratingScale  = pattern.MustCompile(`(?i)\blikert\b|\b(?:\d{1,2}|` + notation.CountWord + `)-point\b|\bfrom [01] (?:\(.*?\) )?to (?:[3-9]|1[01])\b`)
	notPlainMean = pattern.MustCompile(`(?i)adjusted|weighted|imputed|estimated|marginal|pooled|standardi[sz]ed|analog|slider|half[ -]point|` +
		`across (?:\S+ ){0,2}(?:trials|days|sessions|blocks|raters)|composite|transformed|missing`)
	meanValue = pattern.MustCompile(`(?:\bM ?\pL{0,12} ?= ?|(?i:\b(?:mean|average|averaged)\b)(?: \pL+){0,4}?(?: ?[=:] ?| ))(\d+[.,]\d+)`)
	// ofTheScore is how a mean is introduced when it is that of the ratings themselves, and not of an age or a change.
	ofTheScore = pattern.MustCompile(`^(?:M ?\pL{0,12} ?=|(?i:mean|average|averaged)(?: (?:\pL+ )?(?:ratings?|scores?|responses?|answers?)| of| was|` +
		` value| being)* ?[=:]?) ?$`)
	sdAfterMean = pattern.MustCompile(`^[ ,;(]+SD ?=? ?(\d+[.,]\d+)`)
	withoutUnit = pattern.MustCompile(`^(?:$| ?[,;.()±]| (?:points?|out of|on|and|for|in|with)\b)`)
	// repeated shows that each person may stand for several values, and fewer that some gave none.
	repeated = pattern.MustCompile(`(?i)\b(?:daily|weekly|twice|times|repeated\pL*|every|averaged (?:across|over)|(?:were|then) averaged|raters|` +
		`judges|observers|coders|annotators|assessors|examiners|both|couples|pairs|dyads)\b`)
	fewer     = pattern.MustCompile(`(?i)\b(?:blank|skipped|omitted|excluded|excluding|dropped|declined|except|did not|not applicable|unanswered|valid)\b`)
	people    = pattern.MustCompile(`\b[nN] ?= ?(\d+)|\b(\d+|` + notation.CountWord + `) (?:\pL+ )?(?:\pL{3,}s|people|children|women|men|staff)\b`)
	notPeople = pattern.MustCompile(`(?:items|questions|ratings|points|numbers|days|weeks|months|years|hours|minutes|times|groups|conditions|was|means)$`)
)

func findMeans(plain, previous string) (means []WholeMean) {
	if !strings.Contains(plain, "M") && !strings.Contains(plain, "mean") && !strings.Contains(plain, "verage") || !meanValue.MatchString(plain) {
		return nil
	}
	items, described := itemsPerScore(plain), plain
	if items == 0 && !meanValue.MatchString(previous) {
		items, described = itemsPerScore(previous), previous+" "+plain
	}
	if items == 0 || notPlainMean.MatchString(described) {
		return nil
	}
	for _, match := range meanValue.FindAllStringSubmatchIndex(plain, -1) {
		found := WholeMean{Span: notation.Span{Start: match[0], End: match[1]}, Items: items}
		found.Mean, _ = notation.ParseNumber(plain[match[2]:match[3]], true)
		var nSpan notation.Span
		if found.N, nSpan = sampleSizeOf(plain, found.Span); found.N == 0 || !ofTheScore.MatchString(plain[match[0]:match[2]]) ||
			!withoutUnit.MatchString(plain[match[1]:]) {
			continue
		}
		if after := sdAfterMean.FindStringSubmatch(plain[match[1]:]); after != nil {
			sd, _ := notation.ParseNumber(after[1], true)
			found.SD = &sd
		}
		if nSpan.Start >= found.Span.End {
			found.Span = found.Span.Union(nSpan)
		}
		between := plain[min(found.Span.End, nSpan.End):max(found.Span.Start, min(found.Span.End, nSpan.End))]
		found.Doubt = doubtOfMean(found.N, described, between)
		means = append(means, found)
	}
	return means
}

var (
	// accounted are the numbers that say what the scale is, and those of a mean, its spread and its n.
	accounted = pattern.MustCompile(`(?i)\d+[ -]point|\d+ ?(?:\([^()]*\) ?)?(?:to|-) ?\d+|out of \d+|\b\pL+ ?[=<>] ?-?[\d.,]+|± ?[\d.]+|` +
		`(?:\d+|` + notation.CountWord + `)[ -](?:point|(?:[\pL-]+ ){0,2}?(?:items?|questions|ratings))\b`)
	// formula is the words in which any paper says that it asked for ratings.
	formula = cue.Of(`single|once|item*|question*|rat*|scor*|scale*|likert|point|whole|number*|integer*|averag*|gave|answer*|respon*|measured|
		assessed|asked|ranging|using|participants|group*|condition*`)
)

// doubtOfMean says why a mean may be of other values than it seems. One missing or doubled value undoes the test,
// so the description must say little more than what was rated, on what scale and by how many.
func doubtOfMean(n int, described, sizeToMean string) string {
	const mostOtherWords = 4
	if word := repeated.FindString(described); word != "" {
		return "“" + word + "” suggests that each score is made of several values"
	}
	if word := fewer.FindString(described); word != "" {
		return "“" + word + "” suggests that some gave no value"
	}
	rest := meanValue.ReplaceAllString(accounted.ReplaceAllString(described, ""), "")
	text, numbers, others := cue.Split(rest), 0, 0
	for i, word := range text.Words {
		count, _ := notation.CountAt(text, i)
		numbers += lists.OneIf(count != n && (word.IsNumber() || count > 1))
		others += lists.OneIf(!word.IsNumber() && len(word.Text) > 1 && !study.IsFunctionWord(word.Text) && !formula.IsAt(text, i))
	}
	if numbers > 0 || others > mostOtherWords || strings.Contains(sizeToMean, ";") {
		return "the sentence says more of the ratings or the raters, which may change how many values there are"
	}
	return ""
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
		n, _ = notation.ParseCount(plain[max(match[2], match[4]):max(match[3], match[5])])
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
