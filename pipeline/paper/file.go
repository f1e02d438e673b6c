package paper

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// File is the study as it is stored.
func (s *Study) File() *schemas.Study {
	file := &schemas.Study{
		PaperID:    s.Source.PaperID,
		Design:     s.Setup(),
		Sample:     s.storedSizes(nil),
		Arms:       s.storedArms(),
		Tables:     lists.Map(s.TypedTables(), storedTable),
		Analysis:   s.statedAnalysis(),
		References: lists.Map(s.References(), storedReference),
	}
	for _, measured := range s.Outcomes() {
		file.Outcomes = append(file.Outcomes, measured.StudyOutcome)
		for _, reported := range measured.Results {
			stored := reported.Stored()
			stored.Outcome, stored.Exposure = measured.Name, s.Arms().LabelOf(stored.Exposure, reported.Places[0].Dose)
			file.Results = append(file.Results, stored)
		}
	}
	return file
}

// storedArms leaves out the groups that may be only the reader's guess: those without a size, if they also lack a name or nobody was assigned to them.
func (s *Study) storedArms() (stored []schemas.Arm) {
	for _, arm := range s.Arms().Arms {
		next := schemas.Arm{
			Name: cmp.Or(arm.Label(), "unnamed comparator"), Dose: arm.Dose, Control: arm.IsControl(), Wordings: arm.Wordings(), Sizes: s.storedSizes(arm),
		}
		if arm.In != nil {
			next.Source = new(arm.In.Stated())
		}
		if len(next.Sizes) > 0 || arm.Name != "" && s.Arms().Assigned {
			stored = append(stored, next)
		}
	}
	if len(stored) == 0 || len(stored) == 1 && !s.Arms().Assigned {
		return s.storedPeriods()
	}
	return stored
}

// storedPeriods are what a study without groups compares. They are no arms to the evidence, where a change over time is never a comparison.
func (s *Study) storedPeriods() (stored []schemas.Arm) {
	sizes, found := flow.Periods(s.Paper)
	for i, name := range []string{"before the intervention", "after the intervention"} {
		if size := sizes[i]; found {
			stored = append(stored, schemas.Arm{
				Name: name, Control: i == 0, Sizes: []schemas.GroupSize{{Stage: size.Stage, N: size.N, Source: size.In.Stated()}}, Source: new(size.In.Source(true)),
			})
		}
	}
	return stored
}

func (s *Study) storedSizes(arm *arms.Arm) []schemas.GroupSize {
	return lists.Map(flow.Main(flow.Of(s.Sizes(), arm)), func(size flow.Size) schemas.GroupSize {
		return schemas.GroupSize{Stage: size.Stage, N: size.N, Clusters: size.Clusters, Source: size.In.Source(size.Inferred)}
	})
}

func storedTable(t *typed.Table) schemas.StudyTable {
	stored := schemas.StudyTable{Number: strings.ToUpper(t.Numeral), Kind: t.Kind}
	stored.Source = schemas.StudySource{Basis: schemas.BasisInferred, Location: t.Block.LocationAt(0), Quote: t.Block.Caption}
	for _, column := range t.Columns {
		read := schemas.StudyColumn{Heading: strings.TrimSpace(column.Words.Raw), Role: column.Role, N: column.N, Time: column.Time}
		if column.Arm != nil {
			read.Arm = column.Arm.Label()
		}
		stored.Columns = append(stored.Columns, read)
	}
	return stored
}

// storedReference points to blocks, since quoting every reference and citation would double the file.
func storedReference(r cited.Reference) schemas.Reference {
	blocks := lists.Map(r.CitedIn, func(s prose.Sentence) string { return s.Block.BlockID })
	return schemas.Reference{Number: r.Number, Location: r.Block.LocationAt(0), CitedIn: slices.Compact(blocks)}
}

// statedAnalysis is what the paper says of how it analysed its data, as study.json holds it.
func (s *Study) statedAnalysis() (stated []schemas.StatedAnalysis) {
	for _, technique := range s.Techniques() {
		stated = append(stated, schemas.StatedAnalysis{Topic: technique.Name, Source: technique.Shown.Passage().Stated()})
	}
	for _, named := range s.Printed().Analysis.Summary() {
		stated = append(stated, schemas.StatedAnalysis{Topic: named.Name, AppliesTo: named.AppliesTo, Source: study.Passage{Sentence: named.In}.Stated()})
	}
	return stated
}
