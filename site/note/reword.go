package note

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

const anyID = `[CEIVKDMRS][1-9]\d*`

var (
	// mention is a quotation, where V1 may be a part of the brain; a bracket of ids; or an id, with the noun that may lead it.
	mention = pattern.MustCompile(`“[^”]*”|"[^"]*"| ?\((?:(?:see|cf\.) )?` + anyID + `(?:(?:,|;| and) ` + anyID + `)*\)|` +
		`\b(?:(?i:claim|check|issue|evidence|vitamin) )?` + anyID + `\b`)
	itemID = pattern.MustCompile(`\b` + anyID + `\b`)
	// paragraphBreak takes each item of a list for a paragraph, and drops an id that labels it.
	paragraphBreak = pattern.MustCompile(`\n\s*\n|(?m:^)[-*] (?:V\d+: )?`)
	imputation     = pattern.MustCompile(`(?i)\b(?:fraud|fabricat|falsified|misconduct|dishonest|plagiari|p-hack|doctored|faked|decei[tv])`)
)

// reworded is an analyst's prose as plain paragraphs. Ids become words, and a sentence goes if it rests on a dismissed finding or imputes a motive.
func (d *draft) reworded(markdown string, in schemas.Issue) (paragraphs []string) {
	for part := range strings.SplitSeq(paragraphBreak.ReplaceAllString(markdown, "\x00"), "\x00") {
		plain := markup.Plain(part)
		if label, _, isItem := strings.Cut(plain, schemas.DismissedMark+": "); isItem && !strings.Contains(label, " ") {
			continue
		}
		var kept []string
		for _, text := range prose.Split(plain) {
			if !d.isDismissed(text) && !d.imputes(text, in) {
				kept = append(kept, d.withoutIDs(innocentReason.Replace(text), in))
			}
		}
		if len(kept) > 0 {
			paragraphs = append(paragraphs, wording.Join(" ", kept...))
		}
	}
	return paragraphs
}

func (d *draft) titleOf(issue schemas.Issue) string {
	if d.imputes(issue.Title, issue) || d.isDismissed(issue.Title) {
		return "A point on " + view.Words(issue.Category)
	}
	return d.withoutIDs(issue.Title, issue)
}

func (d *draft) isDismissed(text string) bool {
	return strings.Contains(text, schemas.DismissedMark) || strings.Contains(text, schemas.DismissedMarkInBrackets+")") ||
		slices.ContainsFunc(d.audit.Dismissed.Checks, func(check schemas.Check) bool {
			// A lone number or word may as well be another result's.
			return strings.Contains(check.Reported, " ") && strings.Contains(text, check.Reported)
		})
}

// imputes spares a word that is the paper's own subject, as in one on detecting fraud or fabricating scaffolds.
func (d *draft) imputes(text string, in schemas.Issue) bool {
	return slices.ContainsFunc(imputation.FindAllString(text, -1), func(word string) bool {
		return !strings.Contains(strings.ToLower(d.ownWords(in)), strings.ToLower(word))
	})
}

func (d *draft) ownWords(in schemas.Issue) string {
	return d.record.Bibliographic.Title + " " + in.Quote
}

func (d *draft) withoutIDs(text string, in schemas.Issue) string {
	if !itemID.MatchString(text) {
		return text
	}
	printed := itemID.FindAllString(d.ownWords(in), -1)
	isOthers := func(id string) bool { return d.nameOf(id, in) == "" || slices.Contains(printed, id) }
	reworded := mention.ReplaceAllStringFunc(text, func(found string) string {
		ids := itemID.FindAllString(found, -1)
		switch {
		case strings.ContainsAny(found, `“"`), strings.HasPrefix(strings.ToLower(found), "vitamin"), slices.ContainsFunc(ids, isOthers):
			return found
		case strings.HasSuffix(found, ")"):
			return ""
		}
		return d.nameOf(ids[0], in)
	})
	if strings.HasPrefix(reworded, "the ") && !strings.HasPrefix(text, "the ") {
		return wording.Capitalised(reworded)
	}
	return reworded
}

// nameOf says in words what an id stands for. It is empty for one that the record does not have.
func (d *draft) nameOf(id string, in schemas.Issue) string {
	const longestName = 70
	named := func(noun, words string) string {
		if words == "" {
			return strings.TrimSuffix(noun, " of")
		}
		return noun + " “" + wording.Shorten(wording.OneLine(strings.TrimSuffix(words, ".")), longestName) + "”"
	}
	r := d.record
	if check, found := d.checks[id]; found {
		return named("the check of", cmp.Or(check.Reported, check.Quote))
	}
	if i := slices.IndexFunc(r.Issues, func(issue schemas.Issue) bool { return issue.ID == id }); i >= 0 {
		if itemID.MatchString(r.Issues[i].Title) || d.imputes(r.Issues[i].Title, r.Issues[i]) {
			return "another point"
		}
		return named("the point", r.Issues[i].Title)
	}
	if i := slices.IndexFunc(r.Concepts, func(concept schemas.Concept) bool { return concept.ID == id }); i >= 0 {
		return named("the term", r.Concepts[i].Term)
	}
	if i := slices.IndexFunc(r.Methodology.DataSources, func(source schemas.DataSource) bool { return source.ID == id }); i >= 0 {
		return named("the data", r.Methodology.DataSources[i].Name)
	}
	if i := slices.IndexFunc(r.ExternalSources, func(source schemas.ExternalSource) bool { return source.ID == id }); i >= 0 {
		return named("the source", r.ExternalSources[i].Title)
	}
	if i := slices.IndexFunc(r.CitationChecks, func(cited schemas.CitationCheck) bool { return cited.ID == id }); i >= 0 {
		return named("the reference", r.CitationChecks[i].Reference)
	}
	thesis, _ := d.record.Thesis()
	switch q, found := d.quoted[id]; {
	case !found:
		return ""
	case id == thesis.ID:
		return "the main conclusion"
	case *q.Quote != "" && *q.Quote == in.Quote:
		return "the passage quoted here"
	default:
		return named(map[byte]string{'C': "the claim", 'E': "the result", 'M': "the statement"}[id[0]], *q.Quote)
	}
}

// stockWords are all that the built-in analyst adds to its checks' results in a description.
var stockWords = pattern.MustCompile(`- V\d+(?: \(dismissed\))?:|- \d+ more, listed with the checks\.|Could the authors clarify this\?`)

// isInOurWords reports whether an issue is as the built-in analyst made it from checks, even if another part of the record was edited.
func (d *draft) isInOurWords(issue schemas.Issue, first schemas.Check) bool {
	if d.record.Provenance.Analyst.Kind != schemas.AnalystBuiltin || !d.audit.RecordEdited {
		return d.audit.IsByRules()
	}
	rest := stockWords.ReplaceAllString(issue.Description, "")
	for _, check := range slices.Concat(d.record.VerificationChecks, d.audit.Dismissed.Checks) {
		if check.IsFlagged() {
			rest = strings.Replace(rest, prose.Literal(check.Result), "", 1)
		}
	}
	meaning := checks.MeaningOf(first)
	return strings.TrimSpace(rest) == "" && slices.ContainsFunc([]string{meaning.One, meaning.Several, meaning.Question}, func(title string) bool {
		return title != "" && strings.Contains(issue.Title, title)
	})
}
