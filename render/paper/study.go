package paper

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// studyView is what the program understood of the study, so that a reader can tell its misreading from the authors' slip.
type studyView struct {
	Topics []studyTopic
	Tables []studyTable
	// NotFound lists the topics that were looked for in vain. Omitted counts what there was no room for.
	NotFound, Omitted string
}

// studyTopic has a line for each arm, outcome or the like.
type studyTopic struct {
	Name  string
	Lines [][]studyValue
}

type studyValue struct {
	// Href leads to the words, and Words preview them. Page stands in where they are not published.
	Text, Href, Words, Page string
	Inferred                bool
}

type studyTable struct {
	Name, Kind studyValue
	Columns    []schemas.KeyValue
}

// addStudy anchors the sources of the study. Values from one passage share its anchor.
func (v *viewer) addStudy() {
	if v.Audit.Outline == nil {
		return
	}
	ids := map[schemas.Passage]string{}
	for i, source := range v.Audit.Outline.Sources() {
		if anchor := v.Audit.Outline.Anchors[i]; anchor.Match == schemas.MatchVerified && len(anchor.Passages) > 0 {
			id := cmp.Or(ids[anchor.Passages[0]], "study-"+strconv.Itoa(len(ids)+1))
			ids[anchor.Passages[0]], v.studySources[source], v.anchors[id] = id, id, anchor
			v.owners[id] = view.Ref{ID: "Study", Href: view.IndexFile + "#study"}
		}
	}
}

// understood shows a value. One without a source of its own is read with the value before it.
func (v *viewer) understood(text string, source *schemas.StudySource) studyValue {
	value := studyValue{Text: wording.Shorten(text, view.TitleLength)}
	if source == nil {
		return value
	}
	value.Inferred = source.Basis != schemas.BasisStated
	id := v.studySources[source]
	if passages := v.passages(id); len(passages) > 0 {
		words := v.Audit.Paper.Blocks[passages[0].Block].Text[passages[0].Start:passages[0].End]
		value.Href, value.Words = view.SourceFile+"#"+id, wording.Shorten(strings.ReplaceAll(words, "\t", " | "), view.ExcerptLength)
	} else if source.Location.Page > 0 {
		value.Page = "p. " + view.Optional(source.Location.Page)
	} else {
		value.Page = wording.Shorten(source.Location.Section, view.SectionLength)
	}
	return value
}

func (v *viewer) study() *studyView {
	outline := v.Audit.Outline
	if outline == nil {
		return nil
	}
	study, design, shown := &outline.Study, &outline.Study.Design, &studyView{}
	var notFound []string
	topic := func(name string, expected bool, lines ...[]studyValue) {
		for i := range lines {
			lines[i] = slices.DeleteFunc(lines[i], func(value studyValue) bool { return value.Text == "" })
		}
		if lines = slices.DeleteFunc(lines, func(line []studyValue) bool { return len(line) == 0 }); len(lines) > 0 {
			shown.Topics = append(shown.Topics, studyTopic{wording.Capitalised(name), lines})
		} else if expected {
			notFound = append(notFound, name)
		}
	}
	kind := v.understood(design.Name, design.Source)
	kind.Inferred = kind.Inferred || design.Source == nil
	isTrial := strings.HasSuffix(design.Kind, "trial")
	topic("design", true, []studyValue{kind, v.fact(design.Layout)})
	topic("allocation", isTrial, []studyValue{v.fact(design.Allocation)})
	topic("concealment", isTrial, []studyValue{v.fact(design.Concealment)})
	topic("blinding", isTrial, []studyValue{v.fact(design.Blinding)})
	topic("dates", true, v.conduct(design.Conduct))
	topic("registration", isTrial, linesOf(design.Registrations, v.registration)...)
	topic("power calculation", isTrial, v.power(design.Power))
	topic("sample", true, v.sizes(study.Sample))
	topic("arms", isTrial, linesOf(study.Arms, v.arm)...)
	topic("outcomes", true, v.outcomes(study.Outcomes)...)
	topic("stated analysis", true, slices.Concat(linesOf(study.Analysis, v.analysis)...))
	if shown.Tables = linesOf(study.Tables, v.studyTable); len(shown.Tables) == 0 {
		notFound = append(notFound, "tables")
	}
	if shown.NotFound = wording.Capitalised(wording.List(notFound...)); outline.Omitted > 0 {
		shown.Omitted = wording.Count(outline.Omitted, "more item")
	}
	return shown
}

// linesOf hands each item on by its address, by which its source is known.
func linesOf[T, U any](items []T, line func(*T) U) (lines []U) {
	for i := range items {
		lines = append(lines, line(&items[i]))
	}
	return lines
}

func (v *viewer) fact(fact *schemas.Fact) studyValue {
	if fact == nil {
		return studyValue{}
	}
	return v.understood(fact.Value, &fact.Source)
}

