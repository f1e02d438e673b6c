package arms

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
)

var mayName = cue.Of(`group|groups|arm|arms|condition|conditions|cohort|clusters`)

func newSurvey(paper *study.Paper) *survey {
	s := &survey{paper: paper, glossary: paper.Abbreviations, byKey: map[string]*label{}}
	for _, sentence := range paper.Sentences {
		if !sentence.InAbstract && sentence.Part&(study.Methods|study.Results) == 0 {
			continue
		}
		if reports := sentence.Part&(study.Results|study.Unlabelled) != 0; mayName.In(sentence.Text) || reports && opposes.In(sentence.Text) {
			text := phrase.Read(sentence.Raw)
			s.readSentence(text, sentence.Index)
			if reports {
				s.readOpposed(text, sentence.Index)
			}
		}
		s.readShortForms(sentence)
	}
	for i, t := range paper.Tables {
		s.readHeadings(t, len(paper.Sentences)+i)
	}
	return s
}

var (
	treatedWords = words.Set(`intervention interventional treatment treated experimental experiment study active test trial verum case drug`)
	controlWords = words.Set(`control comparison comparator reference standard`)
	// notLabels stand before "group" without naming an arm.
	notLabels = words.Set(`age patient participant subject total overall whole entire focus research working ethnic risk sub subgroup parallel first second third last single separate independent
		main large small blood muscle peer support assigned allocated randomised randomized allocation randomisation randomization equal remaining time baseline medical health clinical chronic
		time-by specific particular corresponding appropriate relevant new own target full final birth prospective retrospective population only mean characteristic variable
		dominant major various pharmacy hospital clinic school odd ratio point comparative factor term outcome session technique x by group week month day year visit score value level expected other pretest posttest pre post test-time follow-up pre-test post-test change
		general next variance predictor man woman male female boy girl model all item measure range number january february march april may june july august september october november december`)
	groupCode = cue.Of(`group|arm a|b|c|d|e|f|g|h|i|k|l|m|n|o|p|r|s|t|v|ii|iii|iv|1|2|3|4`)
)

func (s *survey) readSentence(text phrase.Text, place int) {
	for match := range mayName.All(text.Text) {
		if code, found := codeAt(text, match.From); found {
			s.define(s.use("group "+strings.ToUpper(text.At(code.To-1)), place), text, code)
			continue
		}
		run := labelBefore(text, match.From)
		if text.Joined(match.From) && text.Names(match.From) {
			run.From = text.RunBefore(match.From).From
		}
		plural := strings.HasSuffix(text.At(match.From), "s")
		conjunction := run.From - 1
		if text.At(conjunction) == "the" {
			conjunction--
		}
		paired := slices.Contains([]string{"and", "or", "vs", "versus"}, text.At(conjunction))
		modifies := !plural && text.Names(match.To) && !text.Pauses(match.To) && !phrase.IsSubjects(text.At(match.To)) && text.At(run.From-1) != "the"
		standsApart := text.Gap(match.From) != " " && !text.Joined(match.From) && text.Bracket(match.From) == ""
		if standsApart || modifies || plural && !paired && text.At(match.From) != "clusters" {
			continue
		}
		if paired && (plural || text.At(text.RunBefore(conjunction).From-2) == "between") {
			s.use(text.Print(labelBefore(text, conjunction)), place)
		}
		s.define(s.use(text.Print(run), place), text, cue.Match{From: run.From, To: match.To})
	}
	s.readBrackets(text, place)
}

var (
	opposes    = cue.Of(`than|versus|vs, compared with|to, between`)
	measures   = cue.Of(`time|times|rate|rates|score|scores|level|levels|ratings $`)
	beforeSide = cue.Of(`in|for|with|after|following|during|at|the|that|those|did|receiving|on`)
)

// readOpposed takes the sides of "than with placebo" and "between X and Y", which papers without parallel groups use.
func (s *survey) readOpposed(text phrase.Text, place int) {
	for match := range opposes.All(text.Text) {
		at := match.To
		for beforeSide.IsAt(text.Text, at) {
			at++
		}
		sides := text.List(at, len(text.Words))
		if text.At(match.From) != "between" {
			sides = sides[:min(1, len(sides))]
		}
		for _, side := range sides {
			printed := text.Print(side)
			if measures.In(cue.Split(s.glossary.Name(printed))) {
				continue
			}
			isUngrouped := !mayName.IsAt(text.Text, side.To) && !mayName.IsAt(text.Text, sides[len(sides)-1].To)
			if isUngrouped && (abbreviation.IsShortForm(printed) || inert.In(text.Slice(side.From, side.To)) || s.inTitle(printed)) {
				s.note(printed, place)
			}
		}
	}
}

func (s *survey) inTitle(printed string) bool {
	return phrase.Within(phrase.Stems(s.glossary.Name(printed)), phrase.Stems(s.paper.Title.Raw))
}

