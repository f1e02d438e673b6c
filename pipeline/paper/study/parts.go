package study

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

var labels = []struct {
	part  Part
	words *cue.List
}{
	{Statements, cue.Of(`^key words|word, ^keywords|funding|registration|copyright|palavras|palabras|ethics|citation, ^trial|trials|clinical|systematic ~2 registration ?number, ^editors|author|lay|plain ~1 summary`)},
	{Conclusion, cue.Of(`^conclusion|conclusions|interpretation|discussion|significance|implications|conclusão|conclusões|conclusión|conclusiones|schlussfolgerung*|fazit ?and ?relevance|significance|implications`)},
	{Results, cue.Of(`^results|result|findings|resultados|résultats|ergebnisse ?and ?discussion, ^main|principal|key results|findings, ^methods|methodology|measurements ?and ?principal|main findings|results`)},
	{Methods, cue.Of(`^method|methods|methodology|design|setting|settings|participants|patients|subjects|intervention|interventions|measurements|materials|material|métodos|método|méthodes|methoden ?and ?methods|analysis|setting|participants, ^main|primary outcome|outcomes ?measure|measures, ^outcome measures, ^study design`)},
	{Introduction, cue.Of(`^background|introduction|objective|objectives|aim|aims|purpose|context|importance|rationale|introdução|objetivo|objetivos|introducción|hintergrund|contexte ?and ?aim|aims|objectives|purpose`)},
	{Unlabelled, cue.Of(`^abstract|summary|resumo|resumen|résumé|zusammenfassung`)},
}

// leadingLabel returns the part that a label such as "Results:" opens, and its length in bytes.
func leadingLabel(text cue.Text) (Part, int) {
	for _, label := range labels {
		match, found := label.words.At(text, 0)
		if !found {
			continue
		}
		if match.To == len(text.Words) {
			return label.part, len(text.Raw)
		}
		end := text.Words[match.To-1].End
		rest := strings.TrimLeft(text.Raw[end:], " :.–—")
		gap := text.Raw[end : len(text.Raw)-len(rest)]
		// Some journals set a label apart by its type alone: "Findings Between May and June".
		byTypeAlone := gap == " " && label.part != Methods && !words.StartsLower(rest) && !text.Words[match.To].IsNumber() && !text.Words[match.To].Aside
		if strings.TrimSpace(gap) != "" || byTypeAlone {
			return label.part, len(text.Raw) - len(rest)
		}
	}
	return 0, 0
}

func partOf(block *schemas.Block, heading cue.Text) Part {
	if block.ContentKind != schemas.KindParagraph {
		return Statements
	}
	switch block.SectionType {
	case schemas.SectionAbstract:
		return abstractPart(block, heading)
	case schemas.SectionIntroduction, schemas.SectionRelatedWork:
		return Introduction
	case schemas.SectionMethods:
		return Methods
	case schemas.SectionResults:
		return Results
	case schemas.SectionDiscussion:
		return Discussion
	case schemas.SectionConclusion:
		return Conclusion
	case schemas.SectionUnknown:
		return Unlabelled
	default:
		return Statements
	}
}

var laySummaries = cue.Of(`editor*|lay|plain|author|digest|commentary, what|why`)

func abstractPart(block *schemas.Block, heading cue.Text) Part {
	if laySummaries.In(cue.Split(strings.Join(block.SectionPath, " "))) {
		return Statements
	}
	for _, label := range labels {
		if label.words.In(heading) {
			return label.part
		}
	}
	return Unlabelled
}
