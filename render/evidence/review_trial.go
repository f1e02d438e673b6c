package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// trialView is a paper's numbers with the words that they come from. Its links lead from the question's page.
type trialView struct {
	Anchor, Outcome, Printed, OtherTimes string
	Paper                                view.PaperRef
	Arms                                 []armView
	Quotes                               []quoteView
	// Workings say how numbers were derived or corrected.
	Workings, Notes []string
}

type armView struct {
	Name    string
	Numbers []numberView
}

// numberView is a number between its punctuation, as in "31.2 (15.1), 78" or "9/58".
type numberView struct {
	Before, Text, After string
	// Mark is a sign for a number that is derived or corrected, and Title says what the number is.
	Href, Mark, Title string
}

type quoteView struct{ Text, Place, Href string }

const (
	derivedMark   = "†"
	correctedMark = "‡"
)

var fieldNames = map[string]string{"events": "events", "n": "n", "mean": "mean", "sd": "SD"}

func (t trial) view() trialView {
	row := t.Row
	shown := trialView{
		Anchor: view.TrialAnchor(t.paper.ID), Paper: t.paper.Ref(), Arms: t.arms(), Printed: view.EffectText(row.Effect),
		OtherTimes: strings.Join(row.OtherTimes, "; "), Workings: t.workings(), Notes: slices.Clone(row.Notes),
	}
	var change, units string
	if row.Change {
		change = "change from baseline"
	}
	if !strings.Contains(row.Outcome, t.Trial.Units) {
		units = t.Trial.Units
	}
	shown.Outcome = wording.Join(" · ", row.Outcome, units, row.Time, change)
	for i, q := range row.Quotes {
		quote := quoteView{Text: strings.ReplaceAll(strings.TrimSpace(q.Quote), "\t", " | "), Place: cmp.Or(placeOf(q.Location), "In the text"), Href: t.href(i)}
		// Both arms often stand in one row.
		if j := slices.IndexFunc(shown.Quotes, func(other quoteView) bool { return other.Text == quote.Text && quote.Text != "" }); j < 0 {
			shown.Quotes = append(shown.Quotes, quote)
		} else if q.Location.Column != "" && !strings.Contains(shown.Quotes[j].Place, "“"+q.Location.Column+"”") {
			shown.Quotes[j].Place += " and “" + wording.Shorten(q.Location.Column, view.TitleLength) + "”"
		}
	}
	return shown
}

func placeOf(at schemas.Location) string {
	page := ""
	if at.Page > 0 {
		page = "p. " + view.Optional(at.Page)
	}
	return wording.Join(", ", page, view.Section(at), view.Cell(at))
}

// href is empty for a quote that is not shown.
func (t trial) href(quote int) string {
	if quote >= len(t.Hrefs) || t.Hrefs[quote] == "" {
		return ""
	}
	return "../" + t.Hrefs[quote]
}

func (t trial) arms() []armView {
	return []armView{t.arm("exposure", t.Row.Exposure), t.arm("comparator", t.Row.Comparator)}
}

func (t trial) arm(side string, arm schemas.ArmNumbers) armView {
	number := func(before, field, after string) numberView {
		shown := numberView{Before: before, Text: "?", After: after, Title: fieldNames[field] + ": not found"}
		if value, err := strconv.ParseFloat(arm.Number(field), 64); err == nil {
			shown.Text = strings.Replace(arm.Number(field), "-", "−", 1)
			if rounded := strconv.FormatFloat(value, 'g', 4, 64); isDerived(arm, field) && !strings.Contains(rounded, "e") {
				shown.Text = strings.Replace(rounded, "-", "−", 1)
			}
			shown.Href, shown.Mark, shown.Title = t.sourceOf(side, arm, field)
		}
		return shown
	}
	switch {
	case arm.Events != nil:
		return armView{arm.Name, []numberView{number("", "events", ""), number("/", "n", "")}}
	case arm.Mean != nil || arm.SD != nil:
		return armView{arm.Name, []numberView{number("", "mean", ""), number(" (", "sd", ")"), number(", ", "n", "")}}
	case arm.N != nil:
		return armView{arm.Name, []numberView{number("n = ", "n", "")}}
	}
	return armView{Name: arm.Name}
}

func isDerived(arm schemas.ArmNumbers, field string) bool {
	return slices.ContainsFunc(arm.Sources, func(s schemas.NumberSource) bool { return s.Field == field && s.Derived != "" })
}

// sourceOf leads to the correction or to the paper's words or, where those are not shown, to their place.
func (t trial) sourceOf(side string, arm schemas.ArmNumbers, field string) (href, mark, title string) {
	href, title = "#"+view.TrialAnchor(t.paper.ID), fieldNames[field]
	for number, c := range t.Corrections {
		if c.Target.Text == side+"."+field {
			return "../" + view.ItemLink(t.paper.ID, "correction-"+strconv.Itoa(number)), correctedMark, title + ", corrected " + signature(c)
		}
	}
	if isDerived(arm, field) {
		mark = derivedMark
	}
	if i := slices.IndexFunc(arm.Sources, func(s schemas.NumberSource) bool { return s.Field == field }); i >= 0 {
		source := arm.Sources[i]
		href, title = cmp.Or(t.href(source.Quote), href), wording.Join(": ", wording.Join(", ", title, source.Derived), placeOf(t.Row.Quotes[source.Quote].Location))
	}
	return href, mark, title
}

func (t trial) workings() (lines []string) {
	for _, arm := range []schemas.ArmNumbers{t.Row.Exposure, t.Row.Comparator} {
		for _, source := range arm.Sources {
			if source.Derived != "" {
				lines = append(lines, fmt.Sprintf("%s %s, %s: %s", derivedMark, arm.Name, fieldNames[source.Field], source.Derived))
			}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(t.Corrections)) {
		c := t.Corrections[number]
		lines = append(lines, fmt.Sprintf("%s %s was %s, and is corrected %s", correctedMark, c.Target.Text, cmp.Or(c.Original, "not found"), signature(c)))
	}
	return slices.Compact(lines)
}