// readShortForms counts each "IG" as a use of "the intervention group".
func (s *survey) readShortForms(sentence *study.Sentence) {
	for _, word := range sentence.Words {
		if printed := sentence.Raw[word.Start:word.End]; printed != word.Text && strings.HasSuffix(strings.ToLower(s.glossary[printed]), " group") {
			s.use(printed, sentence.Index)
		}
	}
}

// codeAt tells "group A" from "in this group a fall was seen" and from "in each group 2 withdrew".
func codeAt(text phrase.Text, at int) (cue.Match, bool) {
	code, found := groupCode.At(text.Text, at)
	if !found || text.Gap(at+1) != " " || text.Joined(code.To) || phrase.IsUnit(text.At(code.To)) || text.Names(at-1) && text.Words[at+1].IsNumber() {
		return code, false
	}
	printed := text.Print(cue.Match{From: at + 1, To: code.To})
	return code, printed == strings.ToUpper(printed)
}

// labelBefore also takes the words that a name cannot hold but a label can: "study", "treated", "no".
func labelBefore(text phrase.Text, end int) cue.Match {
	from := end
	if word := text.At(end - 1); !text.Names(end-1) && (treatedWords()[word] || strings.HasSuffix(word, "ed") && text.At(end-2) == "the") {
		from--
	}
	if from == end || !text.Pauses(from) {
		from = text.RunBefore(from).From
	}
	if from < end && text.At(from-1) == "no" {
		from--
	}
	return cue.Match{From: from, To: end}
}

// readBrackets reads "yoga (intervention group)".
func (s *survey) readBrackets(text phrase.Text, place int) {
	for i := 1; i <= len(text.Words); i++ {
		inside, _, _ := strings.Cut(strings.ReplaceAll(text.Bracket(i), ";", ","), ",")
		if inside == "" || !mayName.In(cue.Split(inside)) {
			continue
		}
		if l := s.use(bareLabel(inside), place); l != nil && l.kind != specificLabel && (l.means == nil || !l.equated) {
			l.means, l.equated = s.describeBefore(text, i), true
		}
	}
}

var given = cue.Of(`received|receiving|underwent|undergoing|took|performed|used|consumed|continued|attended ?with|only, was|were ?also given|administered|offered|prescribed|fed, was|were treated|provided|injected with,
	patients|participants|subjects|children|women ?who received|underwent|receiving, patients|participants|subjects ?were given|treated ?with`)

// define reads what a label stands for: "the control group received saline", "group A (saline)", "group A: saline".
func (s *survey) define(l *label, text phrase.Text, at cue.Match) {
	if l == nil || l.kind == specificLabel || l.means != nil {
		return
	}
	inside := phrase.Read(text.Bracket(at.To))
	switch verb, found := given.At(text.Text, at.To); {
	case l.kind == codeLabel && mayName.In(inside.Text) && len(inside.Words) <= 3:
		l.means = s.newLabel(bareLabel(inside.Raw))
	case l.kind == codeLabel && inside.Names(0) && !strings.Contains(inside.Raw, "±"):
		l.means = s.describe(inside, 0, len(inside.Words))
	case found:
		l.means = s.describe(text, verb.To, len(text.Words))
	case l.kind == codeLabel && strings.HasSuffix(text.Gap(at.To), ": "):
		l.means = s.describe(text, at.To, len(text.Words))
	}
}

// readHeadings takes the columns that give their size, or that are called groups, when a table has two at least.
func (s *survey) readHeadings(t *table.Table, place int) {
	rows, tested := slices.Concat(t.Header, t.Rows), slices.ContainsFunc(t.Columns, table.Column.NamesP)
	for r, row := range t.Header {
		var headings []string
		for c, cell := range row.Cells {
			sized := notation.SizesIn(cell.Plain) != nil || r+1 < len(rows) && rows[r+1].Cells[c].IsSize()
			if c > 0 && (sized || mayName.In(cue.Split(cell.Printed)) || r == 0 && tested && s.isSubject(cell.Printed)) {
				headings = append(headings, cell.Printed)
			}
		}
		if len(headings) < 2 {
			continue
		}
		for _, heading := range headings {
			if l := s.use(bareLabel(heading), place); l != nil {
				l.headings++
			}
		}
	}
}

// isSubject reports whether a heading is a placebo, an abbreviation that the paper defines, or in the title.
func (s *survey) isSubject(heading string) bool {
	printed := bareLabel(heading)
	return s.glossary[printed] != "" || s.inTitle(printed) || inert.In(cue.Split(printed))
}

// bareLabel returns the "aspirin" of "Aspirin group (n = 20), mean".
func bareLabel(heading string) string {
	text := phrase.Read(heading)
	from := text.SkipDeterminers(0)
	if code, found := codeAt(text, from); found {
		return "group " + strings.ToUpper(text.At(code.To-1))
	}
	to := from
	for to < len(text.Words) && (text.Names(to) || treatedWords()[text.At(to)] || to == from && text.At(to) == "no") &&
		!groupNouns()[text.At(to)] && text.At(to) != "mean" && (to == from || !text.Pauses(to)) {
		to++
	}
	return text.Print(cue.Match{From: from, To: to})
}
