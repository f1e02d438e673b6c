package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// tally counts the findings that agree, and the mismatches that nothing explains.
func tally(findings []finding) (agree, disagree int) {
	for _, found := range findings {
		agree, disagree = agree+lists.OneIf(found.Status == schemas.Consistent), disagree+lists.OneIf(found.isOpen())
	}
	return agree, disagree
}

// trustIfMostAgree questions the mismatches of one column unless they are exceptions.
// Slips are rare: when many rows fail alike, it is likelier that the column means something else.
func trustIfMostAgree(findings []finding, fewestAgreeing int) []finding {
	if agree, disagree := tally(findings); agree < fewestAgreeing || disagree > 1 && disagree*2 > agree {
		for i := range findings {
			findings[i].question("the table's columns may not belong together in this way, which too few other rows confirm")
		}
	}
	return findings
}

// keepIfConfirmed drops what rests on a guess unless half of its peers bear the guess out. If most do, a gross mismatch is a query.
func keepIfConfirmed(findings []finding) (kept []finding) {
	const fewestAgreeing, agreeingPerOdd = 3, 3
	agree, _ := tally(findings)
	far := lists.Count(findings, func(f finding) bool { return f.Status == schemas.Inconsistent && f.gross })
	for _, found := range findings {
		if found.guess == "" || agree >= max(far, 1) {
			found.question(found.guess)
			found.gross = found.gross && (found.guess == "" || agree >= max(fewestAgreeing, agreeingPerOdd*far))
			kept = append(kept, found)
		}
	}
	return kept
}

// joinByCause makes one query of those that have one doubt in one paragraph or table, or that repeat each other.
// An error that is printed twice is one in each place, and lists the other.
func joinByCause(findings []finding) {
	type key struct{ check, doubt, shared string }
	leaders := map[key]*finding{}
	for i := range findings {
		f := &findings[i]
		if !f.Query && f.Status != schemas.Inconsistent {
			continue
		}
		if f.Query && slices.ContainsFunc(findings, func(other finding) bool { return other.Status == schemas.Inconsistent && other.sharesCell(f) }) {
			f.Query = false // The same p is already an error by a surer check.
			continue
		}
		byNumbers, byBlock := key{f.Check.Check, f.doubt, fmt.Sprint(notation.Magnitudes(f.Reported))}, key{f.Check.Check, f.doubt, cmp.Or(f.cause,
			f.in.Block.BlockID)}
		leader, role := leaders[byNumbers], schemas.PlaceRepeat
		if leader != nil && leader.in.Block == f.in.Block && !f.Query {
			continue // Two cells of one table may print the same numbers by chance.
		}
		if leader == nil && f.Query {
			leader, role = leaders[byBlock], schemas.PlaceSameCause
		}
		leaders[byNumbers], leaders[byBlock] = cmp.Or(leader, f), cmp.Or(leader, f)
		switch {
		case leader == nil:
		case f.Query:
			leader.Places, f.Query = append(leader.Places, f.place(role)), false
		default:
			leader.Places, f.Places = append(leader.Places, f.place(role)), append(f.Places, leader.place(role))
		}
	}
}

// questionSharedDegrees makes one query of the t tests whose p-values all fit the same other degrees of freedom,
// as when comparisons of pairs use the error of the whole analysis.
func questionSharedDegrees(findings []finding) {
	const fewest, mostDegrees = 3, 500
	var open []*finding
	for i := range findings {
		if findings[i].isOpen() && findings[i].refit != nil {
			open = append(open, &findings[i])
		}
	}
	var best []*finding
	lowest, highest := 0, 0
	for df := 1; df <= mostDegrees && len(open) >= fewest; df++ {
		if fitting := lists.Filter(open, func(f *finding) bool { return f.refit(float64(df)) }); len(fitting) > len(best) {
			best, lowest, highest = fitting, df, df
		} else if slices.Equal(fitting, best) {
			highest = df
		}
	}
	if distinct := lists.Groups(best, func(f *finding) float64 { return *f.Recomputed }); len(distinct) < fewest || 2*len(best) < len(open) {
		return
	}
	degrees := strings.Join(slices.Compact([]string{strconv.Itoa(lowest), strconv.Itoa(highest)}), " to ")
	for _, f := range best {
		f.gross, f.cause = true, "degrees"
		f.doubt = fmt.Sprintf("%d such p-values all fit %s degrees of freedom, which may be those of a pooled error", len(best), degrees)
	}
}

func (f *finding) sharesCell(other *finding) bool {
	return f.in == other.in && slices.ContainsFunc(f.Marks, func(mark schemas.Mark) bool { return slices.Contains(other.Marks, mark) })
}