func (v *viewer) conduct(period *schemas.Period) []studyValue {
	if period == nil {
		return nil
	}
	return []studyValue{v.understood(wording.Join(" ", labelled("from", period.From), labelled("to", period.To)), &period.Source)}
}

func (v *viewer) registration(entry *schemas.Registration) []studyValue {
	return []studyValue{v.understood(wording.Join(", ", entry.Registry, entry.Number, labelled("registered", entry.Date)), &entry.Source)}
}

func (v *viewer) power(power *schemas.PowerCalculation) []studyValue {
	if power == nil {
		return nil
	}
	size := labelled("needs", number(float64(power.N)))
	if size != "" && power.PerArm {
		size += " in each arm"
	}
	text := wording.Join(", ", size, labelled("power", number(power.Power)), labelled("α", number(power.Alpha)))
	return []studyValue{v.understood(cmp.Or(text, "mentioned"), &power.Source)}
}

func (v *viewer) sizes(sizes []schemas.GroupSize) []studyValue {
	return linesOf(sizes, func(size *schemas.GroupSize) studyValue {
		switch size.Stage {
		case schemas.StageUnspecified:
			return v.understood(fmt.Sprint("n = ", size.N), &size.Source)
		case schemas.StageBaseline:
			return v.understood(fmt.Sprint(size.N, " at baseline"), &size.Source)
		default:
			return v.understood(fmt.Sprintf("%d %s", size.N, size.Stage), &size.Source)
		}
	})
}

func (v *viewer) arm(arm *schemas.Arm) []studyValue {
	line := []studyValue{v.understood(arm.Name, arm.Source)}
	if !strings.Contains(arm.Name, arm.Dose) {
		line = append(line, v.understood(arm.Dose, nil))
	}
	if arm.Control {
		line = append(line, studyValue{Text: "the comparator"})
	}
	if len(arm.Sizes) == 0 {
		line = append(line, studyValue{Text: "size not found"})
	}
	return append(line, v.sizes(arm.Sizes)...)
}

// outcomes gives a line to each that has a rank or a range. The others are only named, and share the last.
func (v *viewer) outcomes(outcomes []schemas.StudyOutcome) (lines [][]studyValue) {
	var others []studyValue
	for i := range outcomes {
		outcome := &outcomes[i]
		name := v.understood(outcome.Name, &outcome.Source)
		if outcome.Rank == nil && outcome.Range == nil {
			others = append(others, name)
			continue
		}
		line := []studyValue{name, v.fact(outcome.Rank), v.fact(outcome.Scale)}
		if scale := outcome.Range; scale != nil {
			line = append(line, v.understood(fmt.Sprintf("%g to %g", scale.Min, scale.Max), &scale.Source))
		}
		lines = append(lines, append(line, v.understood(outcome.Units, nil), v.understood(strings.Join(outcome.Timepoints, ", "), nil)))
	}
	return append(lines, others)
}

func (v *viewer) analysis(stated *schemas.StatedAnalysis) []studyValue {
	return []studyValue{v.understood(wording.Join(" ", view.Words(stated.Topic), labelled("for", stated.AppliesTo)), &stated.Source)}
}

var (
	tableKinds = map[schemas.TableKind]string{
		schemas.TableBaseline: "baseline", schemas.TableOutcome: "outcomes", schemas.TableModel: "a model",
		schemas.TableFlow: "flow of subjects", schemas.TableStudies: "studies reviewed", schemas.TableOther: "kind not recognised",
	}
	columnRoles = map[schemas.ColumnRole]string{
		schemas.ColumnLabel: "labels", schemas.ColumnGroup: "a group", schemas.ColumnTotal: "the whole sample", schemas.ColumnSize: "sizes",
		schemas.ColumnSpread: "spreads", schemas.ColumnEstimate: "estimates", schemas.ColumnInterval: "intervals",
		schemas.ColumnStatistic: "test statistics", schemas.ColumnP: "p-values", schemas.ColumnOther: "not recognised",
	}
)

func (v *viewer) studyTable(table *schemas.StudyTable) studyTable {
	shown := studyTable{Name: v.understood(cmp.Or(labelled("Table", table.Number), "Unnumbered table"), &table.Source)}
	shown.Kind, shown.Name.Inferred = studyValue{Text: tableKinds[table.Kind], Inferred: shown.Name.Inferred && table.Kind != schemas.TableOther}, false
	for i, column := range table.Columns {
		shown.Columns = append(shown.Columns, schemas.KeyValue{
			Label: cmp.Or(wording.Shorten(column.Heading, view.PreviewLength), fmt.Sprint("Column ", i+1)),
			Value: wording.Join(", ", cmp.Or(labelled("arm:", column.Arm), columnRoles[column.Role]), labelled("n =", number(float64(column.N))), column.Time),
		})
	}
	return shown
}

// labelled is empty for an empty value.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + " " + value
}

// number is empty for zero, which stands for a figure that was not found.
func number(value float64) string {
	if value == 0 {
		return ""
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
