package render

import (
	"html/template"
	"strconv"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

var methodTemplate = pageTemplate("method.html")

type methodPage struct {
	frame
	Ratings              []ratingGrade
	Verdicts, Severities []grade
	Ranks, Consensus     []grade
	External             []grade
	Dimensions           []dimension
	Checks               []checkDescription
	Rules                []ruleView
}

// grade is one step of a scale.
type grade struct {
	Badge   badge
	Meaning string
}

type ratingGrade struct {
	grade
	Points string
}

// dimension is one of the rubric's six. Short heads its column in the matrix.
type dimension struct {
	Name, Short, Question string
}

type checkDescription struct {
	Anchor, ID, Title string
	Doc               template.HTML
}

type ruleView struct {
	ID    string
	Level badge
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
	rankGrades = []grade{
		{rankBadge(schemas.RankA), "A primary result in people, from a randomised trial, a prospective cohort or a synthesis, with a comparator or numbers."},
		{rankBadge(schemas.RankB), "Any other result in people."},
		{rankBadge(schemas.RankC), "From animals or cells, mechanistic or descriptive, or of uncertain reading."},
		{rankBadge(schemas.RankD), "Method, background or a limitation. It casts no vote."},
		{rankBadge(schemas.RankReject), "It lacks an exposure, an outcome or a direction, or someone rejected it."},
	}
	consensusGrades = []grade{
		{consensusBadge(schemas.ConsensusStrong), "At least 8 papers and 10 studies, of which 85% agree, with half of the findings of rank A or B."},
		{consensusBadge(schemas.ConsensusModerate), "At least 4 papers and 5 studies, of which 70% agree."},
		{consensusBadge(schemas.ConsensusWeak), "At least 2 papers, and 70% of the studies agree."},
		{consensusBadge(schemas.ConsensusMixed), "Fewer than 70% of the studies agree on a direction."},
		{consensusBadge(schemas.ConsensusInsufficient), "Fewer than 2 papers cast a vote."},
	}
	dimensionWording = map[string]dimension{
		"conceptual_clarity":   {Short: "Clarity", Question: "Does each key term have one stated meaning throughout?"},
		"logical_coherence":    {Short: "Coherence", Question: "Does each step of the argument follow, without gap or contradiction?"},
		"evidential_support":   {Short: "Evidence", Question: "Is there enough evidence, to the point and reported without error?"},
		"methodological_rigor": {Short: "Rigor", Question: "Can this sample, measurement and analysis answer the question?"},
		"transparency":         {Short: "Transparency", Question: "Is enough disclosed for someone else to retrace the work?"},
		"proportionality":      {Short: "Proportion", Question: "Do the conclusions claim no more than was shown?"},
	}
)

func (r *Renderer) writeMethod(corpus Corpus, sink Sink) error {
	return r.writePage(sink, methodFile, methodTemplate(), methodPage{
		frame: r.frame(methodFile, "Method"), Dimensions: dimensions(), Rules: mapSlice(corpus.Rules, describeRule),
		Ranks: rankGrades, Consensus: consensusGrades, External: externalGrades(),
		Ratings: mapSlice(schemas.Ratings(), func(rating schemas.Rating) ratingGrade {
			return ratingGrade{grade{ratings.badge(rating), ratingMeanings[rating]}, pointsOf(rating)}
		}),
		Verdicts: mapSlice(schemas.Verdicts(), func(verdict schemas.Verdict) grade {
			return grade{verdicts.badge(verdict), verdictMeanings[verdict]}
		}),
		Severities: mapSlice(schemas.Severities(), func(severity schemas.Severity) grade {
			return grade{severities.badge(severity), severityMeanings[severity]}
		}),
		Checks: mapSlice(corpus.Checks, func(check schemas.CheckDoc) checkDescription {
			return checkDescription{checkAnchor(check.ID), check.ID, check.Title, prose.HTML(check.Doc, nil)}
		}),
	})
}

func externalGrades() []grade {
	return []grade{
		{externalStatuses.badge(schemas.ExternalCorroborated), "A source that was consulted agrees, and none disagrees."},
		{externalStatuses.badge(schemas.ExternalPartiallyCorroborated), "The sources bear out only some of it, or differ among themselves."},
		{externalStatuses.badge(schemas.ExternalContradicted), "The sources say otherwise. Where a model read only an abstract, the citation check says so."},
		{externalStatuses.badge(schemas.ExternalNotFound), "A search found no source. That does not show that there is none."},
		{externalStatuses.badge(schemas.ExternalNotChecked), "It was held to no outside source."},
	}
}

func checkAnchor(id string) string { return "check-" + id }

func describeRule(rule schemas.RuleDoc) ruleView {
	return ruleView{ID: rule.ID, Level: levels.badge(rule.Level), Doc: rule.Doc}
}

func pointsOf(rating schemas.Rating) string {
	if points, counted := rating.Points(); counted {
		return strconv.Itoa(points)
	}
	return "not counted"
}

func dimensions() []dimension { return mapSlice(schemas.Scores{}.Dimensions(), describeDimension) }

func describeDimension(d schemas.Dimension) dimension {
	described := dimensionWording[d.Name]
	described.Name = label(d.Name)
	return described
}
