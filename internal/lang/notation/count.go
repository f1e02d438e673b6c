package notation

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
)

// CountWord is a number below a hundred that is spelt out.
const CountWord = `(?i:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine)\b)?|` + countWords + `)`

const countWords = "none|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|" +
	"eighteen|nineteen|twenty"

// Each word stands at the index that it names, in ones or in tens.
var (
	ones = strings.Split(countWords, "|")
	tens = strings.Fields("none ten twenty thirty forty fifty sixty seventy eighty ninety")
)

var groupMarks = strings.NewReplacer(",", "", " ", "")

// ParseCount reads a match of [Count] or [CountWord].
func ParseCount(text string) (int, bool) {
	if text != "" && !isDigit(text[0]) {
		words := cue.Split(text)
		if len(words.Words) == 0 || words.Words[0].IsNumber() {
			return 0, false
		}
		count, end := CountAt(words, 0)
		return count, end == len(words.Words) || strings.EqualFold(text, ones[0])
	}
	count, err := strconv.ParseInt(groupMarks.Replace(text), 10, 32)
	return int(count), err == nil
}

// CountAt reads "1,240", "1 240" or "one hundred and twenty-six" at a word, and returns the index after it. Anything else counts as zero.
func CountAt(text cue.Text, at int) (count, end int) {
	if text.Words[at].IsNumber() {
		end = at + 1
		for len(text.At(end)) == 3 && text.Words[end].IsNumber() && text.Gap(end) == " " {
			end++
		}
		count, _ = ParseCount(text.Printed(cue.Match{From: at, To: end}))
		return count, end
	}
	for end = at; ; end++ {
		word := text.At(end)
		switch one, ten := slices.Index(ones, word), slices.Index(tens, word); {
		case ten > 0 && count%100 == 0:
			count += 10 * ten
		case one > 0 && count%10 == 0:
			count += one
		case word == "hundred" && count < 10:
			count = 100 * max(count, 1)
		case word != "and" || text.At(end-1) != "hundred":
			return count, end
		}
	}
}

var groupSize = pattern.MustCompile(`(?:\b[nN]o?\.?|[a-z]\b?[nN]) ?[=:] ?([1-9]\d{0,2}(?:(?:\.\d{3})+\b|, \d{3}(?:$|[ )]$|\)))|` + Count + `)`)

// SizesIn lists each "n = 40" of a text in normal form.
func SizesIn(plain string) (sizes []int) {
	if !strings.ContainsAny(plain, "=:") {
		return nil
	}
	for _, match := range groupSize.FindAllStringSubmatch(plain, -1) {
		if size, ok := ParseCount(strings.ReplaceAll(strings.TrimRight(match[1], ")"), ".", "")); ok && size > 0 {
			sizes = append(sizes, size)
		}
	}
	return sizes
}
