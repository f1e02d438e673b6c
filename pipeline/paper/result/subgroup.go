package result

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
)

var (
	subgroupOpeners = cue.Of(`among|amongst|in|for ?the ?subgroup|subset ?of`)
	wholeSample     = words.Set(`patients participants subjects individuals people persons patient participant subject volunteers respondents`)
)

// subgroup reads "among women" and "in patients with diabetes".
func (c *clause) subgroup() string {
	for match := range subgroupOpeners.All(c.words()) {
		run := c.Run(c.From + match.To)
		last := c.At(run.To - 1)
		if run.To == run.From || !phrase.IsSubjects(last) || c.mentionAfter(run.To) >= 0 && c.mentions[c.mentionAfter(run.To)].From <= run.To+4 {
			continue
		}
		if tail := c.Noun(run.To + 1); (c.At(run.To) == "with" || c.At(run.To) == "without") && tail.To > tail.From {
			run.To = tail.To
		}
		if c.At(run.To) == "aged" || unfinished.In(c.Slice(run.From, run.To)) {
			return c.Glossary.Name(c.upToPause(run.From))
		}
		if run.To-run.From > 1 || !wholeSample()[last] {
			return c.Glossary.Name(c.Print(run))
		}
	}
	if match, found := condition.Find(c.words()); found && c.From+match.To < c.To {
		return c.At(c.From+match.To-2) + " with " + c.Glossary.Name(c.upToPause(c.From+match.To))
	}
	return ""
}

var (
	condition = cue.Of(`when|if ?the patients|participants|subjects had`)
	// unfinished ends a name that only the words after it complete: "patients with a high".
	unfinished = cue.Of(`high|low|higher|lower|aged $`)
)

// upToPause prints from a word to the next comma, bracket or verb, which keeps a threshold: "BMI >30".
func (c *clause) upToPause(from int) string {
	const longest = 8
	to := from + 1
	for to < min(c.To, from+longest) && !strings.ContainsAny(c.Gap(to), ",;:([") && !c.claimed[to] && c.At(to) != "respectively" &&
		(!c.IsVerb(to) || c.At(to) == "aged") {
		to++
	}
	for to > from+1 && (prepositions()[c.At(to-1)] || c.SkipDeterminers(to-1) >= to) {
		to--
	}
	rest := c.Raw[c.Words[to-1].End:]
	return c.Printed(cue.Match{From: from, To: to}) + rest[:len(rest)-len(strings.TrimLeft(rest, "²"))]
}
