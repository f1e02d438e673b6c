package checks

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// expectAgainst takes cases as the outcomes that are wanted, the modules of the registry's reply, and the paper's blocks.
func expectAgainst(t *testing.T, kind string, cases ...[3]string) {
	t.Helper()
	for _, c := range cases {
		var registered schemas.RegistryStudy
		if err := json.Unmarshal([]byte(`{"protocolSection": {`+c[1]+`}}`), &registered); err != nil {
			t.Fatal(err)
		}
		registered.Protocol.Identification.Number = "NCT99999999"
		text := aTrial + " ¶ methods:: The trial was registered as NCT99999999. ¶ " + c[2] + " ¶ results:: The cough was milder in the ginger group than in the placebo group."
		results := RunWith(paper.Read(paperOf(strings.Split(text, " ¶ ")...)), Outside{Registrations: []*schemas.RegistryStudy{&registered}})
		if got := outcomes(kind, results); got != c[0] {
			t.Errorf("%s\n\t%s\n\tgot %q, want %q", c[1], c[2], got, c[0])
		}
	}
}

func registeredPrimary(measure, time string) string {
	return fmt.Sprintf(`"outcomesModule": {"primaryOutcomes": [{"measure": %q, "timeFrame": %q}]}`, measure, time)
}

func TestRegisteredOutcomes(t *testing.T) {
	var cases [][3]string
	for _, c := range [][3]string{
		{"+", "HbA1c", "the change in glycated haemoglobin"},
		{"+", "Overall survival", "the time to death from any cause"},
		{"+", "6MWT", "the six-minute walk distance"},
		{"+", "Incidence of NEC", "necrotising enterocolitis"},
		{"+", "To determine whether the programme reduces the burden of carers", "carer burden"},
		{"q", "Bone mineral density", "the change in glycated haemoglobin"},
		{"q", "Change in mean score of anxiety from baseline", "the change in mean score of itching from baseline"},
		{"q", "Systolic blood pressure", "blood loss during the operation"},
		{"q", "Hospital stay", "itching, and the secondary outcome was hospital stay"},
		{"?", "Hospital stay", "itching. ¶ results:: The hospital stay was four days"},
		{"?", "Efficacy", "itching"},
	} {
		cases = append(cases, [3]string{c[0], registeredPrimary(c[1], ""), "methods:: The primary outcome was " + c[2] + "."})
	}
	expectAgainst(t, "registered_outcome", append(cases, [3]string{"", "", "methods:: The primary outcome was itching."})...)
}

func TestOnlyAPapersOwnNumberIsLookedFor(t *testing.T) {
	for text, want := range map[string]string{
		"methods:: This study (NCT 99999999) ran in four towns.": "NCT99999999", "introduction:: Our trial was registered as NCT99999999.": "NCT99999999",
		"discussion:: A larger trial (NCT99999999) is under way.": "",
	} {
		if got := strings.Join(paper.Read(paperOf(strings.Split(aTrial+" ¶ "+text+" ¶ results:: The cough was milder in the ginger group than in the placebo group.", " ¶ ")...)).TrialNumbers(), " "); got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestRegisteredTimes(t *testing.T) {
	const said = "methods:: The primary outcome was itching at 3 months."
	expectAgainst(t, "registered_time",
		[3]string{"+", registeredPrimary("Itching", "Baseline and week 12"), said},
		[3]string{"+", registeredPrimary("Itching", "3, 6 and 12 months"), said},
		[3]string{"q", registeredPrimary("Itching", "1 year"), said},
		[3]string{"?", registeredPrimary("Itching", "Up to 1 year"), said},
		[3]string{"?", registeredPrimary("Itching", "1 year"), said + " ¶ methods:: Everyone was seen again after 12 months."},
		[3]string{"", registeredPrimary("Itching", "End of the study"), said})
}

func TestRegisteredDesign(t *testing.T) {
	const eighty = "results:: We randomised 80 patients, 40 to ginger and 40 to placebo."
	enrolled := func(count int, kind string) string {
		return fmt.Sprintf(`"designModule": {"enrollmentInfo": {"count": %d, "type": %q}}`, count, kind)
	}
	expectAgainst(t, "registered_enrolment",
		[3]string{"+", enrolled(80, "ACTUAL"), eighty}, [3]string{"q", enrolled(120, "ACTUAL"), eighty}, [3]string{"?", enrolled(120, "ESTIMATED"), eighty},
		[3]string{"?", enrolled(84, "ACTUAL"), eighty}, [3]string{"?", enrolled(120, "ACTUAL"), eighty + " In all, 120 had given consent."})

	const two = `"armsInterventionsModule": {"armGroups": [{"label": "Ginger"}, {"label": "Placebo"}%s]}`
	expectAgainst(t, "registered_arms",
		[3]string{"+", fmt.Sprintf(two, ""), eighty}, [3]string{"q", fmt.Sprintf(two, `, {"label": "Liquorice"}`), eighty},
		[3]string{"?", fmt.Sprintf(two, `, {"label": "High dose"}`), eighty})

	masked := func(level string) string {
		return fmt.Sprintf(`"designModule": {"designInfo": {"maskingInfo": {"masking": %q}}}`, level)
	}
	const blind = "abstract:: This was a double-blind trial."
	expectAgainst(t, "registered_masking",
		[3]string{"+", masked("QUADRUPLE"), blind}, [3]string{"q", masked("NONE"), blind}, [3]string{"?", masked("SINGLE"), blind},
		[3]string{"?", masked("NONE"), blind + " ¶ methods:: An open-label phase followed."})

	dated := func(submitted, start string) string {
		return fmt.Sprintf(`"statusModule": {"studyFirstSubmitDate": %q, "startDateStruct": {"date": %q}}`, submitted, start)
	}
	expectAgainst(t, "registered_date",
		[3]string{"+", dated("2019-02-01", "2019-03"), eighty}, [3]string{"?", dated("2019-04-20", "2019-03"), eighty},
		[3]string{"q", dated("2020-04-20", "2019-03-05"), eighty}, [3]string{"", dated("2020-04-20", "soon"), eighty},
		[3]string{"+", dated("2020-04-20", "2019-03"), "methods:: The trial was retrospectively registered."})
}
