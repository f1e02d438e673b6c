package note

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

// class is the section that a point stands in. A major point bears on a conclusion, and a minor one changes none.
type class int

const (
	major class = iota
	minor
	question
)

func classOf(standing schemas.Severity) class {
	switch standing {
	case schemas.Queried:
		return question
	case schemas.SeverityMinor:
		return minor
	default:
		return major
	}
}

// point is one numbered point or question, in plain text.
type point struct {
	class class
	// several takes the title's place, after their number, where the findings are more than one of a kind.
	title, several string
	// kind is that of the checks, in a point that we word ourselves. Those that cross the level of significance are kept apart.
	kind                       string
	crosses                    bool
	findings                   []finding
	impacts, requests, replies []string
}

func (p *point) heading() string {
	heading := p.title
	if n := len(p.findings); n > 1 && p.several != "" && !slices.ContainsFunc(p.findings, func(f finding) bool { return f.check.Check != p.kind }) {
		heading = fmt.Sprintf("%d %s", n, p.several)
	}
	if p.crosses && !strings.Contains(heading, "significan") {
		heading += ", which bears on significance"
	}
	return heading
}

// points are the record's issues in its order, and then our own findings for which it has none.
func (d *draft) points() (points []*point) {
	uncited := lists.Map(d.audit.Uncited(), func(check schemas.Check) schemas.Check { return d.checks[check.ID] })
	for _, issue := range d.record.Issues {
		cited := lists.Map(issue.CheckIDs, func(id string) schemas.Check { return d.checks[id] })
		cited = slices.DeleteFunc(cited, func(check schemas.Check) bool { return !check.IsFlagged() })
		var p *point
		if len(cited) > 0 && d.isInOurWords(issue, cited[0]) {
			p = d.ownPoint(cited, classOf(issue.Standing()), d.holdsThesis(issue))
		} else {
			// A finding on a passage that the analyst has raised joins that point, unless it weighs more.
			uncited = slices.DeleteFunc(uncited, func(check schemas.Check) bool {
				joins := !d.audit.IsByRules() && d.audit.Quotes(issue, check) && classOfCheck(check) >= classOf(issue.Standing())
				if joins {
					cited = append(cited, check)
				}
				return joins
			})
			p = d.analystsPoint(issue, cited)
		}
		p.replies = append(p.replies, d.replies(issue.ID)...)
		points = add(points, p)
	}
	for _, check := range uncited {
		points = add(points, d.ownPoint([]schemas.Check{check}, classOfCheck(check), false))
	}
	return points
}

func (d *draft) holdsThesis(issue schemas.Issue) bool {
	thesis, found := d.record.Thesis()
	return found && slices.Contains(issue.ClaimIDs, thesis.ID)
}

// classOfCheck weighs a finding of which no analyst has said what rests on it.
func classOfCheck(check schemas.Check) class {
	switch {
	case check.Query:
		return question
	case checks.CrossesSignificance(check):
		return major
	}
	return classOf(cmp.Or(checks.MeaningOf(check).Severity, schemas.SeverityMinor))
}

// ownPoint is worded from the checks that stand, since the issue's own words may count or quote one that was dismissed.
func (d *draft) ownPoint(flagged []schemas.Check, of class, underThesis bool) *point {
	meaning := checks.MeaningOf(flagged[0])
	p := &point{class: of, kind: flagged[0].Check, title: cmp.Or(meaning.One, meaning.Question), several: meaning.Several}
	for _, check := range flagged {
		p.findings, p.replies = append(p.findings, d.findingsOf(check)...), append(p.replies, d.replies(check.ID)...)
	}
	switch {
	case of == question:
		p.title, p.several = cmp.Or(meaning.Question, meaning.One), ""
	case meaning.Impact != "":
		p.impacts, p.requests = []string{meaning.Impact}, []string{request(meaning.Remedy)}
	default:
		if p.crosses = slices.ContainsFunc(flagged, checks.CrossesSignificance); p.crosses {
			p.impacts = append(p.impacts, "Whether the result is significant depends on which printed number is right.")
		}
		if underThesis && of == major {
			p.impacts = append(p.impacts, "The main conclusion draws on this result.")
		}
		p.requests = []string{"Please check what is printed against the original analysis."}
	}
	return p
}

// request makes a remedy, which is an imperative, polite.
func request(remedy string) string {
	if remedy == "" {
		return ""
	}
	return "Please " + strings.ToLower(remedy[:1]) + remedy[1:]
}

// analystsPoint keeps the words of a model or a person, and sets our arithmetic beneath them.
func (d *draft) analystsPoint(issue schemas.Issue, flagged []schemas.Check) *point {
	quoted := d.passages(issue.ID, schemas.Place{Quote: issue.Quote, Location: issue.Location}, issue.Places)
	own := finding{text: d.reworded(issue.Description, issue), passages: quoted}
	p := &point{class: classOf(issue.Standing()), title: d.titleOf(issue), impacts: d.reworded(issue.Impact, issue)}
	if issue.Quote == "" && len(flagged) == 0 {
		for _, claim := range d.record.Claims {
			if slices.Contains(issue.ClaimIDs, claim.ID) {
				own.passages = append(own.passages, d.passages(claim.ID, schemas.Place{Quote: claim.Quote, Location: claim.Location}, nil)...)
			}
		}
	}
	p.findings = []finding{own}
	description := wording.OneLine(strings.Join(own.text, " "))
	for _, check := range flagged {
		for _, f := range d.findingsOf(check) {
			if strings.Contains(description, wording.OneLine(f.text[0])) {
				f.text, f.reason = nil, ""
			} else if slices.Contains(d.audit.OwnCheckIDs, check.ID) {
				f.text[0] = "From the program’s own check: " + f.text[0]
			}
			p.findings = append(p.findings, f)
		}
		p.replies = append(p.replies, d.replies(check.ID)...)
	}
	return p
}

// add joins a point to an earlier one that makes the same complaint, or is about the same numbers.
func add(points []*point, p *point) []*point {
	at := slices.IndexFunc(points, func(earlier *point) bool {
		isSameKind := earlier.kind == p.kind && earlier.crosses == p.crosses && (p.kind != "" || earlier.title == p.title)
		return earlier.class == p.class && (isSameKind || p.kind != "" && earlier.kind != "" && earlier.tellsAllOf(p))
	})
	if at < 0 {
		return append(points, p)
	}
	earlier := points[at]
	for _, f := range p.findings {
		if p.kind != earlier.kind && slices.ContainsFunc(earlier.findings, f.isSaidIn) {
			f.text, f.passages = []string{sentence(p.title)}, lists.First(f.passages, 1)
		}
		earlier.findings = append(earlier.findings, f)
	}
	earlier.impacts, earlier.requests = append(earlier.impacts, p.impacts...), append(earlier.requests, p.requests...)
	earlier.replies = append(earlier.replies, p.replies...)
	return points
}

func (p *point) tellsAllOf(other *point) bool {
	return !slices.ContainsFunc(other.findings, func(f finding) bool {
		return !slices.ContainsFunc(p.findings, func(told finding) bool { return f.isSaidIn(told) || f.sharesNumber(told) })
	})
}
