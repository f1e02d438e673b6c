package design

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// date is as much of one as is printed. What is missing is zero.
type date struct {
	year, month, day int
	// start and end are its offsets in the text.
	start, end int
}

func (d date) String() string {
	switch {
	case d.month == 0:
		return strconv.Itoa(d.year)
	case d.day == 0:
		return fmt.Sprintf("%d-%02d", d.year, d.month)
	}
	return fmt.Sprintf("%d-%02d-%02d", d.year, d.month, d.day)
}

const (
	monthName = `(Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`
	dayNumber = `([0-3]?\d)(?:st|nd|rd|th)?\b`
	yearDigit = `((?:19|20)\d\d)\b`
)

// Dates in digits alone give only their year, since the order of day and month is not known.
var dates = pattern.MustCompile(`\b(?:(?:` + dayNumber + ` (?:of )?)?` + monthName + `(?: ` + dayNumber + `)?(?:,? (?:of )?` + yearDigit + `)?|` +
	`(?:\d\d?[./]\d\d?[./])?` + yearDigit + `)`)

func datesIn(text string) (found []date) {
	for _, at := range dates.FindAllStringSubmatchIndex(text, -1) {
		group := func(i int) string { return text[max(at[2*i], 0):max(at[2*i+1], 0)] }
		d := date{start: at[0], end: at[1]}
		d.year, _ = strconv.Atoi(cmp.Or(group(4), group(5)))
		d.day, _ = strconv.Atoi(cmp.Or(group(1), group(3)))
		if month := group(2); month != "" {
			d.month = 1 + strings.Index("JanFebMarAprMayJunJulAugSepOctNovDec", month[:3])/3
		}
		found = append(found, d)
	}
	return found
}

var (
	conducting = cue.Of(`recruit*|enrol*|randomi*|conducted|performed|undertaken|collected|admitted|included|screened|surveyed|interviewed|treated|
		underwent|attending|attended|ran, carried out, took place, study|trial period`)
	// otherPeriods are those of something that went before.
	otherPeriods = cue.Of(`born|published|searched|census|historical|pilot`)
	periodLink   = pattern.MustCompile(`^,? ?(?:and|to|until|till|through|[-–—]),? ?(?:the end of )?$`)
)

// conduct returns the first period in a sentence that says when the work was done, or nil.
func conduct(paper *study.Paper) *schemas.Period {
	for _, s := range slices.Concat(paper.Body(study.Methods), paper.Abstract(study.Methods|study.Results|study.Unlabelled), paper.Body(study.Results)) {
		if !conducting.In(s.Text) || otherPeriods.In(s.Text) || !isOwn(s) {
			continue
		}
		found := datesIn(s.Raw)
		for i := 1; i < len(found); i++ {
			from, to := found[i-1], found[i]
			if from.year == 0 && from.month <= to.month {
				from.year = to.year // "from March to June 2019"
			}
			link := s.Raw[from.end:to.start]
			isList := strings.Contains(link, "and") && !strings.Contains(strings.ToLower(s.Raw[:from.start]), "between")
			if from.year > 0 && from.year <= to.year && periodLink.MatchString(link) && !isList {
				return &schemas.Period{From: from.String(), To: to.String(), Source: s.Passage().Stated()}
			}
		}
	}
	return nil
}
