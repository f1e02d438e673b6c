package design

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"paperaudit/internal/lang/pattern"
)

// Date is as much of one as is printed. What is missing is zero.
type Date struct {
	year, month, day int
	// start and end are its offsets in the text.
	start, end int
}

func (d Date) String() string {
	switch {
	case d.month == 0:
		return strconv.Itoa(d.year)
	case d.day == 0:
		return fmt.Sprintf("%d-%02d", d.year, d.month)
	}
	return fmt.Sprintf("%d-%02d-%02d", d.year, d.month, d.day)
}

// InWords gives "4 May 2019", "May 2019" or "2019".
func (d Date) InWords() string {
	switch {
	case d.month == 0:
		return d.String()
	case d.day == 0:
		return d.earliest().Format("January 2006")
	}
	return d.earliest().Format("2 January 2006")
}

func (d Date) earliest() time.Time {
	return time.Date(d.year, time.Month(max(d.month, 1)), max(d.day, 1), 0, 0, 0, 0, time.UTC)
}

func (d Date) latest() time.Time {
	switch {
	case d.month == 0:
		return d.earliest().AddDate(1, 0, -1)
	case d.day == 0:
		return d.earliest().AddDate(0, 1, -1)
	}
	return d.earliest()
}

// DaysAfter is the least time by which a date can follow another. It is positive only if the date is surely the later.
func (d Date) DaysAfter(other Date) int { return int(d.earliest().Sub(other.latest()).Hours() / 24) }

const (
	monthName = `(Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`
	dayNumber = `([0-3]?\d)(?:st|nd|rd|th)?\b`
	yearDigit = `((?:19|20)\d\d)\b`
)

var dates = pattern.MustCompile(`\b(?:(?:` + dayNumber + ` (?:of )?)?` + monthName + `(?: ` + dayNumber + `)?(?:,? ?(?:of )?` + yearDigit + `)?|` +
	`(?:(\d\d?)[./-](\d\d?)[./-])?` + yearDigit + `(?:[/-]([01]\d)[/-]([0-3]\d)\b)?)`)

func datesIn(text string) (found []Date) {
	if !strings.Contains(text, "19") && !strings.Contains(text, "20") {
		return nil
	}
	for _, at := range dates.FindAllStringSubmatchIndex(text, -1) {
		group := pattern.Groups(text, at)
		number := func(i int) int { n, _ := strconv.Atoi(group[i]); return n }
		d := Date{year: cmp.Or(number(4), number(7)), month: number(8), day: cmp.Or(number(1), number(3), number(9)), start: at[0], end: at[1]}
		// Digits alone give the month only where the day cannot be taken for it.
		if a, b := number(5), number(6); a > 0 && min(a, b) <= 12 && (max(a, b) > 12 || a == b) {
			d.month, d.day = min(a, b), max(a, b)
		}
		if month := group[2]; month != "" {
			d.month = 1 + strings.Index("JanFebMarAprMayJunJulAugSepOctNovDec", month[:3])/3
		}
		found = append(found, d)
	}
	return found
}
