package printed

import (
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// PowerPlan is a calculation of the size of two groups. Each list has all the candidates that its sentences give.
type PowerPlan struct {
	// In gives the power, in Span. Others are the sentences around it that give more.
	In     *Passage
	Span   notation.Span
	Others []prose.Sentence

	// Alpha is zero if it is not stated.
	Power, Alpha              float64
	OneSided                  bool
	Differences, SDs, Effects []float64
	// Proportions are pairs. One rate with a change from it gives several, since the change may be up or down, in points or as a share.
	Proportions [][2]float64
	// PerGroup are the sizes said to be of each group, Totals those of all, and Sizes those that may be either.
	PerGroup, Totals, Sizes []float64
	// IsOther is set for a design or a test that needs fewer subjects, or has another formula.
	IsOther bool
	// Unread counts the numbers whose meaning was not found.
	Unread int
}

const (
	amount  = `(\d{1,3}(?:,\d{3})+|\d*\.?\d+)`
	linking = `(?:[ ,:=(≥-]|\b(?:of|was|is|at|set|to|be|as|least|about|approximately|an?|level|value|error|rate|risk|assumed|equal)\b|\([^()\d]{1,12}\)|` +
		`\(1 ?- ?(?:β|beta)\))*`
	subjects = `(?: \pL+){0,2}? (?:patients|participants|subjects|people|persons|individuals|women|men|children|infants|adults|students|cases|animals|` +
		`mice|rats|volunteers|eyes|teeth|samples)`
)

var (
	statesPower = pattern.MustCompile(`(?i)\bpower` + linking + `(?:1 ?- ?(?:β|beta) ?= ?)?` + amount + `( ?%)?|` + amount + `( ?%)(?: statistical)? power`)
	statesBeta  = pattern.MustCompile(`(?i)(?:β|\bbeta|type (?:II|2))` + linking + `(0?\.[12]0?|[12]0 ?%)(?:[^\d]|$)`)
	statesMeans = pattern.MustCompile(`(?i)(?:\bmeans?(?: \pL+){0,3}|\bfrom) ` + amount + `(?: [\pL/]+)? (?:and|vs\.?|versus|to) ` + amount + `( ?%)?`)
	// Each of these takes its words out of the text, so that the later ones do not see them.
	noInput = pattern.MustCompile(`(?i)\[[\d,; -]+\]|\b(?:19|20)\d\d\b[,;)]|(?:version|G\*? ?Power|PASS|SPSS|Stata) ?[\d.]+|\b1 ?- ?(?:β|beta)|` +
		`[12][ -](?:sided|tailed)|` +
		`\b(?:at|after|over|within|by) \d+ (?:h|hours|days|weeks|months|years)\b|\d+-(?:hour|day|week|month|year)|\b1:1\b|95 ?% confidence|` +
		`(?:β|beta|type (?:II|2))` + linking + amount + `%?|` + amount + ` ?%(?: \pL+){0,2}? (?:drop|attrition|loss|lost|withdraw|non-?compl)|` +
		`(?:drop-?\s?outs?|attrition|loss(?:es)?(?: to follow.up)?|withdrawals?)` + linking + amount + ` ?%`)
	statesAlpha = pattern.MustCompile(`(?i)(?:α|\balpha|significance|type[ -](?:I|1)\b|\bp(?:[ -]value)?\b)(?: ?<)?` + linking + amount + `( ?%)?|` +
		amount + `( ?%)? (?:(?:one|two)[ -]\pL+ )?(?:level|significance|alpha|α|type I\b)`)
	statesPerGroup = pattern.MustCompile(`(?i)` + amount + `(?:` + subjects + `| \pL{3,}s)?(?: (?:were|was|would|be|are|is|needed|required|necessary))* ?` +
		`(?:per|in each|for each|/ ?)(?: ?\pL+)?? ?(?:group|arm|condition)|(?:each|per) (?:group|arm)(?: [a-z]+){0,4} ` + amount)
	statesTotal = pattern.MustCompile(`(?i)total(?: sample)?(?: size)?` + linking + amount + `|` + amount + `(?:` + subjects + `)? (?:in total|in all|` +
		`total|overall)`)
	statesSize   = pattern.MustCompile(`(?i)` + amount + subjects + `|(?:sample(?: size)?|\bn)` + linking + amount)
	statesEffect = pattern.MustCompile(`(?i)(?:effect size|cohen'?s'? d|standardi[sz]ed (?:mean )?difference|` +
		`\bd ?=)(?:[ (]*(?:cohen'?s )?d\b\)?)?` + linking + amount + `( ?%)?|` +
		amount + `[ -](?:SDs?|standard deviations?)\b`)
	statesSD = pattern.MustCompile(`(?i)(?:\bSDs?\b|standard deviations?|σ|±)(?: (?:for|in|of) [^\d,;]{1,40}?)?` + linking + amount)
	// A difference is "a difference of 5", "a 5-point fall" or "a difference in pain of 5".
	statesDifference = pattern.MustCompile(`(?i)` + amount + `( ?%)?[ -]?(?:[\pL/]+ ){0,3}?(?:difference|reduction|increase|decrease|improvement|change)\b|` +
		`(?:difference|reduction|increase|decrease|improvement|change|Δ|δ)(?: (?:in|between|on) [^\d,;]{1,70}?)?` + linking + amount + `( ?%)?`)
	statesShare = pattern.MustCompile(amount + `( ?%)`)
	anyAmount   = pattern.MustCompile(`\b` + amount)
	oneSided    = pattern.MustCompile(`(?i)(?:one|1|single)[ -](?:sided|tailed)`)
	otherDesign = pattern.MustCompile(`(?i)paired|cross-?over|within|repeated|ANCOVA|ANOVA|covari|correlat|regress|inferior|equivalen|margin|surviv|hazard|` +
		`log.?rank|events|single.(?:arm|group)|one.sample|simon|fleming|historical|cluster|mixed|longitudinal|baseline|\bf2? ?=|cohen'?s f|\br ?=|η|odds|` +
		`factorial|bayes|simulat|split|matched|null|precision|relative|\b[2-9] ?: ?1|\b1 ?: ?[2-9]|post.?hoc|\bCV\b|each (?:of|site|cent)|per (?:site|` +
		`cent[er])|\blog|coefficient`)
	// ofMeans shows that per cents may be measurements, and mayBeF that an effect size may be Cohen's f.
	ofMeans    = pattern.MustCompile(`(?i)\bmeans?\b|average|score|fraction|HbA1c|saturation|deviation`)
	mayBeF     = pattern.MustCompile(`(?i)G\*? ?Power|\.(?:1[05]?|25|40?)\b`)
	namesD     = pattern.MustCompile(`(?i)\bd\b|t[ -]test|standardi`)
	ofPlanning = pattern.MustCompile(`(?i)sample size|power|assum|estimat|expect|anticipat|detect|requir|need|\bSD\b|standard deviation|effect size|` +
		`alpha|significance level`)
)

// PowerPlans reads each paragraph that states one power, outside the paper's review of others.
func (s *Statistics) PowerPlans() (plans []PowerPlan) {
	const reach = 3
	for i, p := range s.Passages {
		if p.Sheet != nil || p.Block.SectionType == schemas.SectionIntroduction {
			continue
		}
		at := statesPower.FindStringIndex(p.Normal.Plain)
		if at == nil && p.Block.SectionType == schemas.SectionMethods && !statesPower.MatchString(p.Block.Text) {
			at = statesBeta.FindStringIndex(p.Normal.Plain)
		}
		if at == nil {
			continue
		}
		plan, text := PowerPlan{In: p, Span: notation.Span{Start: at[0], End: at[1]}}, ""
		for _, near := range s.Passages[max(0, i-reach):min(len(s.Passages), i+reach+1)] {
			if near.Block == p.Block && (near == p || ofPlanning.MatchString(near.Text) && !statesPower.MatchString(near.Normal.Plain)) {
				text, plan.Others = text+near.Normal.Plain+" ", append(plan.Others, near.Sentence)
			}
		}
		if plan.read(text) {
			plan.IsOther = plan.mayBeOther(text)
			plans = append(plans, plan)
		}
	}
	return plans
}
