package corrections

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/schemas"
)

// noReasonLeft stands for a verdict's rationale of which nothing is left.
const noReasonLeft = "The analyst's reason for this verdict rested on a finding that has since been dismissed."

var (
	// mention skips quotations, code and addresses, where V1 may be a part of the brain.
	mention = pattern.MustCompile("“[^”]*”|`[^`]*`|\\]\\([^)]*\\)|https?://\\S+|" + `\(([IV]\d+)\)|\b([IV]\d+)\b`)
	// citation is a bracket of ids, which ends the accusation that it backs.
	citation     = pattern.MustCompile(`\([IV]\d+(?:(?:, | and )[IV]\d+)*\)`)
	findingID    = pattern.MustCompile(`[IV]\d+`)
	conjunction  = pattern.MustCompile(`^[,;]? (?:and )?`)
	checkCounted = pattern.MustCompile(`\b\d+ checks?\b`)
)

// retraction edits the analyst's prose, which was written while the dismissed findings stood.
// It is done to the audit and not to a page, so that downloads, the database and the report say the same.
type retraction struct {
	*schemas.Dismissed
	gone map[string]bool
	// statistics are those of the dismissed checks that no standing accusation has too.
	statistics []string
}

// retract takes the dismissed findings out of what sums the paper up, and marks them everywhere else.
func retract(record *schemas.Record, dismissed *schemas.Dismissed, gone map[string]bool) {
	r := retraction{Dismissed: dismissed, gone: gone}
	for _, check := range dismissed.Checks {
		if check.IsFlagged() && !slices.ContainsFunc(record.VerificationChecks, func(other schemas.Check) bool {
			return other.IsFlagged() && pairing.Repeats(other.Reported, check.Reported)
		}) {
			r.statistics = append(r.statistics, check.Reported)
		}
	}
	a, s, m := &record.Assessment, &record.Summary, &record.Methodology
	a.VerdictRationale = cmp.Or(r.cut(a.VerdictRationale), noReasonLeft)
	a.Weaknesses, a.WouldStrengthen = r.cutEach(a.Weaknesses), r.cutEach(a.WouldStrengthen)

	r.mark(&a.EvaluationFrame, &record.ExternalVerificationSummary, &record.Provenance.AccessNotes)
	r.markEach(a.Strengths, record.AnalystNotes)
	for _, score := range a.Scores.All() {
		r.mark(&score.Rationale)
	}
	for i := range a.Criteria {
		r.mark(&a.Criteria[i].Remedy)
	}
	for i := range record.Claims {
		r.mark(&record.Claims[i].Support.Rationale)
	}
	for _, issues := range [][]schemas.Issue{record.Issues, dismissed.Issues} {
		for i := range issues {
			r.mark(&issues[i].Description, &issues[i].Impact)
		}
	}
	for i := range record.CitationChecks {
		r.mark(&record.CitationChecks[i].Note)
	}
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		return // It copies the rest from the paper, where nothing is a mention.
	}
	r.statistics = nil // A summary gives the paper's numbers without accusing it.
	s.Abstract, s.Contribution, s.ArgumentOutline = r.cut(s.Abstract), r.cut(s.Contribution), r.cutEach(s.ArgumentOutline)
	r.mark(&m.Approach, &m.Design, &m.Scope)
	r.markEach(s.ResearchQuestions, m.Methods, m.TransparencyNotes, m.AcknowledgedLimitations)
	for i := range m.Signals {
		r.mark(&m.Signals[i].Note)
	}
	for i := range m.DataSources {
		r.mark(&m.DataSources[i].Description)
	}
	for i := range record.Evidence {
		r.mark(&record.Evidence[i].Description)
	}
	for i := range record.Concepts {
		r.mark(&record.Concepts[i].Definition, &record.Concepts[i].Notes)
	}
}

