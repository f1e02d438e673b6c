package flow

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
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
		isLoose := block.Role == schemas.BlockFigureText && block.Shape == nil
		if isLoose || block.ContentKind == schemas.KindCaption && flowCaption.In(cue.Split(block.Text).Slice(0, longestTitle)) {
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
		s.pairLast(compared)
	}
	// "Four groups of 12" are not the arms if two were found.
	eachIsArm := dividesInto(text) == len(compared.Arms) || dividesInto(text) == 0 && compared.Assigned
	for _, c := range s.counts {
		size, ofFlow := s.sizeOf(c, compared)
		switch size.In = passage; {
		case !ofFlow || c.n < 2:
		case c.each && c.arm == nil && eachIsArm:
			for _, size.Arm = range compared.Arms {
				sizes = append(sizes, size)
			}
		case c.arm != nil && size.Stage != schemas.StageScreened, c.arm == nil && !c.each && s.countsSample(c, size.Stage):
			sizes = append(sizes, size)
		}
	}
	return s.withLoneMarked(sizes, passage.Block.SectionType)
}

// sizeOf reports false for a count that is no part of the flow. The base of an arm's outcome is taken for the number analysed.
func (s *sentence) sizeOf(c count, compared *arms.Set) (size Size, ofFlow bool) {
	size = Size{Arm: c.arm, N: c.n, Clusters: s.countsClusters(c), Inferred: c.byElimination}
	size.Stage, ofFlow = s.stageOf(c)
	switch {
	case ofFlow || c.arm == nil:
		return size, ofFlow && !c.base
	case c.base:
		size.Stage, size.Inferred = schemas.StageAnalysed, true
		return size, true
	}
	size.Stage = schemas.StageUnspecified
	return size, s.dividesEverybody(compared)
}

// withLoneMarked doubts a sentence that sizes only one arm, since most such count some of its members.
func (s *sentence) withLoneMarked(sizes []Size, section schemas.SectionType) []Size {
	for i, size := range sizes {
		sizes[i].lone = size.Arm != nil && !slices.ContainsFunc(sizes, func(other Size) bool { return other.Arm != nil && other.Arm != size.Arm })
	}
	setsOut := section == schemas.SectionMethods || section == schemas.SectionAbstract
	return slices.DeleteFunc(sizes, func(size Size) bool {
		isVague := size.Stage == schemas.StageUnspecified || size.Stage == schemas.StageTreated
		return size.lone && (size.Inferred || s.speaksOfSome() || isVague && !setsOut)
	})
}

// dividesEverybody reports whether each arm has one count, and they add up to a count of people or their percentages to the whole.
func (s *sentence) dividesEverybody(compared *arms.Set) bool {
	counted := lists.Filter(s.counts, func(c count) bool { return c.arm != nil })
	all := lists.Total(counted, func(c count) int { return c.n })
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
