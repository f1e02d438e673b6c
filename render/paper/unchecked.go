package paper

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// gap is something that the program did not check.
type gap struct {
	// Href is empty where there is no more to see.
	What, Href, Why string
}

// gaps lists only what is true of this paper and this build.
func (v *viewer) gaps() (gaps []gap) {
	add := func(what, href, why string) {
		if what != "" {
			gaps = append(gaps, gap{wording.Capitalised(what), href, why})
		}
	}
	unread, read := v.figures()
	add(unread, "", "not checked, since pictures are not read")
	add(read, "", "only the numbers printed as text were read")
	add(wording.List(
		only(!v.hasSupplements(), v.ifMentioned("supplements", "supplementa", "additional file", "appendi", "supporting information")),
		only(unread+read == "", v.ifMentioned("figures", "fig.", "figs", "fig ", "figure")),
	), "", "not read")
	gaps = append(gaps, v.supplementGaps()...)
	if registration := v.signal("registration"); slices.ContainsFunc(v.record.VerificationChecks, v.isAgainstRegistry) {
		add("earlier versions of the registration", "#registration", "not served by the registry")
	} else if registration.Finding == schemas.FindingStated || registration.Finding == schemas.FindingRestricted {
		add("registration", "#"+registration.ID, "not compared with the registry")
	} else if v.summary.Results.Risks != nil {
		add("registration", "", "none was found, and no registry was searched")
	}
	add(wording.List(only(v.Audit.NoticesChecked == "", "retractions"), only(!v.webVerified() || len(v.record.CitationChecks) == 0 && v.record.ExternalVerificationSummary == "", "references")), "", "not looked up")
	add(only(v.Audit.ListOnly, "references"), "#external", "looked up only for retractions")
	// Authors who have statistics may still say that sharing data does not apply.
	checks := v.summary.Results.Checks
	hasData := lists.Sum(checks) > 0 || v.signal("data_availability").Finding != schemas.FindingNotApplicable
	hasRawData := slices.ContainsFunc(v.supplementsAtHand(), func(s schemas.Supplement) bool { return s.DataTables > 0 })
	add(only(hasData && !hasRawData, "the data"), "", "not seen, and taken as reported")
	if n := checks[schemas.OutcomeNotCheckable]; n > 0 {
		add(wording.Count(n, "statistic"), "#"+outcomeAnchor(schemas.OutcomeNotCheckable), "not checkable")
	}
	add(only(checks.Recomputed() == 0 || !v.Audit.ChecksRun, "the numbers"), "#checks", "none was recomputed")
	return gaps
}

// figures names the figures that were not read, and those that were: "figures 2 and 3". Either may be empty.
func (v *viewer) figures() (unread, read string) {
	if v.Audit.Paper == nil {
		return "", ""
	}
	numbers := map[bool][]string{}
	for _, figure := range v.Audit.Paper.Source.Figures {
		numbers[figure.Read] = append(numbers[figure.Read], figure.Number)
	}
	name := func(numbers []string) string {
		return only(len(numbers) > 0, wording.Plural(len(numbers), "figure", "")+" "+wording.List(numbers...))
	}
	return name(numbers[false]), name(numbers[true])
}

func only(applies bool, what string) string {
	if applies {
		return what
	}
	return ""
}

// ifMentioned names what the paper has if it uses any of some words, which are in lower case. Short of the whole text, that is not known.
func (v *viewer) ifMentioned(what string, words ...string) string {
	if v.Audit.Paper == nil || v.Audit.Excerpted {
		return "any " + what
	}
	return only(slices.ContainsFunc(v.Audit.Paper.Blocks, func(block schemas.Block) bool {
		text := strings.ToLower(block.Text)
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}), what)
}

// signal is the first on a topic, or the zero value.
func (v *viewer) signal(topic string) (found schemas.Signal) {
	if i := slices.IndexFunc(v.record.Methodology.Signals, func(s schemas.Signal) bool { return s.Topic == topic }); i >= 0 {
		found = v.record.Methodology.Signals[i]
	}
	return found
}