func (r retraction) marked(text string) string {
	return mention.ReplaceAllStringFunc(text, func(found string) string {
		if r.gone[found] {
			return found + schemas.DismissedMark
		} else if id := strings.Trim(found, "()"); r.gone[id] {
			return "(" + id + schemas.DismissedMarkInBrackets + ")"
		}
		return found
	})
}

func (r retraction) mark(texts ...*string) {
	for _, text := range texts {
		*text = r.marked(*text)
	}
}

func (r retraction) markEach(lists ...[]string) {
	for _, list := range lists {
		for i := range list {
			r.mark(&list[i])
		}
	}
}

// restsOnDismissed reports whether a text names a dismissed finding by its id or its title, gives its numbers, or counts it.
func (r retraction) restsOnDismissed(text string) bool {
	hasTitle := func(issue schemas.Issue) bool {
		return strings.Contains(issue.Title, " ") && strings.Contains(strings.ToLower(text), strings.ToLower(issue.Title))
	}
	return r.marked(text) != text || slices.ContainsFunc(r.Issues, hasTitle) || len(r.Checks) > 0 && checkCounted.MatchString(text) ||
		slices.ContainsFunc(r.statistics, func(statistic string) bool { return pairing.Repeats(text, statistic) })
}

// cutEach drops an entry whose first sentence goes, since the others only enlarge on it.
func (r retraction) cutEach(list []string) (kept []string) {
	for _, entry := range list {
		if sentences := sentencesOf(entry); len(sentences) > 0 && r.standing(sentences[0]) == "" {
			r.Passages = append(r.Passages, r.marked(entry))
		} else {
			kept = append(kept, r.cut(entry))
		}
	}
	return kept
}

// cut returns a text without what rests on dismissed findings, and keeps the sentences that it changes.
func (r retraction) cut(text string) string {
	for _, sentence := range sentencesOf(text) {
		standing := r.standing(sentence)
		if standing == sentence {
			continue
		}
		r.Passages = append(r.Passages, r.marked(sentence))
		before, after, _ := strings.Cut(text, sentence)
		if standing == "" {
			after = strings.TrimPrefix(after, " ")
		}
		text = strings.TrimSpace(before + standing + after)
	}
	return text
}

// standing is what is left of a sentence: all, nothing, or the other entries of a list such as "Against: a (I1) and b (I2).".
func (r retraction) standing(sentence string) string {
	if !r.restsOnDismissed(sentence) {
		return sentence
	}
	sentence = citation.ReplaceAllStringFunc(sentence, func(bracket string) string {
		if ids := slices.DeleteFunc(findingID.FindAllString(bracket, -1), func(id string) bool { return r.gone[id] }); len(ids) > 0 {
			return "(" + strings.Join(ids, ", ") + ")"
		}
		return bracket
	})
	if !r.restsOnDismissed(sentence) {
		return sentence
	}
	label, list, _ := strings.Cut(sentence, ": ")
	var entries []string
	start := 0
	for _, bracket := range citation.FindAllStringIndex(list, -1) {
		entries, start = append(entries, conjunction.ReplaceAllString(list[start:bracket[1]], "")), bracket[1]
	}
	if entries = slices.DeleteFunc(entries, r.restsOnDismissed); len(entries) == 0 || list[start:] != "." || r.restsOnDismissed(label) {
		return ""
	}
	return label + ": " + wording.List(entries...) + "."
}

// sentencesOf ends no sentence within a quotation.
func sentencesOf(text string) (sentences []string) {
	start := -1
	for _, sentence := range prose.Sentences(&schemas.Block{Text: text}) {
		if start < 0 {
			start = sentence.Start
		}
		if whole := text[start : sentence.Start+len(sentence.Text)]; strings.Count(whole, "“") <= strings.Count(whole, "”") {
			sentences, start = append(sentences, whole), -1
		}
	}
	if start >= 0 {
		sentences = append(sentences, text[start:])
	}
	return sentences
}
