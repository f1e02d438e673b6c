package github

import (
	"fmt"
	"net/url"
	"strings"

	"paperaudit/schemas"
)

// maxResults is how many GitHub keeps of one run. It refuses a file with five times as many.
const maxResults = 5000

// Log is as much of SARIF 2.1.0 as GitHub reads.
type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	Invocations []invocation `json:"invocations"`
	ColumnKind  string       `json:"columnKind"`
	Results     []result     `json:"results"`
}

type driver struct {
	Name    string `json:"name"`
	Version string `json:"semanticVersion"`
	Rules   []rule `json:"rules"`
}

type rule struct {
	ID      string  `json:"id"`
	Short   message `json:"shortDescription"`
	Full    message `json:"fullDescription"`
	Help    message `json:"help"`
	Default struct {
		Level schemas.Level `json:"level"`
	} `json:"defaultConfiguration"`
}

type invocation struct {
	Successful    bool           `json:"executionSuccessful"`
	Notifications []notification `json:"toolExecutionNotifications"`
}

type notification struct {
	Message message `json:"message"`
}

type message struct {
	Text string `json:"text"`
}

type result struct {
	RuleID       string        `json:"ruleId"`
	Level        schemas.Level `json:"level"`
	Message      message       `json:"message"`
	Locations    []location    `json:"locations"`
	Fingerprints struct {
		// GitHub reads no other kind.
		Primary string `json:"primaryLocationLineHash"`
	} `json:"partialFingerprints"`
}

type location struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line   int `json:"startLine"`
			Column int `json:"startColumn"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// SARIF describes as many of the problems as GitHub keeps, gravest first, and counts the others.
func SARIF(version string, rules []schemas.RuleDoc, problems []Problem) (log *Log, leftOut int) {
	r := run{ColumnKind: "unicodeCodePoints", Invocations: []invocation{{Successful: true}}}
	r.Tool.Driver = driver{Name: "paperaudit", Version: version}
	for _, doc := range rules {
		described := rule{ID: doc.ID, Short: message{doc.Doc}, Full: message{doc.Doc}, Help: message{doc.Doc}}
		described.Default.Level = doc.Level
		r.Tool.Driver.Rules = append(r.Tool.Driver.Rules, described)
	}
	if leftOut = max(0, len(problems)-maxResults); leftOut > 0 {
		r.Invocations[0].Notifications = []notification{{message{fmt.Sprintf("%d more problems were left out, to keep within GitHub's limits.", leftOut)}}}
	}
	for _, p := range gravestFirst(problems)[:len(problems)-leftOut] {
		r.Results = append(r.Results, resultOf(p))
	}
	return &Log{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []run{r}}, leftOut
}

// escapeLinks keeps a record's words from being read as one of SARIF's embedded links.
var escapeLinks = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace

func resultOf(p Problem) result {
	var at location
	// A colon would make the start of a relative path read as a scheme.
	at.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: p.File}).EscapedPath(), ":", "%3A")
	// GitHub wants a line even for a file that has none.
	at.Physical.Region.Line, at.Physical.Region.Column = max(p.Line, 1), max(p.Column, 1)
	r := result{RuleID: p.Rule, Level: p.Severity, Message: message{escapeLinks(p.text())}, Locations: []location{at}}
	r.Fingerprints.Primary = p.Fingerprint
	return r
}
