package builtin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

type mapper struct{}

// draft is a scope in the making. Its blocks are indices into the trimmed blocks.
type draft struct {
	study  string
	role   schemas.StudyRole
	blocks []int
}

// MapScopes makes one scope of each results subsection, with the tables that it cites, the
// methods that name the design, and the paragraphs of the discussion that restate its results.
func (mapper) MapScopes(_ context.Context, paper *paper.Study, class schemas.Classification, trimmed schemas.BlockSet) ([]schemas.Scope, error) {
	drafts := draftScopes(trimmed.Blocks)
	drafts = placeRestatements(drafts, trimmed.Blocks)
	citeTables(drafts, trimmed.Blocks)
	methods, studyDesign := neededMethods(trimmed.Blocks, paper.Design.Shown, paper.PrimaryOutcome()), designOf(paper, class)
	var scopes []schemas.Scope
	var studies []string
	for i, d := range drafts {
		studies = lists.AppendNew(studies, d.study)
		scope := schemas.Scope{
			ExperimentScopeID: fmt.Sprintf("scope_%03d", i+1),
			StudyID:           fmt.Sprintf("study_%03d", slices.Index(studies, d.study)+1),
			StudyDesign:       studyDesign,
			StudyRoleInPaper:  d.role,
		}
		for _, b := range lists.SortedSet(slices.Concat(d.blocks, methods)) {
			scope.SourceBlockIDs = append(scope.SourceBlockIDs, trimmed.Blocks[b].BlockID)
		}
		scopes = append(scopes, scope)
	}
	return scopes, nil
}

func designOf(paper *paper.Study, class schemas.Classification) schemas.StudyDesign {
	genre, _ := genreOf(paper)
	switch organism := organismOf(paper); {
	case genre.design.IsObservational() || paper.Design.Kind == study.Observational:
		return genre.design
	case organism == schemas.OrganismAnimal:
		return schemas.DesignAnimalExperiment
	case organism == schemas.OrganismInVitro:
		return schemas.DesignInVitro
	case paper.Design.Kind == study.Experiment && slices.Contains(class.QualityFlags, flagRandomised):
		return schemas.DesignRCT
	}
	return genre.design
}

func draftScopes(blocks []schemas.Block) []*draft {
	var drafts []*draft
	byKey, firstStudy := map[string]*draft{}, ""
	for i := range blocks {
		block := &blocks[i]
		key, role, reports := placeOf(block)
		if !reports {
			continue
		}
		named := studyNamed(block)
		if key = named + "\n" + key; byKey[key] == nil {
			byKey[key] = &draft{study: named, role: role}
			drafts = append(drafts, byKey[key])
		}
		byKey[key].blocks = append(byKey[key].blocks, i)
		if firstStudy == "" {
			firstStudy = named
		}
	}
	// What stands under no study's heading is no further study, and must not cast a vote of its own.
	for _, d := range drafts {
		if d.study == "" {
			d.study = firstStudy
		}
	}
	return drafts
}

// placeOf returns a key that the blocks of one scope share.
func placeOf(block *schemas.Block) (key string, role schemas.StudyRole, reports bool) {
	switch {
	case block.SectionType == schemas.SectionResults:
		return strings.Join(block.SectionPath, "\n"), roleOf(block), true
	case study.IsTablePart(block):
		return "tables", schemas.StudyMainStudy, true
	}
	return "", "", false
}

// placeRestatements adds a paragraph of the discussion to the scopes that share most words with its results.
// A paper without results of its own heading gets one scope of such paragraphs.
func placeRestatements(drafts []*draft, blocks []schemas.Block) []*draft {
	if len(drafts) == 0 {
		drafts = []*draft{{role: schemas.StudyMainStudy}}
	}
	holders := map[string][]int{}
	for i, d := range drafts {
		for _, b := range d.blocks {
			for _, stem := range phrase.Stems(blocks[b].Text) {
				holders[stem] = lists.AppendNew(holders[stem], i)
			}
		}
	}
	for b := range blocks {
		block := &blocks[b]
		if block.ContentKind != schemas.KindParagraph || block.SectionType != schemas.SectionDiscussion && block.SectionType != schemas.SectionConclusion {
			continue
		}
		for _, sentence := range prose.Sentences(block) {
			if result.Restates(cue.Split(sentence.Text), block) {
				closest := drafts[closestScope(sentence.Text, holders, drafts)]
				closest.blocks = append(closest.blocks, b)
			}
		}
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool { return len(d.blocks) == 0 })
}

