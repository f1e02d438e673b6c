package checks

import (
	"slices"
	"strconv"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/measured"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/thesaurus"
	"paperaudit/schemas"
)

var trialSizeCheck = check{
	id: "same_trial_size", title: "Size in another report of the trial", scope: schemas.ScopeCrossPaper,
	doc: "Papers that give one registration number as their own report one trial. Where each says that another number was randomised, in all or to an arm, " +
		"and neither prints the other's, both get a query. A protocol, a substudy, a follow-up and a pooled analysis get none.",
	run:     againstOthers(compareTrialSizes),
	meaning: Meaning{Question: "Why do two reports of this trial give different sizes?", OfStudy: true},
}

var trialBaselineCheck = check{
	id: "same_trial_baseline", title: "Baseline in another report of the trial", scope: schemas.ScopeCrossPaper,
	doc: "Compares the means, SDs and counts that two reports of a trial give at baseline, for the same arm with the same size and under the same name. " +
		"A gap beyond rounding is a query on both, unless other units could explain it.",
	run:     againstOthers(compareBaselines),
	meaning: Meaning{Question: "Why do two reports of this trial give different values at baseline?"},
}

func againstOthers(compare func(*subject, Other) []finding) func(*subject) []finding {
	return func(s *subject) (findings []finding) {
		for _, other := range s.outside.Papers {
			for _, f := range compare(s, other) {
				if s.study.Scanned || other.Study.Scanned {
					f.explain("one of the papers was recognised from pictures, and may be misread")
				}
				f.Against.PaperID, f.Against.Title = other.ID, other.Study.Source.Metadata.Title
				findings = append(findings, f)
			}
		}
		return findings
	}
}

var (
	// ofAStage is read in a title, ofSome in an abstract before its results, and ofAPart in the introduction and the methods.
	ofAStage = cue.Of(`extension|protocol|rationale|pilot|feasibility|survivors|completers|responders|pooled|combined|preliminary|followup, follow up, long term`)
	ofSome   = cue.Of(`extension|survivors|reconsented|recontacted, follow up study, follow up of ~4 trial|participants, originally|previously randomi*|enrolled`)
	ofAPart  = cue.Of(`substudy|subsample, sub study|sample, ancillary study, secondary analysis of, parent trial|study, the main|larger|original trial,
		are|were|is|was a subset of, part of a larger`)
)

// reportsAll is false for a paper that may be of only some of a trial's subjects, or of more than those.
func reportsAll(s *paper.Study) bool {
	says := func(sentences []*study.Sentence, cues *cue.List) bool {
		return slices.ContainsFunc(sentences, func(sentence *study.Sentence) bool { return cues.In(sentence.Text) })
	}
	opening := s.Abstract(study.Anywhere &^ (study.Results | study.Conclusion))
	return s.Design.Kind.IsFirstHand() && !partOfATrial.In(s.Title) && !ofAStage.In(s.Title) &&
		!says(opening, partOfATrial) && !says(opening, ofSome) && !says(s.Body(study.Introduction|study.Methods|study.Unlabelled), ofAPart)
}

var measuresNoPeople = cue.Of(`# %|percent|mg|g|kg|ml|l|mm|cm|mmhg|iu|s|seconds|min|minutes|h|hour|hours|day|days|week|weeks|month|months|year|years|points`)

// prints reports whether a paper has a number anywhere that it may be of subjects: as a size, or outside the tables and without a unit.
func prints(s *paper.Study, count int) bool {
	isSize := slices.ContainsFunc(s.GroupSizes(), func(size flow.Size) bool { return size.N == count })
	return isSize || slices.ContainsFunc(s.Source.Blocks, func(block schemas.Block) bool {
		if block.ContentKind == schemas.KindReference || len(block.Rows) > 0 {
			return slices.Contains(notation.SizesIn(block.Text), count)
		}
		text := cue.Split(block.Text)
		for at := range text.Words {
			if found, _ := notation.CountAt(text, at); found == count && !measuresNoPeople.IsAt(text, at) {
				return true
			}
		}
		return false
	})
}

// randomised is the number that a paper states of an arm, or with nil of all. It is false unless there is just one.
func randomised(s *paper.Study, arm *arms.Arm) (flow.Size, bool) {
	stated := flow.Stated(s.Sizes(), arm, schemas.StageRandomised)
	if len(stated) == 0 || slices.ContainsFunc(stated, func(size flow.Size) bool { return size.N != stated[0].N }) {
		return flow.Size{}, false
	}
	return stated[0], true
}

// sameArm reports whether arms of two reports are one. Nil is the whole sample.
func sameArm(a, b *arms.Arm) bool {
	if a == nil || b == nil {
		return a == b
	}
	same := func(x, y string) bool { return measured.Same(thesaurus.Stems(x), thesaurus.Stems(y)) }
	return a.Dose == b.Dose && (!a.Unnamed && same(a.Name, b.Name) || a.IsControl() && b.IsControl() && (a.Name == "" || b.Name == "") ||
		!a.Unnamed && !b.Unnamed && slices.ContainsFunc(a.Wordings(), func(x string) bool {
			return slices.ContainsFunc(b.Wordings(), func(y string) bool { return same(x, y) })
		}))
}

