package supplement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

const (
	kinds   = `(tables?|fig(?:ure)?s?\.?|files?|appendix|text|data ?sets?|data|checklist|protocol|movie|video)`
	numbers = `(\d{1,2}(?:[a-z]?(?:,? and |, ?| ?[-–] ?| to )S?\d{1,2})*)[a-z]?\b`
	// maxRange keeps a misread "S1-90" from naming ninety tables.
	maxRange = 15
)

// In each way to name a part, one group is its kind and the other its numbers.
var (
	mention = pattern.MustCompile(`(?i)\b(?:(?:supplementa(?:ry|l) |suppl?\. ?|e)` + kinds + ` ?S?` + numbers + `|` + kinds + ` ?S` + numbers +
		`|S(\d{1,2}) ` + kinds + `\b|(additional files?|online resources?|multimedia appendix|supplementary materials?) ` + numbers + `)`)
	// ownLabel is how a supplement may number its own parts, which is often as a paper does.
	ownLabel = pattern.MustCompile(`(?i)^` + kinds + ` ?` + numbers)
	// fileNumber is in a folded name, as publishers number their files.
	fileNumber = pattern.MustCompile(`\b(?:moesm|mmc|s|sup|supp|supplement|si|esm) ?0*(\d{1,2})\b`)
	digits     = pattern.MustCompile(`\d+|-|–| to `)
)

// part is a numbered table, figure or file.
type part struct {
	kind   string
	number int
}

func (p part) String() string { return p.kind + " " + strconv.Itoa(p.number) }

func partsIn(matches [][]string) (parts []part) {
	for _, match := range matches {
		groups := slices.DeleteFunc(slices.Clone(match[1:]), func(group string) bool { return group == "" })
		slices.Sort(groups) // Digits come before letters.
		kind := "file"
		if name := strings.ToLower(groups[1]); strings.HasPrefix(name, "table") {
			kind = "table"
		} else if strings.HasPrefix(name, "fig") {
			kind = "figure"
		}
		last, isRange := 0, false
		for _, token := range digits.FindAllString(groups[0], -1) {
			number, err := strconv.Atoi(token)
			if err != nil {
				isRange = true
				continue
			}
			for between := last + 1; isRange && between < number && number-last <= maxRange; between++ {
				parts = append(parts, part{kind, between})
			}
			parts, last, isRange = append(parts, part{kind, number}), number, false
		}
	}
	return parts
}

// opening is the part that a caption or a heading names first.
func opening(text string) []part {
	text = text[:min(len(text), 60)]
	if found := mention.FindStringSubmatch(text); found != nil && strings.HasPrefix(text, found[0]) {
		return partsIn([][]string{found})
	}
	return partsIn(ownLabel.FindAllStringSubmatch(text, 1))
}

// partsOf lists what a supplement holds, by its name, its headings and its captions.
func partsOf(name string, blocks []schemas.Block, data []schemas.DataTable) []string {
	folded := words.Fold(name)
	parts := partsIn(mention.FindAllStringSubmatch(folded, -1))
	if found := fileNumber.FindStringSubmatch(folded); found != nil && len(parts) == 0 {
		parts = partsIn([][]string{{"", "file", found[1]}})
	}
	for _, block := range blocks {
		parts = slices.Concat(parts, opening(block.Text), opening(block.SectionTitle))
	}
	for _, table := range data {
		parts = append(parts, opening(table.Title)...)
	}
	return lists.SortedSet(lists.Map(parts, part.String))
}

// Named lists the parts that a file's name alone shows it to hold.
func Named(name string) []string { return partsOf(name, nil, nil) }

// heldBy has the parts that a paper's supplements hold, and the supplementary tables that it prints itself.
func heldBy(paper *schemas.Paper) map[string]bool {
	held := map[string]bool{}
	for _, s := range paper.Supplements {
		for _, name := range s.Holds {
			held[name] = true
		}
	}
	for _, block := range paper.Main().Blocks {
		if block.ContentKind == schemas.KindTable && mention.MatchString(block.Caption[:min(len(block.Caption), 30)]) {
			for _, p := range opening(block.Caption) {
				held[p.String()] = true
			}
		}
	}
	return held
}

// Missing lists the supplementary tables, figures and files that a paper names, and that neither it nor a supplement was found to hold.
func Missing(paper *schemas.Paper) (missing []string) {
	held, named := heldBy(paper), map[part]string{}
	var order []part
	for _, block := range paper.Main().Blocks {
		if block.ContentKind == schemas.KindReference {
			continue
		}
		for _, match := range mention.FindAllStringSubmatch(block.Text, -1) {
			parts := partsIn([][]string{match})
			for _, p := range parts {
				if named[p] == "" {
					named[p], order = nameOf(p, match[0], len(parts) == 1), append(order, p)
				}
			}
		}
	}
	slices.SortFunc(order, func(a, b part) int { return cmp.Or(cmp.Compare(b.kind, a.kind), a.number-b.number) })
	files := lists.Count(order, func(p part) bool { return p.kind == "file" })
	for _, p := range order {
		// A file need not say which it is, so as many files as are named are taken for those.
		if !held[p.String()] && (p.kind != "file" || files > len(paper.Supplements)) {
			missing = append(missing, named[p])
		}
	}
	return missing
}

// nameOf keeps the paper's wording, without a panel's letter, a plural or the other numbers of a list.
func nameOf(p part, printed string, isAlone bool) string {
	if isAlone && strings.IndexAny(printed, "0123456789") == 1 {
		return printed
	}
	at := strings.IndexAny(printed, "0123456789")
	return strings.Replace(printed[:at], "s ", " ", 1) + strconv.Itoa(p.number)
}
