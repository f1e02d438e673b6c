package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
)

var shares = words.Set(`proportion proportions percentage percentages number numbers share fraction percent majority`)

// countsPeople tells "patients" and "the proportion of patients", whose outcome is what they did.
func (c *clause) countsPeople(at int) bool {
	run := c.Run(c.SkipDeterminers(at))
	if run.To > run.From && shares()[c.At(run.To-1)] && c.At(run.To) == "of" {
		if run = c.Run(c.SkipDeterminers(run.To + 1)); run.To == run.From {
			return run.From < len(c.claimed) && c.claimed[run.From]
		}
	}
	for i := run.From; i < run.To; i++ {
		if word := c.At(i); phrase.IsSubjects(word) && (word != "patient" && word != "participant" && word != "subject") {
			return true
		}
	}
	return false
}

var (
	// lightVerbs add nothing to their object: to "achieve remission" is remission.
	lightVerbs = cue.Of(`had|have|having|has|with|experienc*|report*|achiev*|develop*|reach*|show*|suffer*|attain*|met|meet*|exhibit*|present*|demonstrat* ?from|with`)
	verbNouns  = []verbNoun{
		{cue.Of(`use|used|using|took|take|taking`), "use of "}, {cue.Of(`requir*|need*`), "need for "}, {cue.Of(`receiv*`), "receipt of "}, {cue.Of(`died|die|dying`), "death"},
	}
)

// verbNoun is what to call a deed. A noun that ends in a space takes the verb's object.
type verbNoun struct {
	verb *cue.List
	noun string
}

// groupVerbs say which people are meant, and not what came of them.
var groupVerbs = words.Set(`treated assigned allocated randomised randomized enrolled recruited included aged`)

// deed names what people did: "fewer patients in the aspirin group needed surgery".
func (c *clause) deed(from int) []outcome {
	for at := from; at < c.To; at++ {
		describesSubjects := phrase.IsSubjects(c.At(at-1)) && (c.At(at) == "with" || strings.HasSuffix(c.At(at), "ing"))
		isVerb := c.IsVerb(at) || c.At(at-1) == "to" && c.Names(at) || describesSubjects || c.At(at) == "died"
		if !isVerb || copulas()[c.At(at)] && !c.Names(at+1) || c.At(at) == "compared" || c.claimed[at] || groupVerbs()[c.At(at)] {
			continue
		}
		if verb, found := lightVerbs.At(c.Text.Text, at); found || copulas()[c.At(at)] {
			if outcomes := c.outcomesAt(max(verb.To, at+1)); len(outcomes) > 0 {
				return outcomes
			}
		} else if !slices.ContainsFunc(c.anchors, func(a anchor) bool { return a.From == at }) && !c.isReceiving(at) {
			return c.verbPhrase(at)
		}
	}
	return nil
}

// isReceiving tells the verb of "patients treated with aspirin", which names a group.
func (c *clause) isReceiving(at int) bool {
	isObject := func(m mention) bool { return m.From > at && m.From <= at+3 && c.At(at+1) != "in" }
	return c.At(at-1) == "who" && treatment.IsAt(c.Text.Text, c.SkipDeterminers(at+1)) || slices.ContainsFunc(c.mentions, isObject)
}

func (c *clause) verbPhrase(at int) []outcome {
	object := c.Noun(at + 1)
	for _, known := range verbNouns {
		if known.verb.IsAt(c.Text.Text, at) && (object.To > object.From) == strings.HasSuffix(known.noun, " ") {
			return []outcome{{c.Glossary.Name(known.noun + c.Print(object)), object.To}}
		}
	}
	if object.To == object.From && prepositions()[c.At(at+1)] && c.At(at+1) != "than" {
		object = c.Noun(at + 2)
	}
	if object.To == object.From && c.IsVerb(at) && slices.ContainsFunc(verbNouns, func(known verbNoun) bool { return known.verb.IsAt(c.Text.Text, at) }) {
		return nil
	}
	end := at + 1
	if object.To > object.From && !c.Pauses(at+1) {
		end = object.To
	}
	return []outcome{{c.Glossary.Name(c.Print(cue.Match{From: at, To: end})), end}}
}
