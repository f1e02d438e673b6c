package note

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// study has only what the paper states. A line says so where nothing was recognised, which is not to say that the paper lacks it.
func (d *draft) study() []schemas.KeyValue {
	var study schemas.Study
	if d.audit.Outline != nil {
		study = d.audit.Outline.Study
	}
	line := func(label, value string) schemas.KeyValue {
		return schemas.KeyValue{Label: label, Value: sentence(cmp.Or(value, "not identified by the program"))}
	}
	return []schemas.KeyValue{line("Design", design(study.Design)), line("Groups and sizes", groups(study)), line("Primary outcome", d.primary(study))}
}

func isStated(source *schemas.StudySource) bool {
	return source != nil && source.Basis == schemas.BasisStated
}

func stated(fact *schemas.Fact) string {
	if fact == nil || !isStated(&fact.Source) {
		return ""
	}
	return fact.Value
}

func design(design schemas.Design) string {
	if !isStated(design.Source) {
		return ""
	}
	return wording.Join("; ", design.Name, stated(design.Layout), stated(design.Blinding))
}

func groups(study schemas.Study) string {
	if study.Design.Kind == "meta_analysis" || study.Design.Kind == "systematic_review" {
		return "" // The sizes that a review prints are as often those of one of its studies.
	}
	var arms []string
	for _, arm := range study.Arms {
		if size := sizes(arm.Sizes); size != "" {
			arms = append(arms, arm.Name+bracketed(size))
		}
	}
	if len(arms) < len(study.Arms) || len(arms) == 1 {
		arms = nil // Some of the arms would pass for all.
	}
	whole := sizes(study.Sample)
	if whole != "" && len(arms) > 0 {
		whole = "in all, " + whole
	}
	return wording.Join("; ", append(arms, whole)...)
}

// sizes gives how many began, and how many were counted last if that differs.
func sizes(all []schemas.GroupSize) string {
	at := func(stages ...schemas.FlowStage) schemas.GroupSize {
		for _, stage := range stages {
			if i := slices.IndexFunc(all, func(s schemas.GroupSize) bool { return s.Stage == stage && !s.Clusters && isStated(&s.Source) }); i >= 0 {
				return all[i]
			}
		}
		return schemas.GroupSize{}
	}
	var parts []string
	for _, size := range slices.CompactFunc([]schemas.GroupSize{
		at(schemas.StageRandomised, schemas.StageEnrolled, schemas.StageBaseline, schemas.StageUnspecified), at(schemas.StageAnalysed, schemas.StageCompleted),
	}, func(a, b schemas.GroupSize) bool { return a.N == b.N }) {
		switch size.Stage {
		case "":
		case schemas.StageBaseline, schemas.StageUnspecified:
			parts = append(parts, fmt.Sprint("n = ", size.N))
		default:
			parts = append(parts, fmt.Sprintf("%d %s", size.N, size.Stage))
		}
	}
	return strings.Join(parts, ", ")
}

func (d *draft) primary(study schemas.Study) string {
	var names []string
	for _, outcome := range study.Outcomes {
		isAlike := func(name string) bool {
			return strings.Contains(name, outcome.Name) || strings.Contains(outcome.Name, name)
		}
		if stated(outcome.Rank) == "primary" && !slices.ContainsFunc(names, isAlike) {
			names = append(names, outcome.Name)
		}
	}
	result, text := d.record.Assessment.PrimaryResult, sentence(wording.Join("; ", names...))
	if result == nil || !result.Declared {
		return text
	}
	q, found := d.quoted[result.EvidenceID]
	if !found {
		return text
	}
	return wording.Join(" ", text, labelled("Result: ", d.passage(q.ID, schemas.Place{Quote: *q.Quote, Location: *q.Location}).cited()))
}
