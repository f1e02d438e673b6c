package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/schemas"
)

// Lengths in characters, past which text is cut where it only stands for something else.
const (
	maxTitleLength   = 200
	maxPreviewLength = 90
)

const notAvailable = "n/a"

// words spells out a snake_case name.
func words[S ~string](name S) string { return spelling.Replace(string(name)) }

var spelling = strings.NewReplacer("non_", "non-", "self_", "self-", "p_value", "p-value", "meta_", "meta-", "cross_", "cross-", "n_group_", "n-group ", "_", " ")

// label spells out a snake_case name, with a capital.
func label[S ~string](name S) string { return capitalised(words(name)) }

// capitalised leaves alone any letter but a Latin one, since β is not Β.
func capitalised(text string) string {
	if text == "" || text[0] >= utf8.RuneSelf {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// tile is a large figure above its name.
type tile struct {
	Figure     int
	Name, Href string
}

// tileOf names a count by a noun whose plural ends in s, and the words after it.
func tileOf(n int, noun, rest string) tile {
	_, name, _ := strings.Cut(count(n, noun), " ")
	return tile{Figure: n, Name: name + rest}
}

func (t tile) to(href string) tile {
	t.Href = href
	return t
}

// count puts a number before a noun whose plural ends in s.
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return strings.TrimSpace(string([]rune(text)[:limit-1])) + "…"
}

// joinKnown joins the parts that are not empty.
func joinKnown(separator string, parts ...string) string {
	var known []string
	for _, part := range parts {
		if part != "" {
			known = append(known, part)
		}
	}
	return strings.Join(known, separator)
}

func optional(n schemas.OptionalInt) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(int(n))
}

// measure is an average as shown: never without what it rests on.
type measure struct {
	Name string
	// Value is "n/a" unless Known.
	Value, Scale, Basis string
	// Share is the basis in brief, such as "4 of 6".
	Share string
	Known bool
}

func indexMeasure(name string, mean schemas.Mean, noun string) measure {
	return measureOf(name, mean, 0, "100", fmt.Sprintf("%d of %s rated", mean.Counted, count(mean.Total, noun)))
}

func rubricMeasure(mean schemas.Mean) measure {
	return measureOf("Rubric score", mean, 1, "5", fmt.Sprintf("%d of %d scored", mean.Counted, mean.Total))
}

func measureOf(name string, mean schemas.Mean, decimals int, scale, basis string) measure {
	m := measure{Name: name, Value: notAvailable, Scale: scale, Basis: basis, Known: mean.Known()}
	m.Share = fmt.Sprintf("%d of %d", mean.Counted, mean.Total)
	if m.Known {
		m.Value = strconv.FormatFloat(roundTo(mean.Value, decimals), 'f', decimals, 64)
	}
	return m
}

// roundTo rounds a half up, as a reader who checks the mean would; formatting alone rounds it to even.
func roundTo(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale) / scale
}
