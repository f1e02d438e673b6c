package checks

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var uncontrolledCheck = check{
	id: "no_control", title: "A benefit concluded without a control",
	doc: "Finds an experiment that says that it had one arm or no control group, and concludes that the treatment works. " +
		"It is a query if the conclusion is hedged, or two treatments were compared. " +
		"So is a conclusion that both of two treatments work, which can only rest on the change within each arm.",
	run: checkUncontrolled,
	meaning: Meaning{
		One: "A benefit is concluded without a control group", Question: "Could the change have come about without treatment?",
		Category: Methods, Severity: schemas.SeverityMinor, OfStudy: true,
		Impact: "Without a control, the effect of a treatment cannot be told from that of time, selection or other care.",
		Remedy: "Word the conclusion as a change that was seen, which a controlled study should test.",
	},
}

var convenienceCheck = check{
	id: "convenience_sample", title: "A convenience sample behind a claim about a population",
	doc: "Finds an observational study that says that it sampled by convenience or by referral, and whose title or abstract speaks of a prevalence or a population.",
	run: checkConvenience,
	meaning: Meaning{
		One: "The sample may not stand for the population", Category: Methods, Severity: schemas.SeverityMinor, OfStudy: true,
		Impact: "Those who are easy to reach differ from the rest, so their rates need not be those of the population.",
		Remedy: "Compare the sample with the population, and limit the conclusion to those who were sampled.",
	},
}

var unnamedTestsCheck = check{
	id: "unnamed_tests", title: "P-values with no method",
	doc:     "Asks about a paper with a methods section and five or more p-values, that nowhere names a statistical test, a model or a program.",
	run:     checkUnnamedTests,
	meaning: Meaning{Question: "Which tests gave the p-values?", Category: Reporting, OfStudy: true},
}

const benefits = `effective|efficacious|beneficial|improve|improves|improved|reduce|reduces|reduced|decreased|improvement*|relieve*|alleviate*`

var (
	works    = cue.Of(benefits + `|efficacy|active|enhance*`)
	bothWork = cue.Of(`both ~3 treatments|interventions|methods|techniques|regimens|program*|therapies|approaches|drugs|protocols ~5 ` +
		benefits + `, ^both ~9 effective|efficacious`)
	tentative = cue.Of(`may|might|could|suggest*|appear*|seem*|preliminary|promising|potential*|feasib*|associated`)
)

func firstConcluding(s *subject, words *cue.List) *study.Sentence {
	summing := lists.Map(s.study.Shown().Conclusions, func(c shown.Conclusion) *study.Sentence { return c.In })
	return study.First(slices.Concat(summing, s.study.Body(study.Conclusion)), func(in *study.Sentence) bool { return words.Affirms(in.Text) })
}

func checkUncontrolled(s *subject) []finding {
	if kind := s.study.Design.Kind; !kind.Intervenes() || kind == study.AnimalExperiment {
		return nil
	}
	arms := s.study.Arms().Arms
	found, claim := concernOn(design.Uncontrolled(s.study.Paper), "The study had %s, and concludes that there was a benefit."), firstConcluding(s, works)
	if len(found) > 0 && claim != nil {
		found[0].cite(schemas.PlaceContext, claim.Passage().Sentence)
		if s.study.Design.Kind == study.RandomisedTrial {
			found[0].question("the conclusion may be meant only of the difference between the arms")
		} else if tentative.In(claim.Text) {
			found[0].question("the conclusion is worded with reserve")
		}
		return found
	}
	if claim = firstConcluding(s, bothWork); claim == nil || len(arms) != 2 || !s.isControlled() {
		return nil
	}
	words, _ := bothWork.Affirmed(claim.Text)
	f := inSentence(claim.Passage().Sentence, claim.Printed(words))
	f.ask("earlier trials may have shown that one of them works",
		"Both arms are said to have gained. With no control group beside them, that rests on the change within each arm.")
	return []finding{f}
}

var ofPopulation = cue.Of(`prevalence|prevalent|population|residents|residing|nationwide|representative, % ~1 of ?the respondents|participants|students`)

func checkConvenience(s *subject) []finding {
	if kind := s.study.Design.Kind; kind != study.CrossSectional && kind != study.Observational {
		return nil
	}
	found := concernOn(design.Unsampled(s.study.Paper), "The participants were sampled %s, and the abstract speaks of a population.")
	claim := study.First(s.study.Abstract(study.Anywhere&^study.Introduction), func(in *study.Sentence) bool { return ofPopulation.In(in.Text) })
	if len(found) == 0 || claim == nil {
		return nil
	}
	found[0].cite(schemas.PlaceContext, claim.Passage().Sentence)
	return found
}

var ofStatistics = cue.Of(`anova|ancova|regression*|correlation*|wilcoxon|whitney|kruskal|fisher*|student*|chi|χ2|spss|prism|graphpad|stata|sas|permutation*|
	bootstrap*|rank|variance|likelihood|statistics|supplement*|appendix|si, t|z|f|u test|tests, statistical analys*|method*|test*, linear|mixed|cox model*`)

func checkUnnamedTests(s *subject) []finding {
	const fewestTests, fewestSentences = 5, 12
	var tests []finding
	for _, passage := range s.Passages {
		for _, report := range passage.Reports {
			if report.P != nil {
				tests = append(tests, inPassage(passage, report.PSpan))
			}
		}
	}
	names := func(block schemas.Block) bool {
		return block.ContentKind != schemas.KindReference && ofStatistics.In(cue.Split(block.Text))
	}
	if len(tests) < fewestTests || len(s.study.Body(study.Methods)) < fewestSentences || len(s.study.Techniques()) > 0 ||
		slices.ContainsFunc(s.study.Source.Blocks, names) {
		return nil
	}
	f := tests[max(0, slices.IndexFunc(tests, func(f finding) bool { return f.in.Block.SectionType == schemas.SectionResults }))]
	f.ask("the method may be named in a figure", "The paper prints at least %d p-values, and no statistical method was found in it.", len(tests))
	return []finding{f}
}
