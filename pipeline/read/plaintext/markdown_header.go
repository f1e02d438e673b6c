package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// The header is read line by line, because a YAML parser refuses much that people write, such as a colon in a title.
var (
	yamlFence = pattern.MustCompile(`^(?:-{3,}|\.\.\.)\s*$`)
	yamlField = pattern.MustCompile(`^(\s*)["']?([\w-]+)["']? ?:\s*(.*?)\s*$`)
	yamlItem  = pattern.MustCompile(`^\s*- (?:name:)?\s*(.*?)\s*$`)
)

// yamlLines returns those of a leading YAML block, and the text after it. A block that has lost a fence must name a title.
func yamlLines(text string) (lines []string, rest string) {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, " \t\n"), "\n")
	opened, hasField, atFirstGap := strings.HasPrefix(first, "---") && yamlFence.MatchString(first), false, ""
	if !opened && !strings.HasPrefix(first, "title:") {
		return nil, text
	} else if !opened {
		lines, hasField = []string{first}, true
	}
	gap := -1
	for rest != "" {
		line, after, _ := strings.Cut(rest, "\n")
		isBlank := strings.TrimSpace(line) == ""
		if hasField && yamlFence.MatchString(line) {
			return lines, after
		}
		startsParagraph := len(lines) == 0 || strings.TrimSpace(lines[len(lines)-1]) == ""
		if (startsParagraph || !hasField) && !isBlank && !yamlField.MatchString(line) && !strings.ContainsAny(line[:1], " \t#-") {
			break
		}
		if hasField = hasField || yamlField.MatchString(line); hasField && isBlank && gap < 0 {
			gap, atFirstGap = len(lines), after
		}
		lines, rest = append(lines, line), after
	}
	if gap < 0 || !slices.ContainsFunc(lines[:gap], func(line string) bool { return strings.HasPrefix(line, "title:") }) {
		return nil, text
	}
	return lines[:gap], atFirstGap
}

// cutYAMLHeader reads the fields and lists of a leading YAML block, without those that are nested in others.
func cutYAMLHeader(text string) (header schemas.Metadata, terms []rights.Passage, rest string) {
	lines, rest := yamlLines(text)
	name, margin, value := "", -1, ""
	for _, line := range lines {
		field, item := yamlField.FindStringSubmatch(line), yamlItem.FindStringSubmatch(line)
		switch {
		case field != nil && (margin < 0 || len(field[1]) <= margin):
			name, margin, value = strings.ToLower(field[2]), len(field[1]), strings.TrimSuffix(strings.TrimLeft(field[3], "|>"), "-")
			if strings.HasPrefix(value, "[") && name != "title" {
				value = strings.NewReplacer(",", ";", `"`, "").Replace(strings.Trim(value, "[]"))
			}
			setField(&header, name, strings.Trim(value, `"'`))
		case strings.HasPrefix(line, "#"):
			terms = append(terms, rights.Passage{Text: line, Place: rights.Aside})
			continue
		case name == "title" || name == "abstract":
			value = strings.TrimSpace(value + " " + strings.TrimSpace(line))
			setField(&header, name, strings.Trim(value, `"'`))
		case item != nil:
			setField(&header, name, strings.Trim(item[1], `"'`))
		}
		switch name {
		case "licence", "license", "rights", "copyright":
			terms = append(terms, rights.Passage{Text: strings.ReplaceAll(line, `"`, ""), Place: rights.Imprint})
		case "title", "abstract", "keywords":
		default:
			terms = append(terms, rights.Passage{Text: line, Place: rights.Aside})
		}
	}
	return header, terms, rest
}
