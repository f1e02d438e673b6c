package ask

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/schemas"
)

// formOf settles "12 (30)": it is a count if every group's percentage is about its share.
func (a *asking) formOf(c *candidate) observed.Form {
	const slack = 0.12
	all := slices.Concat(c.parts[:]...)
	has := func(form observed.Form) bool {
		return slices.ContainsFunc(all, func(p part) bool { return p.Form == form })
	}
	isNoShare := func(p part) bool {
		return p.Form == observed.CountOrMean && !slices.ContainsFunc(a.sizesOf(p, c), func(s size) bool {
			return math.Abs(100*p.Value.Value/float64(s.n)-p.Beside.Value) <= slack*p.Beside.Value+p.Beside.Unit
		})
	}
	switch isCounted := has(observed.Count) || has(observed.Percent); {
	case has(observed.Median):
		return observed.Median
	case has(observed.Mean) && isCounted:
		return observed.None
	case has(observed.Mean):
		return observed.Mean
	case isCounted || !slices.ContainsFunc(all, isNoShare):
		return observed.Count
	case all[0].Spread != compared.Unnamed:
		return observed.Mean
	}
	return observed.None
}

// drafting builds a row.
type drafting struct {
	*asking
	c   *candidate
	row *schemas.AnswerRow
}

func (d drafting) cite(arm *schemas.ArmNumbers, field string, in observed.Place, derived string) {
	quote := schemas.AnswerQuote{Location: in.At, Quote: in.Text}
	d.row.Quotes = lists.AppendNew(d.row.Quotes, quote)
	arm.Sources = append(arm.Sources, schemas.NumberSource{Field: field, Quote: slices.Index(d.row.Quotes, quote), Derived: derived})
}

func (d drafting) note(text string) {
	d.row.Notes = lists.AppendNew(d.row.Notes, text)
}

// counted takes a size only if the printed percentage bears it out, and a count from a percentage only if rounding leaves little doubt.
func (d drafting) counted(p part) (arm schemas.ArmNumbers) {
	if p.Form != observed.Percent {
		arm.Events = new(int(p.Value.Value))
		d.cite(&arm, "events", p.In, "")
	}
	sizes := d.sizesOf(p, d.c)
	for i, s := range sizes {
		if p.Form == observed.Percent {
			count := int(math.Round(p.Value.Value * float64(s.n) / 100))
			gives := func(count int) bool {
				return math.Abs(100*float64(count)/float64(s.n)-p.Value.Value) <= p.Value.Unit/2+1e-9
			}
			derived, isClose := fmt.Sprintf("%s%% of %d", p.Value, s.n), gives(count-1) || gives(count+1)
			if count > s.n || count < 0 || !gives(count) || isClose && (s.derived != "" || gives(count-2) || gives(count+2)) || i > 0 {
				continue
			} else if isClose {
				derived += ", which rounding leaves unsure by one"
			}
			arm.Events = &count
			d.cite(&arm, "events", p.In, derived)
		} else if *arm.Events > s.n || p.Beside != nil && !p.OwnN && !p.Beside.Near(100*p.Value.Value/float64(s.n)) {
			continue
		}
		arm.N = &s.n
		d.cite(&arm, "n", s.in, s.derived)
		return arm
	}
	if arm.Events != nil && len(sizes) > 0 && *arm.Events > sizes[0].n {
		return schemas.ArmNumbers{} // It counts episodes, not subjects.
	} else if len(sizes) > 0 {
		d.note(fmt.Sprintf("The numbers of “%s” do not settle how many of its %d had the outcome and were counted.", p.name.label, sizes[0].n))
	}
	return arm
}

func (d drafting) measured(p part) (arm schemas.ArmNumbers) {
	arm.Mean = &p.Value.Value
	d.cite(&arm, "mean", p.In, "")
	n := 0.0
	if sizes := d.sizesOf(p, d.c); len(sizes) > 0 {
		arm.N, n = &sizes[0].n, float64(sizes[0].n)
		d.cite(&arm, "n", sizes[0].in, sizes[0].derived)
	}
	switch spread := cmp.Or(p.Spread, d.usualSpread()); {
	case p.Interval != nil && n > 1:
		// The Cochrane Handbook (6.5.2.2) takes t for a small group.
		const large, alpha = 60, 0.05
		critical := stats.NormalCritical(alpha)
		if n < large {
			critical = stats.StudentCritical(alpha, n-1)
		}
		arm.SD = new(stats.SixDigits((p.Interval.High.Value - p.Interval.Low.Value) / (2 * critical) * math.Sqrt(n)))
		d.cite(&arm, "sd", p.SpreadIn, fmt.Sprintf("from the 95%% interval, %s to %s", p.Interval.Low, p.Interval.High))
	case p.Beside == nil:
	case spread == compared.Deviation:
		arm.SD = &p.Beside.Value
		d.cite(&arm, "sd", p.SpreadIn, "")
	case spread == compared.Unnamed:
		arm.SD = &p.Beside.Value
		d.cite(&arm, "sd", p.SpreadIn, "taken to be an SD, though no name for this spread was found")
	case n > 1:
		arm.SD = new(stats.SixDigits(p.Beside.Value * math.Sqrt(n)))
		d.cite(&arm, "sd", p.SpreadIn, fmt.Sprintf("from the standard error, %s", p.Beside))
	}
	return arm
}

// combine makes one group of two, as the Cochrane Handbook does (6.5.2.10 and 23.3.4). If either lacks a number, the result has none.
func combine(a, b schemas.ArmNumbers) schemas.ArmNumbers {
	both := schemas.ArmNumbers{Name: a.Name + " and " + b.Name}
	if !a.IsWhole() || !b.IsWhole() {
		return both
	}
	const combined = "combined over the arms"
	for _, source := range slices.Concat(a.Sources, b.Sources) {
		if !strings.HasSuffix(source.Derived, combined) {
			source.Derived = wording.Join("; ", source.Derived, combined)
		}
		both.Sources = append(both.Sources, source)
	}
	if both.N = new(*a.N + *b.N); a.Events != nil {
		both.Events = new(*a.Events + *b.Events)
		return both
	}
	n, m, gap := float64(*a.N), float64(*b.N), *a.Mean-*b.Mean
	both.Mean = new(stats.SixDigits((n**a.Mean + m**b.Mean) / (n + m)))
	both.SD = new(stats.SixDigits(math.Sqrt(((n-1)**a.SD**a.SD + (m-1)**b.SD**b.SD + n*m/(n+m)*gap*gap) / (n + m - 1))))
	return both
}
