package pairing

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/schemas"
)

const (
	weeding = "Mulched plots needed less weeding time than the bare plots did during the whole season."
	yields  = "Yields were about the same in the mulched plots as in the bare plots."
	snails  = "Snails were more common under mulch (n = 40, M = 3.44), t(78) = 1.73, p = .02."
	causes  = "Mulch causes larger harvests, and should be prescribed to every gardener."
)

func claim(statement, quote string) schemas.Target {
	return schemas.Target{Kind: schemas.TargetClaim, Text: statement, Quote: quote, Page: 2}
}

func said(quote string) schemas.Target { return claim(quote, quote) }

func issue(category, title, quote string, checks ...string) schemas.Target {
	return schemas.Target{Kind: schemas.TargetIssue, Name: category, Text: title, Quote: quote, Page: 2, Checks: strings.Join(checks, "\n")}
}

func check(kind, reported, quote string, inputs ...string) schemas.Target {
	return schemas.Target{Kind: schemas.TargetCheck, Name: kind, Text: reported, Quote: quote, Page: 2, Inputs: strings.Join(inputs, "\n")}
}

func swap(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func shelfOf(targets ...schemas.Target) Finder {
	var all list
	for i, target := range targets {
		all.add(fmt.Sprint("X", i), target)
	}
	return Finder{shelves: map[schemas.TargetKind]*shelf{targets[0].Kind: newShelf(all)}}
}

type change struct{ was, now schemas.Target }

// expect holds corrections and the diff to the same answer.
func expect(t *testing.T, want bool, changes map[string]change) {
	t.Helper()
	for name, c := range changes {
		c.now.Page += 3
		found, paired := shelfOf(c.now).Find(c.was) != "", partners([]Item{{Target: c.was}}, []Item{{Target: c.now}})[0] != none
		if found != want || paired != want {
			t.Errorf("%s: found %v, paired %v", name, found, paired)
		}
	}
}

var (
	test      = check("p_value", "t(78) = 1.73, p = .02", snails)
	mean      = check("grim", "M = 3.44", snails, "mean: 3.44", "n: 40")
	cell      = check("percentage", "5 (10%)", "Weeded twice\t5 (10%)\t9 (18%)")
	slip      = issue("statistical_reporting", "A p-value does not match its test statistic: t(78) = 1.73, p = .02", snails, "p_value: "+test.Text)
	bareSlip  = issue(slip.Name, slip.Text, snails)
	twoSlips  = issue(slip.Name, "2 percentages do not match their counts in Table 1", cell.Quote, "percentage: 5 (10%)", "percentage: 7 (12%)")
	overreach = issue("overreach", "A conclusion is worded as cause and effect, but the design is observational", causes)
)

const rewrittenSnails = "We counted extra molluscs beneath the straw, t(78) = 1.73, p = .02."

func TestWhatStaysTheSame(t *testing.T) {
	long := strings.Repeat("Mulch helps the soil, ", 40) + "and did not harm 12 beds."
	expect(t, true, map[string]change{
		"a claim paraphrased":        {claim("Mulch saves time on weeding", weeding), claim("Less labour", weeding)},
		"a claim quoted shorter":     {said(weeding), claim("Less weeding", "needed less weeding time than the bare plots")},
		"a claim with a word added":  {said(weeding), said(swap(weeding, "less", "considerably less"))},
		"a direction's synonym":      {said("Mulch reduced the weeding in May."), said("We found that mulch lowered weeding in May.")},
		"a table renumbered":         {said("Yields rose under mulch (Table 2) [4]."), said("Yields rose under mulch (Table 3) [7].")},
		"a claim rewritten":          {said(snails), said(swap(snails, "common under", "frequent beneath"))},
		"a claim quoted elsewhere":   {claim("Mulch saves time on weeding", weeding), claim("Mulch saves some time on weeding.", "Gardeners were spared hours.")},
		"a quote that is withheld":   {said(long), said(schemas.ShortQuote(long))},
		"a test typeset otherwise":   {test, check("p_value", "t(78)=1.73; P=0.02", swap(snails, ".02", "0.02"))},
		"a test reported otherwise":  {test, check("p_value_recomputation", "t = 1.73, df = 78", snails)},
		"a test in a new sentence":   {test, check("p_value", test.Text, rewrittenSnails)},
		"a test beside a new mean":   {test, check("p_value", test.Text, swap(snails, "3.44", "3.45"))},
		"a mean reported at length":  {mean, check("grim", "n = 40, M = 3.44", snails, "n: 40")},
		"a cell beside a new one":    {cell, check("percentage", cell.Text, swap(cell.Quote, "9 (18", "8 (16"))},
		"a slip renamed":             {slip, issue("arithmetic", "Significance is in doubt", rewrittenSnails, "p_value: "+test.Text)},
		"a bare slip renamed":        {bareSlip, issue("arithmetic", "Significance is in doubt", rewrittenSnails, "p_value: "+test.Text)},
		"a slip in a person's words": {issue("reporting", "The p-value is misprinted", snails), slip},
		"a bare group of slips":      {issue(slip.Name, twoSlips.Text, cell.Quote), twoSlips},
		"a group with one mended":    {twoSlips, issue(slip.Name, "A percentage does not match its count", cell.Quote, "percentage: 5 (10%)")},
		"an overreach renamed":       {overreach, issue("study_design", "Causal wording from a cohort", causes)},
		"an unlisted complaint":      {issue("methods", "The plots were not weighed", yields), issue("design", "Plots were never weighed at all", yields)},
	})
}

func TestWhatIsAnother(t *testing.T) {
	revised := func(pairs ...string) schemas.Target {
		return check("p_value", swap(test.Text, pairs...), swap(snails, pairs...))
	}
	worse := func(target schemas.Target) schemas.Target {
		return issue(target.Name, swap(slip.Text, "1.73", "0.73"), swap(snails, "1.73", "0.73"), swap(slip.Checks, "1.73", "0.73"))
	}
	expect(t, false, map[string]change{
		"a claim negated":            {said(weeding), said(swap(weeding, "needed", "never needed"))},
		"a claim denied":             {said("Mulch reduces weeding time."), said("There is no sign that mulch reduces weeding time.")},
		"a claim reversed":           {said(weeding), said(swap(weeding, "less", "more"))},
		"a claim hedged":             {said("Mulch causes larger harvests."), said("Mulch may cause larger harvests.")},
		"sides swapped":              {said(weeding), said(swap(weeding, "Mulched", "Bare", "bare", "mulched"))},
		"another outcome":            {said(weeding), said(swap(weeding, "weeding", "watering"))},
		"a prefix":                   {said(snails), said(swap(snails, "common", "uncommon"))},
		"a claim's number":           {claim("Snails like mulch", snails), claim("Snails like mulch", swap(snails, "1.73", "2.73"))},
		"a number in words":          {said("Mulch saved six hours a week."), said("Mulch saved nine hours a week.")},
		"a statement negated":        {claim("Mulch saves time", weeding), claim("Mulch saves no time", weeding)},
		"the sentence's other claim": {claim("Harvests are larger", causes), claim("Every gardener should have it", causes)},
		"a digit":                    {test, revised("1.73", "1.13")},
		"a sign":                     {test, revised("1.73", "−1.73")},
		"an operator":                {test, revised("p =", "p <")},
		"a decimal point":            {test, revised("1.73", "17.3")},
		"numbers swapped":            {check("p_value", "F(2, 45) = 3.10", "F(2, 45) = 3.10"), check("p_value", "F(45, 2) = 3.10", "F(45, 2) = 3.10")},
		"another kind of check":      {test, check("effect_size", test.Text, snails)},
		"a mean's sample":            {mean, check("grim", mean.Text, swap(snails, "40", "30"), "n: 30")},
		"a bare mean's sample":       {check("grim", mean.Text, snails), check("grim", mean.Text, swap(snails, "40", "30"), "n: 30")},
		"a base outside the row":     {check(cell.Name, cell.Text, cell.Quote, "base: 45"), check(cell.Name, cell.Text, cell.Quote, "base: 20")},
		"the same cell of a new row": {cell, check("percentage", cell.Text, "Watered daily\t5 (10%)\t9 (18%)")},
		"a longer cell beside it":    {check(cell.Name, "5 (10%)", "Weeded\t5 (10%)\t5 (10%); 9"), check(cell.Name, "5 (10%); 9", "Weeded\t5 (10%)\t5 (10%); 9")},
		"a slip's numbers":           {slip, worse(slip)},
		"a bare slip's numbers":      {bareSlip, worse(slip)},
		"a person's slip's numbers":  {issue("reporting", "The p-value is misprinted", snails), worse(slip)},
		"another slip there":         {bareSlip, issue(slip.Name, "A mean does not fit its sample size: M = 3.44", snails, "grim: M = 3.44")},
		"no slip at all":             {bareSlip, issue(slip.Name, "The test is not named", snails)},
		"a group that grew":          {twoSlips, issue(slip.Name, twoSlips.Text, cell.Quote, twoSlips.Checks, "percentage: 3 (40%)")},
		"a bare group that grew":     {issue(slip.Name, twoSlips.Text, cell.Quote), issue(slip.Name, twoSlips.Text, cell.Quote, twoSlips.Checks, "percentage: 3 (40%)")},
		"another overreach there":    {issue("overreach", "A recommendation beyond the data", causes), overreach},
		"a rule's other title":       {overreach, issue("overreach", "A conclusion reads a non-significant result as no effect", causes)},
		"unlisted complaints":        {issue("methods", "Harvests were not weighed", causes), issue("methods", "Gardeners chose their plots", causes)},
		"a rule's title elsewhere":   {overreach, issue(overreach.Name, overreach.Text, yields)},
	})
}

func TestATargetIsNotTakenForItsNeighbour(t *testing.T) {
	for name, c := range map[string]change{
		"one sentence's claims":  {claim("Less labour", weeding), claim("A lasting gain", weeding)},
		"one test, two outcomes": {test, check("p_value", test.Text, swap(snails, "Snails", "Beetles"))},
		"one label, two tables":  {cell, check("percentage", cell.Text, swap(cell.Quote, "9 (18", "8 (16"))},
		"two confounders":        {issue("design", "Confounding by soil", causes), issue("design", "Confounding by rainfall", causes)},
	} {
		target, _ := shelfOf(c.was, c.now).Describe("X0")
		if beside, alone := shelfOf(c.now, c.was).Find(target), shelfOf(c.now).Find(target); beside != "X1" || alone != "" {
			t.Errorf("%s: found %q beside its neighbour, and %q once it was gone", name, beside, alone)
		}
	}
	split := shelfOf(claim("A lasting gain", weeding), claim("Cheaper upkeep", weeding))
	if got := split.Find(claim("Less labour", weeding)); got != "" {
		t.Errorf("of two claims as likely, found %s", got)
	}
}

func TestFigures(t *testing.T) {
	for text, want := range map[string]string{
		"χ²(1, N = 1,240) = 6·24, p <= 0.05": "1 1240 6.24 ≤.05",
		"F(2,120) = − 3.1":                   "2 120 -3.1",
		"CI 1.2–3.4, or -8.3 to −3.5":        "1.2 3.4 -8.3 -3.5",
		"IL-6 on a 7-point scale, 5%-9%":     "7 5 9",
		`p \< 1.2e-5`:                        "<1.2e-5",
	} {
		if got := strings.Join(figuresOf(fold(text)), " "); got != want {
			t.Errorf("%s has %q, want %q", text, got, want)
		}
	}
}

func seed(t *testing.T) {
	t.Helper()
	if err := flag.Set("rapid.seed", "8"); err != nil {
		t.Fatal(err)
	}
}

// result is a sentence of a fictional paper, with the claim, the check and the issue that it gives rise to.
type result struct {
	subject, opening, sign, operator string
	df, value, p, page               int
}

func analysisOf(results []result, wording int) *schemas.Record {
	record := &schemas.Record{}
	for i, r := range results {
		statistic := fmt.Sprintf("t(%d) = %s%.2f, p %s .0%d", r.df, r.sign, float64(r.value)/100, r.operator, r.p)
		quote, at := r.opening+r.subject+" were more common under mulch, "+statistic+".", schemas.Location{Page: schemas.OptionalInt(r.page)}
		id := func(kind string) string { return fmt.Sprint(kind, i+1) }
		record.Claims = append(record.Claims, schemas.Claim{ID: id("C"), Statement: []string{quote, "Mulch attracts " + r.subject}[wording], Quote: quote, Location: at})
		record.VerificationChecks = append(record.VerificationChecks, schemas.Check{
			ID: id("V"), Check: "p_value", Reported: []string{statistic, swap(statistic, " ", "", " .", "0.")}[wording], Status: schemas.Inconsistent, Quote: quote, Location: at,
		})
		record.Issues = append(record.Issues, schemas.Issue{
			ID: id("I"), Title: []string{"A p-value does not match its test statistic: " + statistic, "The test does not recompute"}[wording],
			Category: []string{"statistical_reporting", "arithmetic"}[wording], CheckIDs: []string{id("V")}, Quote: quote, Location: at,
		})
	}
	return record
}

func TestAFindingFollowsItsNumbersAndNoOthers(t *testing.T) {
	seed(t)
	openings, page := rapid.SampledFrom([]string{"", "Overall, ", "As expected, ", "In spring, "}), rapid.IntRange(1, 9)
	rapid.Check(t, func(t *rapid.T) {
		var before []result
		for _, subject := range []string{"snails", "beetles", "worms", "spiders"} {
			// The ranges are narrow, so that results often share their numbers.
			before = append(before, result{subject, "", "", "=", rapid.IntRange(40, 41).Draw(t, "df"), rapid.IntRange(171, 172).Draw(t, "t"), 2, page.Draw(t, "page")})
		}
		after := rapid.Permutation(before).Draw(t, "order")
		for i := range after {
			after[i].opening, after[i].page = openings.Draw(t, "opening"), page.Draw(t, "page")
		}
		r := &after[0]
		rapid.SampledFrom([]func(){
			func() { r.df += 10 }, func() { r.value += 100 }, func() { r.p++ }, func() { r.sign = "−" }, func() { r.operator = "<" },
		}).Draw(t, "revision")()

		was, now := analysisOf(before, rapid.IntRange(0, 1).Draw(t, "wording")), analysisOf(after, rapid.IntRange(0, 1).Draw(t, "new wording"))
		earlier, later, pairs := NewFinder(was), NewFinder(now), Records(was, now)
		for i, old := range before {
			place := slices.IndexFunc(after, func(r result) bool { return r.subject == old.subject })
			for _, kind := range []string{"C", "I", "V"} {
				id, want := fmt.Sprint(kind, i+1), fmt.Sprint(kind, place+1)
				if place == 0 {
					want = ""
				}
				target, _ := earlier.Describe(id)
				if found, paired := later.Find(target), pairs[id]; found != want || paired != want {
					t.Fatalf("%s is found as %q and paired with %q, want %q: %+v", id, found, paired, want, target)
				}
			}
		}
	})
}

func TestOrderNeverDecides(t *testing.T) {
	seed(t)
	item := rapid.Custom(func(t *rapid.T) Item {
		target := claim(rapid.SampledFrom([]string{"Mulch saves time", "Mulch saves much time", "Yields are equal"}).Draw(t, "text"),
			rapid.SampledFrom([]string{"", weeding, weeding[:40], yields}).Draw(t, "quote"))
		target.Page = schemas.OptionalInt(rapid.IntRange(0, 3).Draw(t, "page"))
		return Item{target, rapid.SampledFrom([]string{"strong", "weak"}).Draw(t, "detail")}
	})
	pairsOf := func(before, after []Item) (pairs []string) {
		for i, j := range partners(before, after) {
			if j != none {
				pairs = append(pairs, fmt.Sprint(before[i], after[j]))
			}
		}
		return slices.Sorted(slices.Values(pairs))
	}
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.SliceOfN(item, 0, 8).Draw(t, "before"), rapid.SliceOfN(item, 0, 8).Draw(t, "after")
		shuffled := pairsOf(rapid.Permutation(before).Draw(t, "before, shuffled"), rapid.Permutation(after).Draw(t, "after, shuffled"))
		if want := pairsOf(before, after); !slices.Equal(shuffled, want) {
			t.Fatalf("got %v, want %v", shuffled, want)
		}
	})
}
