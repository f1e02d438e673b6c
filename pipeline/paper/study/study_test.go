package study

import (
	"slices"
	"testing"

	"paperaudit/pipeline/read/readtest"
)

// paperWith is a paper with the given title, methods and further sections.
func paperWith(t *testing.T, title, methods, more string) *Paper {
	t.Helper()
	return Read(readtest.Paper(t, "# "+title+"\n\n## Methods\n\n"+methods+"\n\n## Results\n\nThe rate of errors fell in the group that took a nap.\n\n"+more))
}

func TestDesign(t *testing.T) {
	for _, c := range []struct {
		title, methods string
		want           Kind
		observational  bool
	}{
		{"Naps: a randomised controlled trial", "Pilots slept.", RandomisedTrial, false},
		{"Naps: a meta-analysis of randomised trials", "We pooled the trials.", MetaAnalysis, false},
		{"Naps: protocol for a randomised trial", "Pilots will sleep.", Protocol, false},
		{"Naps", "This was a non-randomised trial.", Trial, false},
		{"Naps", "We conducted a prospective cohort study.", Cohort, true},
		{"Naps", "We conducted a prospective cohort study. Rosters served as an instrumental variable.", Cohort, false},
		{"Naps", "Our scale comes from a previous study, which was a cohort study.", Empirical, false},
		{"Naps", "This was an open-label study. Patients were randomised to a nap or to coffee.", RandomisedTrial, false},
		{"Naps", "This controlled intervention study ran on two floors of an office.", Trial, false},
		{"Naps", "Students were randomly assigned to read one of two stories.", Experiment, false},
		{"Naps", "We read the medical records of pilots. Odds ratios came from logistic regression.", Observational, true},
		{"Naps", "The goats were assigned to two pens.", AnimalExperiment, false},
		{"Naps", "The rats were randomly divided into two groups.", AnimalExperiment, false},
	} {
		if got := paperWith(t, c.title, c.methods, "").Design; got.Kind != c.want || got.Observational != c.observational {
			t.Errorf("%s / %s = %s, observational %v", c.title, c.methods, got.Kind, got.Observational)
		}
	}
}

func TestStatements(t *testing.T) {
	for _, c := range []struct {
		text  string
		topic Topic
		want  Answer
	}{
		{"The data are openly available at https://example.org/naps.", DataAvailability, Yes},
		{"The data are available from the authors on reasonable request.", DataAvailability, Restricted},
		{"The data will be deposited in a repository.", DataAvailability, Restricted},
		{"The data are not publicly available.", DataAvailability, No},
		{"We used data that are publicly available.", DataAvailability, NotFound},
		{"The analysis code is available on GitHub.", CodeAvailability, Yes},
		{"Reads are deposited in GenBank under accession code X1.", CodeAvailability, NotFound},
		{"The study was not preregistered.", Registration, No},
		{"The trial was registered retrospectively.", Registration, Restricted},
		{"The trial is listed as NCT00000001.", Registration, Yes},
		{"An ethics committee approved the study.", Ethics, Yes},
		{"Ethics approval: Not applicable.", Ethics, NotApplicable},
		{"Financial support should be given to tired crews.", Funding, NotFound},
		{"This work was funded by an airline.", Funding, Yes},
		{"The authors have no conflicts of interest.", Conflicts, Yes},
	} {
		paper := paperWith(t, "Naps: a randomised trial", c.text, "")
		statements := paper.Declarations()
		got := statements[slices.IndexFunc(statements, func(s Statement) bool { return s.Topic == c.topic })]
		if got.Answer != c.want || (got.Shown == nil) != (c.want == NotFound) {
			t.Errorf("%q: %s = %d (%s), want %d", c.text, c.topic, got.Answer, got.Note, c.want)
		}
	}
}

func TestSampleSize(t *testing.T) {
	for text, want := range map[string]int{
		"We enrolled 1,240 healthy adults.":                            1240,
		"One hundred and twenty-six students were recruited.":          126,
		"We screened 900 patients. We randomised 80 patients.":         80,
		"We enrolled 30 patients and 20 healthy adults.":               50,
		"The nap group consisted of 12 adults. We enrolled 36 adults.": 36,
		"Participants (N = 107) were recruited.":                       107,
		"Men (n = 30) and women (n = 20) were recruited.":              0,
		"We enrolled 90 night shift (NS) workers.":                     90,
		"We enrolled COVID-19 patients aged 40 years and over.":        0,
	} {
		paper := paperWith(t, "Naps", text, "")
		if got, _ := paper.Sample(); got.Size != want {
			t.Errorf("%q = %d, want %d", text, got.Size, want)
		}
	}
}

func TestWeakWordingIsALimitationOnlyAmongLimitations(t *testing.T) {
	paper := paperWith(t, "Naps", "Pilots slept.", "## Discussion\n\nFirst, naps helped.\n\nOur study has several limitations. First, sleep was self-reported.")
	if got := paper.Limitations(); len(got) != 1 || got[0].Raw != "First, sleep was self-reported." {
		t.Errorf("got %d limitations: %v", len(got), got)
	}
}

func TestDefinitions(t *testing.T) {
	paper := paperWith(t, "Naps", "A lapse was defined as a pause of one second. We call this pattern the dawn dip. This was defined as usual.", "")
	got := paper.Definitions()
	if len(got) != 2 || got[0].Term != "lapse" || got[1].Term != "dawn dip" || !got[1].Coined {
		t.Errorf("got %+v", got)
	}
}

func TestLabelsAreDroppedAndGiveThePart(t *testing.T) {
	paper := Read(readtest.Paper(t, "# Naps\n\n## Abstract\n\nPilots tire. Results: Errors fell. Results were stable. Conclusions: Naps help. Keywords: naps"))
	results, conclusions := paper.Abstract(Results), paper.Abstract(Conclusion)
	if len(results) != 2 || results[0].Raw != "Errors fell." || results[1].Raw != "Results were stable." || len(conclusions) != 1 {
		t.Errorf("results %v, conclusions %v", results, conclusions)
	}
}

func TestAnAbbreviationCountsAsItsLongForm(t *testing.T) {
	paper := paperWith(t, "Naps", "We timed sleep onset latency (SOL). SOL was long.", "")
	lexicon, methods := NewLexicon(paper), paper.Body(Methods)
	if shared := Shared(lexicon.Of(methods[0]).Stems, lexicon.Of(methods[1]).Stems); len(shared) != 3 {
		t.Errorf("shared %q", shared)
	}
}
