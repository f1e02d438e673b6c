package flow

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var (
	// plans count those who were needed, and parts some of those who came.
	plans        = cue.Of(`power|powered|assuming|calculat*|planned|aimed|target|targeted|would|will|anticipat*|sufficient|minimum, sample size, to detect`)
	parts        = cue.Of(`subgroup*|subset*|subsample*|substudy|subpopulation*|responders, sub group*|sample|study`)
	otherStudies = cue.Of(`original|previous|earlier|that|parent|prior|another|recent|published ~3 study|trial|studies|trials|analysis, et al`)
	flowCaption  = cue.Of(`flow|flowchart|consort|profile|disposition|enrolment|enrollment`)
)

// passages lists the sentences that may speak of the flow: those of the abstract, the methods and the results, and the caption of a flow chart.
func passages(paper *study.Paper) (found []study.Passage) {
	for _, s := range paper.Sentences {
		if s.Part&(study.Methods|study.Results|study.Unlabelled) != 0 && !plans.In(s.Text) && !parts.In(s.Text) && !otherStudies.In(s.Text) {
			found = append(found, s.Passage())
		}
	}
	for i := range paper.Source.Blocks {
		block := &paper.Source.Blocks[i]
		if block.Role == schemas.BlockFigureText || block.ContentKind == schemas.KindCaption && flowCaption.In(cue.Split(block.Text).Slice(0, longestTitle)) {
			for _, s := range prose.Sentences(block) {
				found = append(found, study.Passage{Sentence: s})
			}
		}
	}
	return found
}

// longestTitle is how many words of a caption may say what the figure is.
const longestTitle = 12

// sentence has its brackets turned into semicolons, since a count or its arm may stand on either side of one.
type sentence struct {
	phrase.Text
	printed  string
	mentions []arms.Mention
	counts   []count
	events   []event
	// describes is set where the groups are being set out, so that a count needs no verb of the flow.
	describes bool
	// tested is set for a sentence with a p-value or an interval, whose counts are mostly of outcomes.
	tested bool
}

var (
	openBrackets = strings.NewReplacer("(", ";", ")", ";", "[", ";", "]", ";")
	madeUpOf     = cue.Of(`comprised|comprising|consisted|consisting|contained|composed, total of`)
)

func newSentence(printed string, compared *arms.Set) *sentence {
	s := &sentence{Text: phrase.Read(openBrackets.Replace(printed)), printed: printed}
	s.mentions = compared.Candidates(s.Text)
	if s.readCounts(); len(s.counts) > 0 {
		s.events, s.describes, s.tested = eventsIn(s.Text.Text), madeUpOf.In(s.Text.Text), stance.ReadStatistics(cue.Split(printed)).Inferential()
	}
	return s
}

func readProse(passage study.Passage, compared *arms.Set) (sizes []Size) {
	text := cue.Split(passage.Text)
	if !hasCount(text) {
		return nil
	}
	s := newSentence(passage.Text, compared)
	if !s.pairRespectively() {
		s.pairNeighbours()
	}
	var sized []*arms.Arm
	for _, c := range s.counts {
		stage, ofFlow := s.stageOf(c)
		size := Size{Arm: c.arm, Stage: stage, N: c.n, In: passage, Clusters: s.countsClusters(c)}
		if c.arm != nil && !ofFlow && c.base {
			size.Stage, size.Inferred, ofFlow = schemas.StageAnalysed, true, true
		} else if c.arm != nil && !ofFlow && s.dividesEverybody(compared) {
			size.Stage, ofFlow = schemas.StageUnspecified, true
		} else if c.base {
			ofFlow = false
		}
		switch {
		case !ofFlow || c.n < 2:
		case c.each && c.arm == nil && (compared.Assigned || dividesInto(text) > 0) && slices.Contains([]int{0, len(compared.Arms)}, dividesInto(text)):
			for _, size.Arm = range compared.Arms {
				sizes = append(sizes, size)
			}
			sized = compared.Arms
		case c.arm != nil && stage != schemas.StageScreened:
			if sizes = append(sizes, size); !slices.Contains(sized, c.arm) {
				sized = append(sized, c.arm)
			}
		case c.arm == nil && !c.each && s.countsSample(c, stage):
			sizes = append(sizes, size)
		}
	}
	for i := range sizes {
		sizes[i].lone = sizes[i].Arm != nil && len(sized) == 1
	}
	// A sentence about one arm mostly counts some of its members.
	setsOut := passage.Block.SectionType == schemas.SectionMethods || passage.Block.SectionType == schemas.SectionAbstract
	return slices.DeleteFunc(sizes, func(size Size) bool {
		return size.lone && (size.Inferred || s.speaksOfSome() || !setsOut && (size.Stage == schemas.StageUnspecified || size.Stage == schemas.StageTreated))
	})
}

