package observed

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// When is a time that a label names. The zero value is none.
type When struct {
	Text string
	// From and Days are the ends of a counted time. A point has no From.
	From, Days        float64
	Counted, Baseline bool
}

const (
	amount   = `(\d+(?:\.\d+)?|\b` + notation.CountWord + `)(?:st|nd|rd|th)?`
	lateUnit = `(min(?:ute)?s?|h(?:ou)?rs?|days?|w(?:ee)?ks?|months?|mos?|y(?:ea)?rs?|(?-i:[hdwy]))\b`
)

var (
	amountFirst = pattern.MustCompile(`(?i)(?:` + amount + ` ?(?:-|to) ?)?` + amount + `[ .-]{0,2}(?:post-?operative )?` + lateUnit)
	coded       = pattern.MustCompile(`^([DWM]) ?(\d+)$`)
	unitFirst   = pattern.MustCompile(`(?i)\b(hours?|days?|pod|weeks?|wk|months?|years?)[ -]?(?:(\d+) ?(?:-|to) ?)?(\d+|` + notation.CountWord + `\b)`)
	// A band of ages, a walk test and a dose per day are no times.
	notATime = pattern.MustCompile(`(?i)(?:[<>≤≥/]=? ?|\baged? )\d+(?:-\d+)?[ -]?\pL+|\S+[ -]min(?:ute)?s? walk|\d+[ -]years?[ -]old|/ ?(?:day|week|month)`)
	baseline = pattern.MustCompile(`(?i)\bbase-?line\b|\bpre[ -]?(?:test|treatment|intervention|op(?:erative(?:ly)?)?|training|supplement\pL*|exercise|` +
		`study)\b|` +
		`^(?:pre|initial|basal|BL)\b-?(?:$| ?[(,:]| mean)|^before\b|\bbefore (?:the )?(?:treatment|intervention|surgery|training)|\bT0\b|\b(?:at|` +
		`on) (?:entry|admission)\b`)
	sinceBaseline = pattern.MustCompile(`(?i)(?:\b(?:from|to|for|with|over|vs\.?|versus|minus|than)|-) (?:the )?base-?line|base-?line(?: to\b| ?-)`)
	later         = pattern.MustCompile(`(?i)\bpost[ -]?(?:test|treatment|intervention|training|supplementation|exercise|study)\b|^(?:post|after|final|` +
		`end|fu|mid)\b-?(?:$| ?[(,:]| mean)|` +
		`\bafter (?:the )?(?:treatment|intervention|training)|\bfollow[ -]?up\b|\bend[ -]of[ -](?:the )?(?:study|trial)|\bstudy end\b|^endpoint$|^T[1-9]\b|` +
		`\b(?:visit|time ?point) \d`)
	daysIn = map[string]float64{"mi": 1.0 / 1440, "h": 1.0 / 24, "d": 1, "p": 1, "w": 7, "mo": 30.4, "y": 365}
)

// WhenIn reads the last time that a text in normal form names, and returns the text without any.
func WhenIn(text string) (when When, rest string) {
	if match := coded.FindStringSubmatch(text); match != nil {
		text = map[string]string{"D": "day ", "W": "week ", "M": "month "}[match[1]] + match[2]
	}
	var kept []string
	rest = notATime.ReplaceAllStringFunc(text, func(other string) string { kept = append(kept, other); return " " })
	take := func(printed, from, to, unit string) string {
		unit = strings.ToLower(unit)
		length := cmp.Or(daysIn[unit[:min(2, len(unit))]], daysIn[unit[:1]])
		if days := amountOf(to) * length; !when.Counted || days > when.Days {
			when = When{Text: printed, From: amountOf(from) * length, Days: days, Counted: true, Baseline: days == 0 && length > 1}
		}
		return " "
	}
	rest = amountFirst.ReplaceAllStringFunc(rest, func(printed string) string {
		match := amountFirst.FindStringSubmatch(printed)
		return take(printed, match[1], match[2], match[3])
	})
	rest = unitFirst.ReplaceAllStringFunc(rest, func(printed string) string {
		match := unitFirst.FindStringSubmatch(printed)
		return take(printed, match[2], match[3], match[1])
	})
	rest = sinceBaseline.ReplaceAllString(rest, " ")
	if named := later.FindString(rest); named != "" && !when.Counted {
		when.Text = strings.Trim(named, " (,:-")
	} else if baseline.MatchString(rest) && !when.Counted {
		when = When{Text: "baseline", Baseline: true}
	}
	return when, strings.TrimSpace(later.ReplaceAllString(baseline.ReplaceAllString(rest, " "), " ") + " " + strings.Join(kept, " "))
}

var (
	listOfTimes = pattern.MustCompile(`(?i)(?:\d+(?:\.\d+)?-?(?:,|,? and|,? or|,? &) )+\d+(?:\.\d+)?[ -]?` + lateUnit +
		`|\b(?:hours?|days?|weeks?|months?|years?) \d+(?:(?:,|,? and|,? or|,? &) \d+)+`)
	digits, unitOfList = pattern.MustCompile(`\d+(?:\.\d+)?`), pattern.MustCompile(`(?i)` + lateUnit)
)

// TimesIn lists the counted times after baseline that a text in normal form names, each of "3, 6 and 12 months" too.
func TimesIn(text string) (times []When) {
	named := append(amountFirst.FindAllString(text, -1), unitFirst.FindAllString(text, -1)...)
	for _, list := range listOfTimes.FindAllString(text, -1) {
		for _, amount := range digits.FindAllString(list, -1) {
			named = append(named, amount+" "+unitOfList.FindString(strings.Replace(list, "and", "", 1)))
		}
	}
	for _, printed := range named {
		if when, _ := WhenIn(printed); when.Counted && !when.Baseline {
			times = append(times, when)
		}
	}
	return times
}

func amountOf(printed string) float64 {
	if value, err := strconv.ParseFloat(printed, 64); err == nil {
		return value
	}
	count, _ := notation.ParseCount(printed)
	return float64(count)
}

// Meets reports whether two times are one, as day 28, day 29 and a month are.
func (w When) Meets(other When) bool {
	const slack = 0.09
	if w.Counted && other.Counted {
		return math.Abs(w.Days-other.Days) <= slack*max(w.Days, other.Days)
	}
	return w.Baseline && other.Baseline || strings.EqualFold(w.Text, other.Text)
}
