package corpus

import (
	"fmt"
	"html/template"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

var methodTemplate = view.PageTemplate("method.html")

type methodPage struct {
	view.Frame
	Ratings              []ratingGrade
	Verdicts, Severities []view.Grade
	Ranks, Consensus     []view.Grade
	External             []view.Grade
	Kinds, Outcomes      []view.Grade
	Dimensions           []view.Dimension
	Answers              []view.Grade
	Checklists           []Checklist
	Judging              []Rules
	Domains              []biasDomain
	Lights               []view.Light
	Families             []checkFamily
	Rules                []ruleView
}

type ratingGrade struct {
	view.Grade
	Points string
}

type biasDomain struct {
	Name, Anchor string
}

type checkFamily struct {
	Title  string
	Checks []checkDescription
}

type checkDescription struct {
	Anchor, ID, Title string
	Doc               template.HTML
}

type ruleView struct {
	ID    string
	Level view.Badge
	Doc   string
}

var (
	ratingMeanings = map[schemas.Rating]string{
		schemas.RatingStrong:        "The paper's evidence settles the claim, and its numbers agree with each other.",
		schemas.RatingAdequate:      "The evidence is enough for the claim as worded, with small reservations.",
		schemas.RatingPartial:       "The evidence covers only some of the claim, or the wording goes further than it does.",
		schemas.RatingWeak:          "There is little evidence, or it could easily mean something else.",
		schemas.RatingUnsupported:   "The paper gives no evidence, or gives evidence to the contrary.",
		schemas.RatingNotApplicable: "The claim is not of a kind that data could bear out, such as a definition or a recommendation.",
		schemas.RatingNotAssessed:   "The analyst could not judge, and says why. This is neither a pass nor a fault.",
	}
	verdictMeanings = map[schemas.Verdict]string{
		schemas.VerdictWellSupported:      "The central claims stand on the evidence given.",
		schemas.VerdictMostlySupported:    "The central claims stand, with reservations that do not overturn them.",
		schemas.VerdictPartiallySupported: "Some central claims stand, and others go beyond the evidence.",
		schemas.VerdictWeaklySupported:    "The central claims rest on little.",
		schemas.VerdictUnsupported:        "The paper does not bear out its central claims.",
		schemas.VerdictNotAssessed:        "No judgement was made.",
	}
	severityMeanings = map[schemas.Severity]string{
		schemas.SeverityCritical: "A central conclusion falls.",
		schemas.SeverityMajor:    "A main claim or a headline number is much less sure than it is made to seem.",
		schemas.SeverityModerate: "A claim needs a qualification, or its size is in doubt.",
		schemas.SeverityMinor:    "A slip or a side matter. The conclusions are untouched.",
	}
	kindGrades = []view.Grade{
		view.Neutral.Badge(view.Label(schemas.IssueError)).Means("The paper's own numbers or words contradict each other. It lowers what rests on it."),
		view.Neutral.Badge(view.Label(schemas.IssueConcern)).Means("The paper says something that weakens a claim. It lowers what rests on it."),
		view.Severities.Badge(schemas.Queried).Means("Something does not fit, and an innocent reason is possible. It has no severity, " +
			"is counted apart and lowers nothing. It only holds back a rating of strong and a score of 5."),
	}
	outcomeGrades = []view.Grade{
		view.OutcomeBadge(schemas.OutcomeConsistent).Means("A result was worked out from other printed numbers, and agrees. That does not make them right."),
		view.OutcomeBadge(schemas.OutcomeSanity).Means("Nothing was recomputed: an estimate lies within its interval, or the body repeats the abstract."),
		view.OutcomeBadge(schemas.OutcomeInconsistent).Means("The paper establishes what the numbers are, and they do not agree."),
		view.OutcomeBadge(schemas.OutcomeConcern).Means("The paper says something that weakens a claim. Nothing in it need be wrong."),
		view.OutcomeBadge(schemas.OutcomeQuery).Means("Something does not fit, but an innocent reason is possible. It is a question, and no error."),
		view.OutcomeBadge(schemas.OutcomeNotCheckable).Means("The paper does not print enough to tell, or another check already lists it for the same cause."),
	}
	answerGrades = []view.Grade{
		view.Answers.Badge(schemas.CriterionMet).Means("The paper shows it, in the words that are quoted."),
		view.Answers.Badge(schemas.CriterionConcern).Means("A check has raised an error or a concern against it, whatever the design."),
		view.Answers.Badge(schemas.CriterionNotFound).Means("A search found nothing. It can lower a score only where the criterion is marked as seldom missed."),
		view.FallsShort.Means("What was found does not meet it, such as data on request. It can lower a score. The record has it as not found, with the quote."),
		view.Answers.Badge(schemas.CriterionNotApplicable).Means("It does not arise for this paper, and is not counted."),
	}
	rankGrades = []view.Grade{
		view.RankBadge(schemas.RankA).Means("A primary result in people, from a randomised trial, a prospective cohort or a synthesis, with a comparator or numbers."),
		view.RankBadge(schemas.RankB).Means("Any other result in people."),
		view.RankBadge(schemas.RankC).Means("From animals or cells, mechanistic or descriptive, or of uncertain reading."),
		view.RankBadge(schemas.RankD).Means("Method, background or a limitation. It casts no vote."),
		view.RankBadge(schemas.RankReject).Means("It lacks an exposure, an outcome or a direction, or someone rejected it."),
	}
	externalGrades = []view.Grade{
		view.ExternalStatuses.Badge(schemas.ExternalCorroborated).Means("A source that was consulted agrees, and none disagrees."),
		view.ExternalStatuses.Badge(schemas.ExternalPartiallyCorroborated).Means("The sources bear out only some of it, or differ among themselves."),
		view.ExternalStatuses.Badge(schemas.ExternalContradicted).Means("The sources say otherwise. Where a model read only an abstract, the citation check says so."),
		view.ExternalStatuses.Badge(schemas.ExternalNotFound).Means("A search found no source. That does not show that there is none."),
		view.ExternalStatuses.Badge(schemas.ExternalNotChecked).Means("It was held to no outside source."),
	}
	consensusGrades = []view.Grade{
		view.ConsensusBadge(schemas.ConsensusStrong).Means("At least 8 papers and 10 studies, of which 85% agree, with half of the findings of rank A or B."),
		view.ConsensusBadge(schemas.ConsensusModerate).Means("At least 4 papers and 5 studies, of which 70% agree."),
		view.ConsensusBadge(schemas.ConsensusWeak).Means("At least 2 papers, and 70% of the studies agree."),
		view.ConsensusBadge(schemas.ConsensusMixed).Means("Fewer than 70% of the studies agree on a direction."),
		view.ConsensusBadge(schemas.ConsensusInsufficient).Means("Fewer than 2 papers cast a vote."),
	}
)

// WriteMethod writes the page that explains the scales, checks and rules.
func WriteMethod(site view.Site, _ *Corpus) error {
	return site.WritePage(methodTemplate, methodPage{
		Frame: site.Frame(view.MethodFile, "Method"), Dimensions: dimensions(), Rules: lists.Map(site.Rules, describeRule),
		Ranks: rankGrades, Consensus: consensusGrades, External: externalGrades, Kinds: kindGrades, Outcomes: outcomeGrades,
		Ratings: lists.Map(schemas.Ratings(), func(rating schemas.Rating) ratingGrade {
			return ratingGrade{view.Ratings.Badge(rating).Means(ratingMeanings[rating]), view.PointsOf(rating)}
		}),
		Verdicts:   gradesOf(schemas.Verdicts(), view.Verdicts, verdictMeanings),
		Severities: gradesOf(schemas.Severities(), view.Severities, severityMeanings),
		Answers:    answerGrades, Checklists: Checklists(site.Criteria, site.Checks), Judging: JudgingRules(), Lights: view.Lights,
		Domains: domainsOf(site.Criteria), Families: lists.Map(lists.Groups(site.Checks, func(check schemas.CheckDoc) string { return check.Family }), familyOf),
	})
}

func domainsOf(criteria []schemas.CriterionDoc) (domains []biasDomain) {
	for _, domain := range view.BiasDomains {
		if slices.ContainsFunc(criteria, func(c schemas.CriterionDoc) bool { return c.ID == domain.Criterion }) {
			domains = append(domains, biasDomain{domain.Name, schemas.CriterionAnchor(domain.Criterion)})
		}
	}
	return domains
}

func familyOf(checks []schemas.CheckDoc) checkFamily {
	return checkFamily{checks[0].Family, lists.Map(checks, func(check schemas.CheckDoc) checkDescription {
		return checkDescription{view.CheckAnchor(check.ID), check.ID, check.Title, markup.HTML(check.Doc, nil)}
	})}
}

func gradesOf[S ~string](scale []S, colours view.Palette[S], meanings map[S]string) []view.Grade {
	return lists.Map(scale, func(value S) view.Grade { return colours.Badge(value).Means(meanings[value]) })
}

func describeRule(rule schemas.RuleDoc) ruleView {
	return ruleView{ID: rule.ID, Level: view.Levels.Badge(rule.Level), Doc: rule.Doc}
}

func dimensions() []view.Dimension {
	return lists.Map(schemas.Scores{}.Dimensions(), view.DescribeDimension)
}

// Rubric is the scales of the method page, in Markdown.
func Rubric() []byte {
	text := fmt.Appendf(nil, "# Rubric, version %s\n", schemas.RubricVersion)
	heading := func(title string) { text = fmt.Appendf(text, "\n## %s\n\n", title) }
	item := func(name, meaning string) { text = fmt.Appendf(text, "- %s: %s\n", name, meaning) }

	heading("Support of a claim, with its points in the indices")
	for _, rating := range schemas.Ratings() {
		item(fmt.Sprintf("%s (%s)", rating, view.PointsOf(rating)), ratingMeanings[rating])
	}
	heading("Dimensions, each scored from 1 to 5")
	for _, d := range (schemas.Scores{}).Dimensions() {
		item(d.Name, view.DescribeDimension(d).Question)
	}
	heading("Severity of an issue")
	for _, severity := range schemas.Severities() {
		item(string(severity), severityMeanings[severity])
	}
	heading("Verdict")
	for _, verdict := range schemas.Verdicts() {
		item(string(verdict), verdictMeanings[verdict])
	}
	return text
}