// dividesEverybody reports whether each arm has one count, and they add up to a count of people or their percentages to the whole.
func (s *sentence) dividesEverybody(compared *arms.Set) bool {
	counted, all := study.Filter(s.counts, func(c count) bool { return c.arm != nil }), 0
	for _, c := range counted {
		all += c.n
	}
	byShares := !slices.ContainsFunc(counted, func(c count) bool { return math.Abs(c.share-100*float64(c.n)/float64(all)) > 1 })
	byTotal := slices.ContainsFunc(s.counts, func(c count) bool { return c.named && c.n == all && c.From <= longestOpening })
	return len(counted) == len(compared.Arms) && (byShares || byTotal) && !s.tested && !s.speaksOfSome()
}

func (s *sentence) speaksOfSome() bool {
	return slices.ContainsFunc(s.events, func(e event) bool { return e.stage == "" })
}

// countsClusters also covers "schools were assigned to the programme (n = 15)".
func (s *sentence) countsClusters(c count) bool {
	exceeds := func(other count) bool { return other.clusters && c.n > other.n }
	if c.named || slices.ContainsFunc(s.counts, exceeds) {
		return c.clusters
	}
	for _, word := range slices.Backward(s.Words[:c.From]) {
		if isCounted(word.Text) {
			return clusterNouns()[word.Text]
		}
	}
	return false
}

var ofSome = cue.Of(`additional|another|further|other|only|last|first $`)

// countsSample asks that the count is the subject or the object of its event, which no other count and no single arm shares.
func (s *sentence) countsSample(c count, stage schemas.FlowStage) bool {
	const fewest = 4
	shared := slices.ContainsFunc(s.counts, func(other count) bool {
		return (other.named || c.named) && (s.At(other.To) == "and" && other.To+1 == c.From || s.At(c.To) == "and" && c.To+1 == other.From)
	})
	ofOneArm := len(s.mentions) > 0 && !slices.ContainsFunc(s.mentions, func(m arms.Mention) bool { return m.Arm != s.mentions[0].Arm }) &&
		!alternatives.In(s.Text.Text) && s.mentions[0].From > c.From
	if stage == schemas.StageUnspecified || stage == schemas.StageTreated || c.n < fewest || shared || ofOneArm || c.aside && !c.labelled || ofSome.In(s.Slice(c.From-2, c.From)) {
		return false
	}
	return slices.ContainsFunc(s.events, func(e event) bool { return e.stage == stage && (s.isSubject(c, e) || s.isObject(c, e)) })
}

var (
	alternatives = cue.Of(`or|either|groups|arms|versus`)
	ofWhom       = cue.Of(`of which|whom`)
	opensClause  = cue.Of(`whom|which|these|them|and|remaining|total ?of $`)
)

func (s *sentence) isSubject(c count, e event) bool {
	const reach = 16
	if e.From < c.To {
		return false
	}
	if c.named || c.labelled && isCounted(s.At(c.From-1)) {
		return e.From-c.To <= reach && !ofWhom.In(s.Slice(c.To, e.From))
	}
	return (s.At(c.To) == "were" && e.From-c.To <= 2 || e.From == c.To) && (c.From == 0 || s.Pauses(c.From) || opensClause.In(s.Slice(c.From-2, c.From)))
}

func (s *sentence) isObject(c count, e event) bool {
	return c.named && (e.To == c.From && !s.Pauses(c.From) || e.To+len([]string{"a", "total", "of"}) == c.From && s.At(c.From-2) == "total")
}

// firstCount takes the sample from the first sentence of the abstract that counts subjects of no arm, or else from the study's own guess.
func firstCount(paper *study.Paper, compared *arms.Set) []Size {
	for _, found := range paper.Abstract(study.Methods | study.Unlabelled) {
		s := newSentence(found.Raw, compared)
		s.pairNeighbours()
		named := study.Filter(s.counts, func(c count) bool { return c.named && !c.aside && !c.clusters })
		if len(named) == 1 && named[0].arm == nil && !named[0].each && !named[0].base && len(s.events) == 0 && !s.tested && !plans.In(found.Text) &&
			!paper.Design.Kind.Synthesises() {
			return []Size{{Stage: schemas.StageUnspecified, N: named[0].n, In: found.Passage()}}
		}
	}
	if sample, found := paper.Sample(); found && !plans.In(sample.Shown.Text) && !sample.Shown.Statistics.Inferential() {
		return []Size{{Stage: schemas.StageUnspecified, N: sample.Size, In: sample.Shown.Passage(), Inferred: strings.Contains(sample.Words, " and ")}}
	}
	return nil
}