// armPairs has the arms of one report that are each just one of the other's, after nil for the whole sample.
func armPairs(own, other *paper.Study) [][2]*arms.Arm {
	pairs := [][2]*arms.Arm{{}}
	for _, a := range own.Arms().Arms {
		theirs := lists.Filter(other.Arms().Arms, func(b *arms.Arm) bool { return sameArm(a, b) })
		if len(theirs) == 1 && lists.Count(own.Arms().Arms, func(a *arms.Arm) bool { return sameArm(a, theirs[0]) }) == 1 {
			pairs = append(pairs, [2]*arms.Arm{a, theirs[0]})
		}
	}
	return pairs
}

func compareTrialSizes(s *subject, other Other) (findings []finding) {
	if other.Trial == "" {
		return nil
	}
	for _, pair := range armPairs(s.study, other.Study) {
		own, isStated := randomised(s.study, pair[0])
		theirs, isStatedThere := randomised(other.Study, pair[1])
		if !isStated || !isStatedThere {
			continue
		}
		f := onSize(own)
		f.against(theirs.In.Location(), "")
		switch {
		case own.N == theirs.N:
			f.agree("Another report of the trial gives the same number as randomised.")
		case !reportsAll(s.study) || !reportsAll(other.Study) || len(s.study.Arms().Arms) != len(other.Study.Arms().Arms) && pair[0] == nil ||
			prints(s.study, theirs.N) || prints(other.Study, own.N) || max(own.N, theirs.N) >= 2*min(own.N, theirs.N):
			f.leaveOpen("Another report of the trial gives another number, which need not count the same people.")
		default:
			f.Against.Value = strconv.Itoa(theirs.N)
			f.ask("one report may leave out people whom the other counts", "Another report of the trial gives another number as randomised.")
		}
		if findings = append(findings, f); own.N != theirs.N && pair[0] == nil {
			break // The arms would only say so again.
		}
	}
	return findings
}

func onValue(v measured.Value) finding {
	if v.Table == nil {
		return inSentence(v.In.Sentence, v.Printed)
	}
	return inCells(&printed.Sheet{Table: v.Table.Table}, v.Table.Rows[v.Row], v.Column)
}

func compareBaselines(s *subject, other Other) (findings []finding) {
	if other.Trial == "" {
		return nil
	}
	for _, pair := range armPairs(s.study, other.Study) {
		ours, theirs := baselineOf(s.study, pair[0]), baselineOf(other.Study, pair[1])
		var matched [][2]measured.Value
		agreeing := 0
		for _, own := range ours {
			if twins := namesakes(theirs, own); len(twins) == 1 && len(namesakes(ours, twins[0])) == 1 {
				matched, agreeing = append(matched, [2]measured.Value{own, twins[0]}), agreeing+lists.OneIf(valuesMeet(own, twins[0]))
			}
		}
		for _, values := range matched {
			f, their := onValue(values[0]), onValue(values[1])
			f.against(their.Location, "")
			switch {
			case valuesMeet(values[0], values[1]):
				f.agree("Another report of the trial gives the same at baseline, within rounding.")
			case mayBeOtherUnits(values[0], values[1]):
				f.leaveOpen("Another report of the trial gives a value so far from it that it may be in other units, or by another definition.")
			case 2*agreeing < len(matched) && (!reportsAll(s.study) || !reportsAll(other.Study)):
				f.leaveOpen("Another report of the trial gives another value, which may be of other people or of a later start.")
			default:
				f.Against.Value = their.Reported
				f.ask("the data may have been corrected between the reports", "Another report of the trial gives another value for the same %d at baseline.", values[0].N)
			}
			findings = append(findings, f)
		}
	}
	return findings
}

func baselineOf(s *paper.Study, arm *arms.Arm) []measured.Value {
	return lists.Filter(s.Measured(), func(v measured.Value) bool { return v.Table != nil && v.Arm == arm && v.When.Baseline && v.N > 0 })
}

func namesakes(values []measured.Value, of measured.Value) []measured.Value {
	return lists.Filter(values, func(v measured.Value) bool { return v.N == of.N && v.Form == of.Form && measured.Same(v.Name, of.Name) })
}

func valuesMeet(a, b measured.Value) bool {
	meet := func(x, y notation.Number) bool {
		return x.LooseRange().Overlaps(y.LooseRange()) && (x.Unit != y.Unit || x.Value == y.Value || a.Form == observed.Mean)
	}
	hasDeviations := a.Form == observed.Mean && a.Beside != nil && b.Beside != nil && a.Spread == compared.Deviation && b.Spread == compared.Deviation
	return meet(a.Value, b.Value) && (!hasDeviations || meet(*a.Beside, *b.Beside))
}

func mayBeOtherUnits(a, b measured.Value) bool {
	return a.Form == observed.Mean && isOtherScale(a.Value.Value, b.Value.Value)
}

// isOtherScale reports whether two means are as far apart as pounds and kilograms, or further.
func isOtherScale(a, b float64) bool {
	const widest = 1.5
	return a*b > 0 && max(a/b, b/a) > widest
}
