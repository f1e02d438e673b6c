package ask

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/study"
)

var (
	groupWord = pattern.MustCompile(`(?i)\b(?:the|group|arm)\b`)
	// explainsAfter follows a label, and explainsBefore ends at the bracket that holds one.
	explainsAfter = pattern.MustCompile(`^(?: (?:group|arm))?(?: ?\([nN] ?= ?\d+\))?(?: ?\(([^()]{4,200})\)|(?: ?[=:] |,? (?:who |which )?(?:also )?` +
		`(?:received|receiving|underwent|had|took|(?:was|were) (?:given|treated|presented|offered|administered)) )([^;.]{3,200}))`)
	explainsBefore = pattern.MustCompile(`(?:^|[,;:)] ?| or | either | versus )([^,;:()]{3,120}) ?\((?:(?i:the|group|arm) )?$`)
	nextGroup      = pattern.MustCompile(`,? (?:and|while|whereas|but) .{0,30}\b(?i:group|arm)\b.*|, (?:and )?\S+(?: \S+)? ?[=:].*|, (?i:group|arm) .*`)
)

// glossOf gathers the words with which the paper explains some labels: "group A (10 mg)", "A = saline", "a booklet (group B)".
func (a *asking) glossOf(labels []string) string {
	const mostGlosses = 3
	var found []string
	for _, label := range labels {
		core := strings.TrimSpace(groupWord.ReplaceAllString(label, ""))
		if core == "" {
			continue
		}
		expression := `(?i:` + strings.ReplaceAll(regexp.QuoteMeta(core), " ", " ?") + `)`
		if len(core) <= len("II") {
			expression = regexp.QuoteMeta(core)
		}
		finder, err := regexp.Compile(`\b` + expression + `\b`)
		if err != nil {
			continue
		}
		first, start := strings.ToLower(strings.Fields(core)[0]), len(found)
		for _, text := range a.explanations() {
			if len(found)-start < mostGlosses && strings.Contains(strings.ToLower(text), first) {
				found = append(found, glossesIn(text, finder.FindAllStringIndex(text, -1))...)
			}
		}
	}
	return strings.Join(found, " ")
}

func glossesIn(text string, places [][]int) (found []string) {
	const reach = 160
	for _, at := range places {
		if match := explainsBefore.FindStringSubmatch(words.Tail(text[:at[0]], reach)); match != nil {
			found = append(found, match[1])
		} else if match := explainsAfter.FindStringSubmatch(text[at[1]:]); match != nil {
			found = append(found, sizeNote.ReplaceAllString(match[1]+nextGroup.ReplaceAllString(match[2], ""), ""))
		}
	}
	return found
}

// readExplanations lists the texts in which a paper says what its groups had.
func (a *asking) readExplanations() (texts []string) {
	for _, s := range a.Sentences {
		if s.Part&(study.Methods|study.Unlabelled) != 0 || s.InAbstract && s.Part&study.Results == 0 {
			texts = append(texts, notation.Normalise(s.Raw).Plain)
		}
	}
	for _, t := range a.Tables {
		texts = append(texts, t.Notes)
	}
	return texts
}

// isDescribed reports whether one sentence of the abstract or the methods has most of a long wording. A short one may be there by chance.
func (a *asking) isDescribed(asked terms) bool {
	const fewest, most = 3, 0.7
	return len(asked) >= fewest && slices.ContainsFunc(a.explanations(), func(text string) bool { return asked.ShareIn(a.Terms(text)) >= most })
}
