package checks

import (
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/kin"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var citedNumberCheck = check{
	id: schemas.CitedNumberCheck, title: "A number from a cited paper", scope: schemas.ScopeCrossPaper,
	doc: "Where a sentence cites one paper of the workspace and gives a number from it, looks for that number there. A size that the paper prints nowhere is a " +
		"query, and so is an estimate that it prints with one of the three numbers changed. Any other that is not found may have been worked out, and is left open.",
	run:     againstOthers(compareCitations),
	meaning: Meaning{Question: "Is this the number that the cited paper gives?"},
}

const (
	foundThere    = "The cited paper prints it too."
	notFoundThere = "It was not found in the cited paper, and may have been worked out from it, or be from elsewhere."
)

func compareCitations(s *subject, other Other) (findings []finding) {
	if !other.Quoted {
		return nil
	}
	for _, citation := range kin.Citations(s.study.Source) {
		if !kin.Refers(citation.Reference, other.Study.Source.Metadata) {
			continue
		}
		if citation.Size > 0 {
			findings = append(findings, citedSize(citation, other.Study))
		}
		for _, estimate := range citation.Estimates {
			findings = append(findings, citedEstimate(citation, estimate, other.Study))
		}
		for _, decimal := range citation.Decimals {
			findings = append(findings, citedDecimal(citation, decimal, other.Study))
		}
	}
	return findings
}

func citedSize(citation kin.Citation, cited *paper.Study) finding {
	const round = 100
	f := inSentence(citation.In, citation.SizeText)
	if at := slices.IndexFunc(cited.Sizes(), func(size flow.Size) bool { return size.N == citation.Size }); at >= 0 {
		f.against(cited.Sizes()[at].In.Location(), "")
		f.agree("The cited paper has a group of that size.")
		return f
	}
	// These are the sizes that its own page lists.
	totals := lists.Filter(flow.Main(flow.Of(cited.Sizes(), nil)), func(size flow.Size) bool {
		return !size.Inferred && !size.Clusters && size.Stage != schemas.StageScreened
	})
	isRounded := func(size flow.Size) bool {
		return citation.Size%round == 0 && math.Abs(float64(size.N-citation.Size)) <= 0.05*float64(size.N)
	}
	if len(totals) == 0 || cited.Source.Source.AbstractOnly || prints(cited, citation.Size) || slices.ContainsFunc(totals, isRounded) || isSumOfArms(cited, citation.Size) {
		f.leaveOpen("It was not found as a size in the cited paper, and may be of some part of it.")
		return f
	}
	f.against(totals[0].In.Location(), strconv.Itoa(totals[0].N))
	f.ask("it may be of some part of that study, or from another report of it", "The cited paper gives another size, and %s was found nowhere in it.", citation.SizeText)
	return f
}

func isSumOfArms(s *paper.Study, n int) bool {
	return slices.ContainsFunc(s.Sizes(), func(a flow.Size) bool {
		return slices.ContainsFunc(s.Sizes(), func(b flow.Size) bool { return a.Arm != nil && b.Arm != nil && a.Arm != b.Arm && a.N+b.N == n })
	})
}

// citedEstimate allows for fewer digits, and for a difference that is taken the other way round.
func citedEstimate(citation kin.Citation, given notation.Estimate, cited *paper.Study) finding {
	const all = 3
	f, best := inSentence(citation.In, citation.In.Text[given.Span.Start:given.Span.End]), 0
	consider := func(interval notation.Interval, at func() schemas.Location) {
		for _, bounds := range interval.Bounds {
			for _, theirs := range [][all]notation.Number{
				{interval.Estimate, bounds[0], bounds[1]}, {interval.Estimate.Negated(), bounds[1].Negated(), bounds[0].Negated()},
			} {
				met, digits := 0, 0
				for i, own := range [all]notation.Number{given.Value, given.Low, given.High} {
					meets := lists.OneIf(own.Range().Overlaps(theirs[i].Range()) && (own.Unit != theirs[i].Unit || own.Value == theirs[i].Value))
					met, digits = met+meets, digits+meets*min(own.Digits(), theirs[i].Digits())
				}
				if met > best && (met == all || digits > all) { // Two numbers of a digit or two often meet by chance.
					best = met
					f.against(at(), "")
				}
			}
		}
	}
	for _, passage := range cited.Printed().Passages {
		for _, interval := range passage.Intervals {
			consider(interval, passage.Location)
		}
	}
	for _, sheet := range cited.Printed().Sheets {
		for _, interval := range slices.Concat(sheet.Intervals...) {
			consider(interval.Interval, func() schemas.Location { return sheet.Locate(sheet.Rows[0], 0) })
		}
	}
	switch best {
	case all:
		f.agree(foundThere)
	case all - 1:
		f.ask("it may be from another analysis or another version of that paper",
			"The cited paper has an estimate and interval that share two of these three numbers, and none that shares all.")
	default:
		f.Against = schemas.Counterpart{}
		f.leaveOpen(notFoundThere)
	}
	return f
}

func citedDecimal(citation kin.Citation, decimal string, cited *paper.Study) finding {
	f := inSentence(citation.In, decimal)
	value, _ := strconv.ParseFloat(decimal, 64)
	holds := func(text string) bool { return slices.Contains(notation.Magnitudes(text), value) }
	if at := slices.IndexFunc(cited.Printed().Passages, func(p *printed.Passage) bool { return holds(p.Text) }); at >= 0 {
		f.against(cited.Printed().Passages[at].Location(), "")
	} else if at := slices.IndexFunc(cited.Printed().Sheets, func(t *printed.Sheet) bool { return holds(t.Block.Text) }); at >= 0 {
		f.against(cited.Printed().Sheets[at].Block.LocationAt(0), "")
	} else {
		f.leaveOpen(notFoundThere)
		return f
	}
	f.agree(foundThere)
	return f
}
