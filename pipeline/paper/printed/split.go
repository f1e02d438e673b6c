package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// Split is a number that a sentence divides into parts: "240 patients: 118 to surgery and 122 to rest".
type Split struct {
	Span  notation.Span
	Total int
	Parts []int
	// BySex is set for men and women, who need not be everyone.
	BySex bool
	// Listed is set when only a colon says that the parts are of the total.
	Listed bool
}

const partWords = `(?: \(\d+(?:\.\d+)? ?%\))?(?: [\pL-]+){1,7}?`

var (
	splitIntoArms = pattern.MustCompile(`(?:^|[^\d.,/-])((` + notation.Count + `)(?: [\pL-]+){1,6}?(?:: | \(|` +
		`, )((?:(?:` + notation.Count + `)` + partWords + `,? )+and (?:the other |the remaining )?(?:` +
		notation.Count + `)` + partWords + `))(?:[.;)]|$)`)
	splitBySex = pattern.MustCompile(`(?:^|[^\d.,/-])((` + notation.Count + `)(?: [\pL-]+){1,3}(?:: | \()((?:` + notation.Count + `) ` + sex + `(?:,|` +
		` and) (?:` +
		notation.Count + `) ` + sex + `))[.;)]`)
	allocates = cue.Of(`randomised|randomized|randomisation|randomization|allocated|assigned|divided`)
	partCount = pattern.MustCompile(`(?:^|, |and |other |remaining )(` + notation.Count + `) (?:\(.*?\) )?(to\b|in\b|were\b|received\b|` + sex + `)?`)
	// plainList is "62 oaks, 41 elms and 35 limes", where each part is only named.
	plainList   = pattern.MustCompile(`^(?:\d+(?: [\pL-]+){1,2},? )+and \d+(?: [\pL-]+){1,2}$`)
	overlapping = pattern.MustCompile(`\b(?:had|with|in|on|used?|reported)\b`)
)

const sex = `(?:wo)?(?:men|males|females|boys|girls)`

// Splits lists the sentence's divisions into arms, or into men and women.
func (p *Passage) Splits() (splits []Split) {
	plain := p.Normal.Plain
	for _, form := range []*pattern.Pattern{splitBySex, splitIntoArms} {
		for _, match := range form.FindAllStringSubmatchIndex(plain, -1) {
			found, list := Split{Span: notation.Span{Start: match[2], End: match[3]}, BySex: form == splitBySex}, plain[match[6]:match[7]]
			found.Total, _ = notation.ParseCount(plain[match[4]:match[5]])
			lead := plain[:match[6]]
			found.Listed = !found.BySex && strings.HasSuffix(lead, ": ") && !allocates.In(cue.Split(lead)) && plainList.MatchString(list) && !overlapping.MatchString(list)
			isListed := found.Listed || strings.Contains(lead, " divided ")
			for _, part := range partCount.FindAllStringSubmatchIndex(list, -1) {
				count, _ := notation.ParseCount(list[part[2]:part[3]])
				if part[4] >= 0 || isListed {
					found.Parts = append(found.Parts, count)
				}
			}
			// A total that follows another number may be one of two that share the list.
			isAlone := !followsCount.MatchString(plain[:match[2]])
			isWhole := len(found.Parts) > 1 && len(found.Parts) == len(listedCount.FindAllString(list, -1)) && slices.Max(found.Parts) < found.Total
			if isAlone && isWhole && (found.BySex || splits == nil && (isListed || allocates.In(cue.Split(lead)))) {
				splits = append(splits, found)
			}
		}
	}
	if splits == nil && p.Sheet == nil {
		return splitWithSizes(plain)
	}
	return splits
}

var (
	sizedArms = pattern.MustCompile(`^(?:[^\d]*?[^\d.,/-])?((` + notation.Count + `)(?: [\pL-]+){1,6},? (?:(?:randomi[sz]ed|allocated|assigned|` +
		`divided) (?:in)?to|(?:all )?either) ` +
		`(?:[^()]+\([nN] ?= ?\d+\)){2,})\.?$`)
	partOfMore = pattern.MustCompile(`(?i)\b(?:of|hundred|thousand|and|each|per|groups?|then|further)\b`)
)

// splitWithSizes reads a sentence that is just "86 adults were randomised to tea (n = 41) or water (n = 45)".
func splitWithSizes(plain string) []Split {
	match := sizedArms.FindStringSubmatchIndex(plain)
	if match == nil || partOfMore.MatchString(strings.TrimPrefix(plain[:match[2]], "A total of")) {
		return nil
	}
	found := Split{Span: notation.Span{Start: match[2], End: match[3]}, Parts: notation.SizesIn(plain)}
	if found.Total, _ = notation.ParseCount(plain[match[4]:match[5]]); slices.Max(append(found.Parts, 0)) >= found.Total {
		return nil
	}
	return []Split{found}
}

var (
	listedCount  = pattern.MustCompile(`(?:^| )(?:` + notation.Count + `) `)
	followsCount = pattern.MustCompile(`(?i)(?:\d(?: [\pL-]+){0,3} (?:and|in|from|with|of)|hundred(?: and)?) $`)
)
