package view

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// AnalystLabel names a kind of analyst.
func AnalystLabel(kind schemas.AnalystKind, edited bool) string {
	switch {
	case kind != schemas.AnalystBuiltin:
		return Label(kind)
	case edited:
		return "Rule-based, edited"
	default:
		return "Rule-based"
	}
}

// ShortAuthors names up to two authors, or else the first.
func ShortAuthors(authors []string) string {
	if len(authors) > 2 {
		return wording.Shorten(authors[0], PreviewLength) + " et al."
	}
	return wording.Shorten(strings.Join(authors, " and "), PreviewLength)
}

// EffectText keeps the digits that the paper printed.
func EffectText(effect *schemas.Effect) string {
	if effect == nil {
		return ""
	}
	signed := strings.NewReplacer("-", "−").Replace
	return fmt.Sprintf("%s %s (%s%% CI %s to %s)", Label(effect.Measure), wording.Join(" ", signed(effect.Estimate), string(effect.Units)),
		effect.Level, signed(effect.Lower), signed(effect.Upper))
}

// DesignLabel names a study's design.
func DesignLabel(design schemas.StudyDesign) string {
	switch design {
	case schemas.DesignRCT:
		return "Randomised trial"
	case schemas.DesignUnclear:
		return "Design unclear"
	default:
		return Label(design)
	}
}

// Lengths in characters, past which text is cut where it only stands for something else.
const (
	ExcerptLength = 320
	TitleLength   = 200
	PreviewLength = 90
	SectionLength = 60
	// DescriptionLength is as much as a link's preview shows.
	DescriptionLength = 280
)

// NotAvailable stands for a figure that nobody gave.
const NotAvailable = "n/a"

// Words spells out a snake_case name.
func Words[S ~string](name S) string { return spelling.Replace(string(name)) }

var spelling = strings.NewReplacer(
	"non_", "non-", "self_", "self-", "p_value", "p-value", "meta_", "meta-", "cross_", "cross-", "n_group_", "n-group ", "_", " ",
)

// Label spells out a snake_case name, with a capital.
func Label[S ~string](name S) string { return wording.Capitalised(Words(name)) }

// Optional is a number, or "" for none.
func Optional(n schemas.OptionalInt) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(int(n))
}

// Causes says why a paper differs from the base.
func Causes(paper *schemas.PaperDiff) string {
	return strings.Join(lists.Map(paper.Causes, causeSentence), " ")
}

func causeSentence(cause schemas.Cause) string {
	switch cause.Kind {
	case schemas.CausePaper:
		return "The paper changed: its file, or a supplement, is another."
	case schemas.CauseReading:
		return "The paper is the same, but its text was read differently."
	case schemas.CauseAnalyst:
		if cause.Before == "" {
			return "Judged by " + cause.After + "."
		}
		return "The analyst changed: " + cause.Before + " → " + cause.After + "."
	case schemas.CauseRubric:
		return "The rubric changed: " + cause.Before + " → " + cause.After + "."
	case schemas.CauseAccess:
		return "What was consulted changed: " + Words(cause.Before) + " → " + Words(cause.After) + "."
	case schemas.CauseCorrection:
		return "A person's corrections changed."
	default:
		return "Same paper, analyst and rubric: the record was edited or written anew, or what it is compared with changed."
	}
}

// Text is plain text where prose may stand.
func Text(text string) template.HTML { return template.HTML(template.HTMLEscapeString(text)) }

// Steps are a check's working, less what is withheld with its row.
func Steps(check schemas.Check) []schemas.KeyValue {
	return slices.DeleteFunc(slices.Clone(check.Working), func(step schemas.KeyValue) bool { return step.Value == "" })
}

// PlaceRoles say why a further place is listed.
var PlaceRoles = map[schemas.PlaceRole]string{
	schemas.PlaceRepeat: "Also printed", schemas.PlaceSameCause: "Likewise", schemas.PlaceInput: "Takes a number from", schemas.PlaceMethod: "Stated method",
	schemas.PlaceConflict: "Against", schemas.PlaceContext: "See also",
}

// Cell names the row and the column of a place in a table, as far as they are known.
func Cell(at schemas.Location) string {
	name := func(kind, label string) string {
		if label == "" {
			return ""
		}
		return kind + " “" + wording.Shorten(label, TitleLength) + "”"
	}
	return wording.Join(", ", name("row", at.Row), name("column", at.Column))
}

// Section names a place by its table, or else by its section and, in a Word file, its paragraph.
func Section(at schemas.Location) string {
	if at.Table != "" || at.Paragraph == 0 {
		return wording.Shorten(cmp.Or(at.Table, at.Section), SectionLength)
	}
	return wording.Shorten(at.Section, SectionLength) + ", paragraph " + strconv.Itoa(at.Paragraph)
}
