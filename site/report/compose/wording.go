package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

// sentences joins the parts that are not empty, each with its full stop.
func sentences(parts ...string) string {
	return wording.OneLine(strings.Join(lists.Map(parts, typeset.FullStop), " "))
}

// ifAny formats a count, or is empty if it is zero.
func ifAny(n int, format string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

func quoted(words string) string { return "“" + strings.TrimSpace(words) + "”" }

// nameOf gives the first author's whole name, since no rule finds the family name in every one.
func nameOf(paper *report.Paper) string {
	if paper.Record == nil {
		return "The paper " + paper.ID
	}
	b := paper.Record.Bibliographic
	name := quoted(cmp.Or(b.Title, paper.ID))
	switch {
	case len(b.Authors) > 2:
		name = b.Authors[0] + " et al."
	case len(b.Authors) > 0:
		name = strings.Join(b.Authors, " and ")
	}
	return name + ifAny(int(b.Year), " (%d)")
}

func judgeOf(analyst schemas.Analyst) string {
	switch analyst.Kind {
	case schemas.AnalystBuiltin:
		return "rules"
	case schemas.AnalystModel:
		return "a model (" + analyst.Name + ")"
	default:
		return analyst.Name
	}
}

// isQuotable reports whether an item's quote was found in the paper word for word, and can all be read.
func isQuotable(paper *report.Paper, id, quote string) bool {
	return paper.Anchors[id].Match == schemas.MatchVerified && quote != "" && !strings.ContainsRune(quote, schemas.Unreadable)
}

// mention is a quotation, which is left alone, or a run of item ids, perhaps in brackets.
var mention = pattern.MustCompile(`“[^”]*”|(?: \()?\b[A-Z]\d+\b(?:(?:, | and )[A-Z]\d+\b)*[):]?`)

// withoutIDs words an analyst's prose for a reader who does not have the audit's numbering, which would
// also be taken for the ledger's. It returns nothing if the prose cannot do without an id.
func withoutIDs(record *schemas.Record, markdown string) string {
	isItem := map[string]bool{}
	for _, item := range record.Items() {
		isItem[item.ID] = true
	}
	needsID := false
	plain := mention.ReplaceAllStringFunc(markup.Plain(markdown), func(found string) string {
		ids := strings.FieldsFunc(found, func(r rune) bool { return !unicode.IsUpper(r) && !unicode.IsDigit(r) })
		switch bare := strings.Trim(found, " ():") == found; {
		case strings.HasPrefix(found, "“") || !isItem[ids[0]]:
			return found
		case strings.HasPrefix(found, " (") && strings.HasSuffix(found, ")"):
			return ""
		case bare && !slices.ContainsFunc(ids, func(id string) bool { return id[0] != 'C' }):
			return wording.Plural(len(ids), "one of the paper's claims", fmt.Sprintf("%d of the paper's claims", len(ids)))
		case found == ids[0]+":" && found[0] == 'E':
			return "this:"
		}
		needsID = true
		return found
	})
	if needsID {
		return ""
	}
	return sentenceOpening.ReplaceAllString(plain, "${1}One of the paper's")
}

var sentenceOpening = pattern.MustCompile(`(^|[.?!]”? )one of the paper's`)