// closestScope weighs each word by how few scopes have it.
func closestScope(sentence string, holders map[string][]int, drafts []*draft) int {
	scores := make([]float64, len(drafts))
	for _, stem := range phrase.Stems(sentence) {
		for _, i := range holders[stem] {
			if drafts[i].role == schemas.StudyMainStudy {
				scores[i] += 1 / float64(len(holders[stem]))
			}
		}
	}
	return slices.Index(scores, slices.Max(scores))
}

var studyRoles = []struct {
	role  schemas.StudyRole
	words *cue.List
}{
	{schemas.StudySensitivityAnalysis, cue.Of(`sensitivity analys*, per protocol, robustness`)},
	{schemas.StudySubgroupAnalysis, cue.Of(`subgroup*, sub group*, stratified, moderat* analys*, effect modification`)},
	{schemas.StudyExternalMetaAnalysis, cue.Of(`meta analys*`)},
	{schemas.StudyMethodValidation, cue.Of(`validation, manipulation check*`)},
	{schemas.StudyMechanisticSubstudy, cue.Of(`mechanis*, mediation`)},
	{schemas.StudySecondaryAnalysis, cue.Of(`secondary|exploratory|ancillary|additional analys*, post hoc`)},
}

func roleOf(block *schemas.Block) schemas.StudyRole {
	headings := cue.Split(strings.Join(block.SectionPath, ", "))
	for _, candidate := range studyRoles {
		if candidate.words.In(headings) {
			return candidate.role
		}
	}
	return schemas.StudyMainStudy
}

var numberedStudy = cue.Of(`study|experiment|trial #|one|two|three|four|i|ii|iii|iv`)

// studyNamed returns the number of the study under whose heading a block stands, or "".
func studyNamed(block *schemas.Block) string {
	for _, heading := range block.SectionPath {
		text := cue.Split(heading)
		if match, found := numberedStudy.Find(text); found {
			return text.At(match.To - 1)
		}
	}
	return ""
}

// citeTables adds each table, with its caption and notes, to the scopes whose paragraphs cite it.
func citeTables(drafts []*draft, blocks []schemas.Block) {
	tables, number := map[string][]int{}, ""
	for i := range blocks {
		if blocks[i].Role == schemas.BlockTableCaption {
			number = table.NumeralOf(blocks[i].Text)
		}
		if !study.IsTablePart(&blocks[i]) {
			number = ""
		} else if number != "" {
			tables[number] = append(tables[number], i)
		}
	}
	for _, d := range drafts {
		var cited []string
		for _, b := range d.blocks {
			if blocks[b].ContentKind == schemas.KindParagraph {
				cited = append(cited, table.CitedIn(cue.Split(blocks[b].Text))...)
			}
		}
		for _, number := range lists.SortedSet(cited) {
			d.blocks = append(d.blocks, tables[number]...)
		}
	}
}

// neededMethods finds the methods blocks that hold the given sentences, of which any may be nil.
func neededMethods(blocks []schemas.Block, sentences ...*study.Sentence) (needed []int) {
	for _, sentence := range sentences {
		if sentence == nil || sentence.Block == nil || sentence.Block.SectionType != schemas.SectionMethods {
			continue
		}
		if i := slices.IndexFunc(blocks, func(b schemas.Block) bool { return b.BlockID == sentence.Block.BlockID }); i >= 0 {
			needed = append(needed, i)
		}
	}
	return needed
}
