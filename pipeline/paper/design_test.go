package paper

import (
	"regexp"
	"strings"
	"testing"
)

var blockMarks = regexp.MustCompile(` ?@b\d+`)

// plain is [brief] without the blocks of stated values.
func plain[T any](value T) string { return blockMarks.ReplaceAllString(brief(value), "") }

func TestWhatTheMethodsSayOfTheDesign(t *testing.T) {
	for _, test := range [][2]string{
		{"We used a 2 × 2 factorial design.", "layout={value=factorial}"},
		{"The order of the two conditions was randomised.", "layout={value=within subjects}"},
		{"This parallel group trial began after a washout period.", "layout={value=parallel}"},
		{"Pain was recorded on three separate occasions.", ""},
		{"Those with odd record numbers were assigned to ginger, and even ones to placebo.", "allocation={value=by odd and even numbers}"},
		{"Patients were assigned alternately.", "allocation={value=in turn}"},
		{"Allocation followed a random number table.", "allocation={value=at random, from a table of numbers}"},
		{"Allocation was not concealed.", "concealment={value=not concealed}"},
		{"Each opened an envelope with the allocation.", "concealment={value=envelopes}"},
		{"Forms were sent back in an envelope.", ""},
		{"The hospital pharmacy kept the randomisation list.", "concealment={value=by the pharmacy}"},
		{"Drugs were allocated in numbered containers.", "concealment={value=numbered containers}"},
		{"The allocation was concealed.", "concealment={value=said to be concealed}"},
		{"The trial was triple-blind.", "blinding={value=triple-blind}"},
		{"The trial was single-blind.", "blinding={value=single-blind}"},
		{"The nurses were masked.", "blinding={value=some were blinded}"},
		{"The nurses were not masked.", ""},
		{"Previous trials were double-blind (Ash et al., 2001).", ""},
		{"Enrolment ran from 1st of May 2011 until September 2012.", "conduct={from=2011-05-01 to=2012-09}"},
		{"Patients were recruited in 2011 and 2014.", ""},
		{"We recruited adults born between 1950 and 1960.", ""},
		{"The trial is registered as ISRCTN12345678.", "registrations=[{registry=ISRCTN number=ISRCTN12345678}]"},
		{"It was registered (ACTRN12610000123456) on May 21, 2010.", "registrations=[{registry=ANZCTR number=ACTRN12610000123456 date=2010-05-21}]"},
		{"It was registered (DRKS00001234) and approved in May 2010.", "registrations=[{registry=DRKS number=DRKS00001234}]"},
		{"Doses followed NCT01234567.", ""},
		{"The study was funded by Quill Pharma, which was acquired by the Ash Trust.", "funders=[{value=Quill Pharma}]"},
		{"The study was supported by a grant from the Ash Trust to the Birch Institute.", "funders=[{value=Ash Trust}]"},
		{"AB has received fees and grants from Quill Pharma.", ""},
		{"A total of 120 patients gave a power of 0.9 with α = 0.01.", "power={power=0.9 alpha=0.01 n=120}"},
		{"Post hoc, the trial had 62% power.", ""},
	} {
		design := trialOf(t, test[0], "").Design
		design.Source = nil
		if got := strings.TrimSpace(strings.TrimPrefix(strings.TrimSuffix(plain(design), "}"), "{kind=randomised_trial name=randomised trial")); got != test[1] {
			t.Errorf("%s\n got %q\nwant %q", test[0], got, test[1])
		}
	}
}

func TestDeclaredOutcomes(t *testing.T) {
	for _, test := range [][2]string{
		{"Pain was the primary outcome.", "[{name=pain rank={value=primary}}]"},
		{"The primary endpoint of the study was the change in sleep quality at 6 weeks.", "[{name=sleep quality rank={value=primary}}]"},
		{"Secondary outcomes included sleep, and the main outcome was pain.", "[{name=pain rank={value=primary}},{name=sleep rank={value=secondary}}]"},
		{"The primary outcome, pain, was rated on a 0–100 mm scale.", "[{name=pain rank={value=primary} range={min=0 max=100 ?b2}}]"},
		{"The primary outcome was pain. Each pain item is on a scale of 0 to 4.", "[{name=pain rank={value=primary}}]"},
		{"The primary outcome was pain. Pain scores were taken from 1 to 14 days.", "[{name=pain rank={value=primary}}]"},
		{"The effect on the primary outcome was examined by regression.", "null"},
	} {
		if got := plain(trialOf(t, test[0], "").Outcomes); got != test[1] {
			t.Errorf("%s\n got %q\nwant %q", test[0], got, test[1])
		}
	}
}

func TestOnlyEnglishShowsADesign(t *testing.T) {
	study := fileOf(t, "# Ensaio randomised trial\n\n## Métodos\n\nQuarenta adultos tomaram gengibre durante oito semanas. Nenhum deles desistiu.")
	if study.Design.Kind != "empirical" || study.Design.Source != nil {
		t.Errorf("got %+v", study.Design)
	}
}
