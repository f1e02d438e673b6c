package changes

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxCommentBytes is GitHub's limit of 65,536 characters, less room for a few lines around the diff.
// Counting bytes is safe however GitHub counts characters.
const maxCommentBytes = 65_000

// longestVersion, in characters, keeps one long text from crowding the rest out.
const longestVersion = 4000

// Markdown writes a diff so that it fits a comment on GitHub. If it must, it leaves out the least urgent
// items, and says how many. Text from records is shown as it is, and can mention, link and mark up nothing.
func Markdown(diff *schemas.Diff) []byte {
	rows := changeRows(diff)
	byUrgency := make([]int, len(rows))
	for i := range rows {
		byUrgency[i] = i
	}
	slices.SortStableFunc(byUrgency, func(a, b int) int { return rows[a].rank() - rows[b].rank() })
	keeping := func(n int) []byte {
		kept := lists.Map(slices.Sorted(slices.Values(byUrgency[:n])), func(i int) changeRow { return rows[i] })
		return markdownOf(diff, changeSections(kept), len(rows)-n)
	}
	const shortestRow = len("- **Verdict**\n")
	most := min(len(rows), maxCommentBytes/shortestRow)
	if whole := keeping(most); len(whole) <= maxCommentBytes {
		return whole
	}
	return keeping(sort.Search(most, func(n int) bool { return len(keeping(n+1)) > maxCommentBytes }))
}

func markdownOf(diff *schemas.Diff, sections []changeSection, leftOut int) []byte {
	out := fmt.Appendf(nil, "## Changes from %s to %s\n\n%s\n", name(diff.Base), name(diff.Head), changeSummary(diff))
	for _, note := range diff.Notes {
		out = fmt.Appendf(out, "\n> %s\n", literal(note))
	}
	for _, section := range sections {
		if section.Folded {
			out = fmt.Appendf(out, "\n<details><summary>%s</summary>\n", section.Heading)
		} else {
			out = fmt.Appendf(out, "\n### %s\n", section.Heading)
		}
		for _, group := range section.Groups {
			if diff.Revision { // There is only the one paper.
				group.ID = ""
			}
			out = append(out, group.markdown()...)
		}
		if section.Folded {
			out = append(out, "\n</details>\n"...)
		}
	}
	if leftOut > 0 {
		out = fmt.Appendf(out, "\n**%s left out** to fit a comment. `--format json` and the preview's `changes.html` have them all.\n",
			wording.Count(leftOut, "more item"))
	}
	return out
}

func (g changeGroup) markdown() string {
	var out strings.Builder
	if g.ID != "" {
		fmt.Fprintf(&out, "\n#### `%s` %s\n", g.ID, name(g.Title))
	}
	if g.Why != "" {
		fmt.Fprintf(&out, "\n%s\n", literal(g.Why))
	}
	out.WriteString("\n")
	for _, row := range g.Rows {
		text := row.Text
		if text != "" {
			text = "“" + text + "”"
		}
		values := wording.Join(" → ", row.Before.Label, row.After.Label)
		detail := wording.Join(" · ", values, text, row.Place, row.Note)
		fmt.Fprintf(&out, "- %s\n", wording.Join(": ", "**"+literal(row.Label)+"**", literal(detail)))
		for _, version := range row.Versions {
			fmt.Fprintf(&out, "  - %s\n", literal(wording.Shorten(version.String(), longestVersion)))
		}
	}
	return out.String()
}

var (
	markupEscaper = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;",
	)
	// trigger matches the start of what GitHub makes a mention, a reference, a link or an emoji of. It does that
	// after Markdown has been rendered, so no escape helps, but an invisible space does.
	trigger = pattern.MustCompile(`(?i)[@#]|\bgh-|\bwww|:\b|:[/+-]`)
)

func name(text string) string { return literal(wording.Shorten(text, view.PreviewLength)) }

// literal makes text stand for itself within a line of Markdown.
func literal(text string) string {
	const zeroWidthSpace = "\u200b"
	text = wording.OneLine(view.Printable(text))
	return markupEscaper.Replace(trigger.ReplaceAllStringFunc(text, func(start string) string {
		if start[0] == ':' {
			return ":" + zeroWidthSpace + start[1:]
		}
		return start + zeroWidthSpace
	}))
}
