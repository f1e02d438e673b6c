package ask

import (
	"slices"
	"strings"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// mention is where a sentence names a group.
type mention struct {
	notation.Span
	name *name
}

// sentence is one in normal form, with its figures and the groups that it names.
type sentence struct {
	plain    string
	figures  []observed.Said
	mentions []mention
	// all are the study's groups, if it has only two.
	all []*name
}

var (
	listsFigures = pattern.MustCompile(`^[^,;\d]{0,14}?(?:,? ?(?:vs\.?|versus|v\.?|and|compared (?:to|with)|against)|,) [(\[]?$`)
	parts        = pattern.MustCompile(`[,;]|\b(?:vs|versus|and|than|compared|while|whereas|but)\b`)
	turn         = pattern.MustCompile(`\b(?:although|whereas|but|however)\b`)
	withheld     = pattern.MustCompile(`\b(?:not (?:receive|given|take|treated with)(?: any| an?| the)?|without) $`)
	goesOn       = pattern.MustCompile(`;|, (?:and|with)\b|\b(?:and (?:had|was|were|an?|the|there)|while|whereas|but|although)\b`)
	opposes      = pattern.MustCompile(`\b(?:vs|versus|compared)\b`)
	setAgainst   = pattern.MustCompile(`(?i)\b(?:than|compared|comparison|relative|versus|vs)\b[^,;(]{0,25}$`)
	// overTime shows that two figures are of one group, or only count who was measured.
	overTime = cue.Of(`data ~8 available, available for, from ~3 # ~8 to ~1 #, before and after,
		pre and post*, between periods|visits, vs|versus|than|to|with ?at baseline`)
)

func (a *asking) inSentence(s *study.Sentence) (found []*candidate) {
	if !strings.ContainsAny(s.Raw, "0123456789") || s.Part&(study.Results|study.Unlabelled) == 0 || !a.mayName(s.Raw) || overTime.In(s.Text) {
		return nil
	}
	normal := notation.Normalise(s.Raw)
	read := sentence{plain: normal.Plain, figures: observed.InSentence(s, normal)}
	if len(read.figures) < 2 {
		return nil
	}
	cast, text := a.armsCast, phrase.Read(read.plain)
	for _, m := range a.Arms().Candidates(text) {
		if withheld.MatchString(read.plain[:text.Words[m.From].Start]) {
			return nil
		}
		read.mentions = append(read.mentions, mention{notation.Span{Start: text.Words[m.From].Start, End: text.Words[m.To-1].End}, a.nameOf(m.Arm.Label(),
			m.Arm)})
	}
	if doses := a.dosesIn(read.plain); len(doses) > len(cast.names[exposure]) && len(doses) > 1 && cast.names[comparator] != nil {
		read.mentions = slices.DeleteFunc(read.mentions, func(m mention) bool { return slices.Contains(cast.names[exposure], m.name) })
		read.mentions = slices.SortedFunc(slices.Values(append(read.mentions, doses...)), func(x, y mention) int { return x.Start - y.Start })
		cast.names[exposure] = lists.Map(doses, func(m mention) *name { return m.name })
		return a.inRounds(read, cast)
	}
	if len(a.Arms().Arms) == 2 {
		read.all = slices.Concat(cast.names[:]...)
	}
	if found = a.inRounds(read, cast); found == nil && a.hasOneExposure() {
		cast, read.mentions = a.literally(read.plain)
		read.all = nil
		found = a.inRounds(read, cast)
	}
	for _, c := range found {
		c.inAbstract = s.InAbstract
	}
	return found
}

// literally finds the question's own words for its sides, in a paper whose arms were not read.
func (a *asking) literally(plain string) (cast casting, mentions []mention) {
	text := cue.Split(plain)
	for s, wordings := range a.sides {
		other, wording := cue.Split(strings.Join(a.sides[1-s], " ")), cue.Split(wordings[0])
		var own []string
		for _, w := range wording.Words {
			isShared := slices.ContainsFunc(other.Words, func(o cue.Word) bool { return o.Text == w.Text })
			if printed := wording.Raw[w.Start:w.End]; w.Aside && !isShared && !w.IsNumber() && words.IsCapitals(printed+"XX") && len(printed) > 1 {
				own = []string{w.Text}
				break
			} else if !w.Aside && !isShared && len(a.Terms(w.Text).Except(roles).Except(treated)) > 0 {
				own = append(own, w.Text)
			}
		}
		n := &name{label: wordings[0]}
		if named := a.armsCast.names[s]; len(named) == 1 {
			n = named[0]
		}
		cast.names[s] = []*name{n}
		isWhole := !slices.ContainsFunc(own, func(word string) bool { return !thesaurus.Stems(plain).Has(thesaurus.Stems(word)[0]) })
		for i, w := range text.Words {
			if isWhole && slices.Contains(own, w.Text) && text.At(i-1) != "or" || inactive.In(wording) && !inactive.In(other) && i > 0 && inactive.IsAt(text,
				i) {
				mentions = append(mentions, mention{notation.Span{Start: w.Start, End: w.End}, n})
			}
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return a.Start - b.Start })
	return cast, mentions
}

// inRounds cuts a sentence wherever a group has its second figure. Each piece is about one outcome.
func (a *asking) inRounds(s sentence, cast casting) (found []*candidate) {
	if cast.names[exposure] == nil {
		return nil
	}
	owners, start := s.owners(), 0
	for from := 0; from < len(owners); {
		to := roundEnd(owners, from)
		end := s.clauseEnd(to)
		if turns := turn.FindAllStringIndex(s.gap(start, s.figures[from].Start), -1); turns != nil {
			start += turns[len(turns)-1][1]
		}
		c := a.fromClause(s, start, end)
		for i := from; i < to; i++ {
			for side, names := range cast.names {
				if slices.Contains(names, owners[i]) {
					c.parts[side] = append(c.parts[side], part{s.figures[i].Figure, owners[i]})
				}
			}
		}
		if len(c.parts[exposure]) == len(cast.names[exposure]) && len(c.parts[comparator]) == len(cast.names[comparator]) {
			if found != nil && c.namesNothing() {
				return nil // The sentence lists its outcomes first, and their figures after.
			}
			c.alone, a.hasArms = len(owners) == to-from, true
			found = append(found, c)
		}
		if owners[from] != nil {
			start = end
		}
		from = to
	}
	return found
}

func (a *asking) fromClause(s sentence, start, end int) *candidate {
	text := []byte(s.plain)
	for _, f := range s.figures {
		for i := f.Start; i < f.End; i++ {
			if text[i] < 'A' {
				text[i] = ' '
			}
		}
	}
	for _, m := range s.mentions {
		copy(text[m.Start:m.End], strings.Repeat(" ", m.End-m.Start))
	}
	c := &candidate{clause: string(text[min(start, end):end]), context: string(text[:s.figures[0].Start])}
	if c.when, _ = observed.WhenIn(c.clause); c.when.Text == "" {
		c.when, _ = observed.WhenIn(c.context)
	}
	if c.when.Text != "" {
		c.times = []observed.When{c.when}
	}
	c.change = typed.Changes.In(cue.Split(c.context + " " + c.clause))
	return c
}

var filler = thesaurus.StemSet(`p compared respectively vs group arm points md rd rr hr odds hazard ratio relative risk confidence interval`)

func (c *candidate) namesNothing() bool {
	when, rest := observed.WhenIn(c.clause)
	return when.Text == "" && !slices.ContainsFunc(thesaurus.Stems(rest).Except(summaries).Except(filler), func(term string) bool {
		return !thesaurus.IsNumber(term) &&
			len(term) > 1
	})
}

// captions are the sentences under figures, which may be all that gives their numbers.
func (a *asking) captions() (found []*study.Sentence) {
	for i := range a.Source.Blocks {
		if block := &a.Source.Blocks[i]; block.ContentKind == schemas.KindCaption && !study.IsTablePart(block) {
			for _, s := range prose.Sentences(block) {
				found = append(found, &study.Sentence{Text: cue.Split(s.Text), Block: block, Start: s.Start, Part: study.Results})
			}
		}
	}
	return found
}

// hasOneExposure is false where the question's words fit several arms, which a sentence may name in part.
func (a *asking) hasOneExposure() bool {
	fitting := lists.Filter(a.Arms().Arms, func(arm *arms.Arm) bool { return a.fit(exposure, a.nameOf(arm.Label(), arm)) >= leastFit })
	return len(fitting) <= 1 || len(a.Arms().Arms) == 2 && a.tied == nil
}
