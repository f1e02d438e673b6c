package retractions

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"paperaudit/internal/lang/pattern"
)

// date is zero if there is none.
type date struct {
	year, month, day int
	// maySwap is set for one written in numbers with the year last, which is read month first until the whole file is known.
	maySwap bool
	written string
	line    int
}

var (
	timeOfDay = pattern.MustCompile(`(?i)(?:^|[ T,]+)\d?\d:\d\d.*$`)
	yearLast  = pattern.MustCompile(`^(\d\d?)[/.-] ?(\d\d?)[/.-] ?(\d\d|\d{4})$`)
	// serialDay is a date that has lost its format in a spreadsheet.
	serialDay = pattern.MustCompile(`^(\d{5})(?:[.,]\d+)?$`)
	spelled   = strings.NewReplacer("/", " ", "-", " ", ". ", " ", ".", " ", ",", "")
)

// parseDate reports false for text that is there, and is no date.
func parseDate(cell string) (_ date, isRead bool) {
	text := timeOfDay.ReplaceAllString(cell, "")
	of := func(t time.Time) date { return date{year: t.Year(), month: int(t.Month()), day: t.Day()} }
	if match := yearLast.FindStringSubmatch(text); match != nil {
		year, _ := time.Parse("2006"[4-len(match[3]):], match[3])
		d := date{year: year.Year(), maySwap: true, written: strings.Clone(text)}
		d.month, _ = strconv.Atoi(match[1])
		if d.day, _ = strconv.Atoi(match[2]); d.iso(false)+d.iso(true) == "" {
			return date{}, false
		}
		return d, true
	}
	if match := serialDay.FindStringSubmatch(text); match != nil {
		days, _ := strconv.Atoi(match[1])
		return of(time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC)), true
	}
	for _, layout := range []string{"2006 1 2", "20060102", "2 Jan 2006", "2 Jan 06", "2 January 2006", "Jan 2 2006", "January 2 2006"} {
		if parsed, err := time.Parse(layout, spelled.Replace(text)); err == nil {
			return of(parsed), true
		}
	}
	return date{}, text == ""
}

// iso is empty if there is no such day.
func (d date) iso(dayFirst bool) string {
	if d.maySwap && dayFirst {
		d.month, d.day = d.day, d.month
	}
	text := fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day)
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return ""
	}
	return text
}

// isDayFirst goes by the dates that can be read only one way. Without any, slashes are the list's own, which has the month first.
func isDayFirst(dates []date) (bool, error) {
	var dayFirst, monthFirst, open date
	for _, d := range dates {
		switch {
		case !d.maySwap:
		case d.iso(false) == "":
			dayFirst = d
		case d.iso(true) == "":
			monthFirst = d
		case d.month != d.day && !strings.Contains(d.written, "/"):
			open = d
		}
	}
	switch {
	case dayFirst.maySwap && monthFirst.maySwap:
		return false, fmt.Errorf("line %d has the day first (%s), and line %d the month (%s)", dayFirst.line, dayFirst.written, monthFirst.line, monthFirst.written)
	case open.maySwap && !dayFirst.maySwap && !monthFirst.maySwap:
		return false, fmt.Errorf("on line %d, either the day or the month may come first in %s", open.line, open.written)
	}
	return dayFirst.maySwap, nil
}
