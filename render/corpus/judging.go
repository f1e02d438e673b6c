package corpus

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// Rules are the built-in analyst's way to one kind of judgement. The first that applies decides.
type Rules struct {
	Heading string
	Steps   []view.Grade
}

// JudgingRules puts pipeline/analyst's ratings.go, rubric.go and verdict.go into words, for the method page and the manual.
func JudgingRules() []Rules {
	rating, verdict, score := view.Ratings.Badge, view.Verdicts.Badge, view.ScoreBadge
	const unjudged = "The paper is a protocol, an essay, a case report or a scan, or is not in English."
	return []Rules{
		{"A claim's rating", []view.Grade{
			rating(schemas.RatingNotApplicable).Means("It is a recommendation."),
			rating(schemas.RatingNotAssessed).Means(unjudged),
			rating(schemas.RatingWeak).Means("The paper's own result is null or goes the other way, or is in error so that its significance falls."),
			rating(schemas.RatingPartial).Means("Another error or concern lowers it: numbers on opposite sides of 0.05, a design that could by itself " +
				"make a treatment seem to work, or wording that is stronger than the design or the result."),
			rating(schemas.RatingNotAssessed).Means("It is a prediction, or no result could be tied to it by outcome, groups and direction, or by its numbers, " +
				"or none to the benefit that it claims."),
			rating(schemas.RatingPartial).Means("It concludes from one of many uncorrected tests, or from a secondary outcome beside a null " +
				"primary one, or from a change within an arm or a subgroup where the arms did not differ. " +
				"Or it credits a treatment with changes within the arms, and no significant result behind it compares them."),
			rating(schemas.RatingAdequate).Means("No test behind it was recomputed; or an issue, a query or a major concern on the design stands on it; or it " +
				"says more than its results, is null without an interval, does not plainly compare the groups, or speaks of cause without random allocation."),
			rating(schemas.RatingStrong).Means("A test behind it was recomputed from other numbers, and nothing above applies."),
		}},
		{"A score", []view.Grade{
			score(0).Means("The paper is not judged, or under three of the dimension's criteria could be answered. Rules cannot see conceptual clarity at all."),
			score(2).Means("Two criteria have a concern above minor, or one has a major one. Rules never give 1."),
			score(3).Means("A criterion has a concern."),
			score(5).Means("Every criterion that applies is met."),
			score(4).Means("Three quarters are met."),
			score(3).Means("Under three quarters are met, leaving out those that were not found and that the rules often miss."),
			score(0).Means("Anything else: what was not found may well be there."),
		}},
		{"The verdict", []view.Grade{
			verdict(schemas.VerdictNotAssessed).Means("No thesis was found, or it could not be rated."),
			verdict(schemas.VerdictWeaklySupported).Means("The thesis is weak, or the core index is under 30. Rules never give “unsupported”."),
			verdict(schemas.VerdictPartiallySupported).Means("The thesis is partial, or there is a major issue, or another conclusion overreaches, " +
				"or the core index is under 55."),
			verdict(schemas.VerdictMostlySupported).Means("The primary result was not recomputed; or the thesis is only adequate, and is not a null " +
				"result with its interval and no issue; or there is an issue above minor or a concern on rigor; " +
				"or the core index is under 70; or the study is observational."),
			verdict(schemas.VerdictWellSupported).Means("The primary result recomputes, and nothing above applies."),
		}},
	}
}

// Checklist is the criteria of one dimension, divided by the designs that they apply to.
type Checklist struct {
	view.Dimension
	Designs []DesignCriteria
}

// DesignCriteria are those that apply to the same kinds of paper.
type DesignCriteria struct {
	Heading  string
	Criteria []CriterionDescription
}

// CriterionDescription is a criterion with links from the method page to its checks.
type CriterionDescription struct {
	schemas.CriterionDoc
	Anchor string
	// Against have no Href for a rule of the analyst's own.
	Against []view.Ref
}

// Checklists are in the rubric's order. A dimension without criteria has none.
func Checklists(criteria []schemas.CriterionDoc, checks []schemas.CheckDoc) (checklists []Checklist) {
	describe := func(c schemas.CriterionDoc) CriterionDescription {
		return CriterionDescription{c, schemas.CriterionAnchor(c.ID), lists.Map(c.Concerns, func(id string) view.Ref {
			if slices.ContainsFunc(checks, func(check schemas.CheckDoc) bool { return check.ID == id }) {
				return view.Ref{ID: id, Href: "#" + view.CheckAnchor(id)}
			}
			return view.Ref{ID: id}
		})}
	}
	for _, dimension := range (schemas.Scores{}).Dimensions() {
		own := slices.DeleteFunc(slices.Clone(criteria), func(c schemas.CriterionDoc) bool { return c.Dimension != dimension.Name })
		checklist := Checklist{Dimension: view.DescribeDimension(dimension)}
		for _, alike := range lists.Groups(own, designsOf) {
			checklist.Designs = append(checklist.Designs, DesignCriteria{designsOf(alike[0]), lists.Map(alike, describe)})
		}
		if len(own) > 0 {
			checklists = append(checklists, checklist)
		}
	}
	return checklists
}

func designsOf(c schemas.CriterionDoc) string {
	switch designs := strings.Join(c.Designs, ", "); designs {
	case "":
		return "Only where a check finds against it"
	case "all":
		return "Every design"
	default:
		return view.Label(designs)
	}
}
