package printed

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

// EarlierBase says how plainly a count is a share of the number with which its sentence opens.
type EarlierBase struct {
	// OtherUnit is set when the count has a noun of its own, and Subgroup when the words after it may narrow the base.
	OtherUnit, Subgroup bool
	// Adjoins is set when the count stands in the base's own bracket.
	Adjoins bool
}

var (
	baseFirst = pattern.MustCompile(`\b(?:[Oo]f|[Oo]ut of|[Aa]mong|[Aa]mongst) (?:the |these |all |a total of )?(` + notation.Count + `)((?: \pL[\pL-]*){1,4})`)
	// baseThenPart is "150 firms, of which 45 (30%)".
	baseThenPart = pattern.MustCompile(`(?:^|[^\d.,/-])(` + notation.Count + `)((?: \pL[\pL-]*){1,4})(?: \([^()]*\))?(?: \pL[\pL-]*){0,7}[,;]? (?:of|` +
		`among) (?:whom|which|these|them),? `)
	// sampleAndPart is "80 students (52 women, 65%)".
	sampleAndPart = pattern.MustCompile(`(?:^|[^\d.,/-])(` + notation.Count + `)(?: \pL[\pL-]*){1,3} \(((` + notation.Count +
		`) (?:wo)?(?:men|males?|females?|girls|boys)(?:[,;] | ?\[)` + percentGroup + `)[)\];,]`)
	bracketed = pattern.MustCompile(`\((?:mean|median|age)[^()]*\)`)
	// intervening is a number or a clause that may bring in another base.
	intervening   = pattern.MustCompile(`\d|;|, (?:and|but|while|whereas) |\b(?:half|thirds?|quarters?)\b`)
	partOfEarlier = pattern.MustCompile(`\b(?:[Oo]f|[Aa]mong) (?:whom|which|these|those|them|the)\b|\bincluding\b`)
	countedShare  = pattern.MustCompile(countGroup + `((?: \pL+){0,2}) ?[(\[]` + percentGroup + `[)\]]`)
	// verbAfter goes on to say what all of the base's members did, and narrowing to say of which of them.
	verbAfter = pattern.MustCompile(`^(?:[.,;]|$| (?:\pL+ly |also )?(?:and|were|was|had|have|has|are|is|did|do|could|met|took|gave|went|became|` +
		`underwent|said|felt|\pL+ed)\b)`)
	narrowing = pattern.MustCompile(`^[^\d,;.]*?\b(?:among|of (?:the|those|these|them)|arm|group|who)\b`)
)

func sharesOfSample(plain string) (fractions []Fraction) {
	for _, match := range sampleAndPart.FindAllStringSubmatchIndex(plain, -1) {
		group := pattern.Groups(plain, match)
		if next, ok := newFraction(notation.Span{Start: match[4], End: match[5]}, group[3], group[1], group[4]); ok {
			next.Firm, next.Earlier = true, &EarlierBase{Adjoins: true}
			fractions = append(fractions, next)
		}
	}
	return fractions
}

// sharesOfEarlierBase reads "Of the 140 applicants, 49 (35%) were admitted".
func sharesOfEarlierBase(plain string) []Fraction {
	base := baseFirst.FindStringSubmatchIndex(plain)
	if base == nil {
		base = baseThenPart.FindStringSubmatchIndex(plain)
	}
	if base == nil {
		return nil
	}
	var list []Fraction
	rest, counted, fitting, sum := plain[base[3]:], strings.Fields(plain[base[4]:base[5]]), 0, 0
	for i, match := range countedShare.FindAllStringSubmatchIndex(rest, -1) {
		group := pattern.Groups(rest, match)
		next, ok := newFraction(notation.Span{Start: base[3] + match[0], End: base[3] + match[1]}, group[1], plain[base[2]:base[3]], group[3])
		if before := words.Tail(rest[:match[0]], 16); !ok || tensBefore.MatchString(before) || endsNameOrNumber.MatchString(before) {
			continue
		}
		after, nouns := rest[match[1]:], strings.Fields(group[2]+countedNoun.FindString(rest[match[1]:]))
		isSame := len(nouns) > 0 && slices.Contains(counted, nouns[0])
		hasNoun := !verbAfter.MatchString(cmp.Or(group[2], after))
		next.Earlier = &EarlierBase{OtherUnit: hasNoun && !isSame, Subgroup: narrowing.MatchString(after) || hasNoun && !isSame}
		next.Firm = i == 0 && !intervening.MatchString(bracketed.ReplaceAllString(rest[:match[0]], ""))
		if list, sum = append(list, next), sum+next.Count; next.Fits() {
			fitting++
		}
	}
	// A later count is often a share of an earlier one, unless it is the only one in a list that does not fit.
	for i := range list {
		if fitting > 0 && fitting == len(list)-1 && !partOfEarlier.MatchString(rest) && isPlainList(plain, list) {
			list[i].Firm = true
		}
		if fitting > 0 && sum == list[i].Base {
			list[i].Firm, list[i].Earlier = true, &EarlierBase{}
		} else if fitting > 1 {
			list[i].Earlier.OtherUnit = false
		}
	}
	return list
}

// isPlainList reports whether there are several shares, or else no other number between the two that might change the base.
func isPlainList(plain string, list []Fraction) bool {
	return len(list) > 2 || !strings.ContainsAny(plain[list[0].Span.End:list[1].Span.Start], "0123456789;")
}
