// Package guard is the one gate for whatever leaves a workspace.
//
// [Guard.Clear] says what may go out of each paper. Under an IP policy or a materials passport, a [Guard] also judges one outgoing file at a time, and opens what the file holds: a PDF, an archive,
// base64. It fails closed: a policy that is damaged, or a file that cannot be looked into, stops
// publication. Nothing that it says repeats a term, since its messages may be published too.
package guard

import (
	"context"
	"fmt"
	"path"
	"slices"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/guard/screen"
	"paperaudit/site/report"
)

// The ids of the rules.
const (
	RuleTerm       = "forbidden_term"
	ruleMetric     = "sensitive_metric"
	RulePassport   = "passport"
	rulePolicy     = "ip_policy"
	ruleUnscreened = "not_screened"
	ruleException  = "exception"
)

// RuleDocs documents the rules that stop publication.
func RuleDocs() []schemas.RuleDoc {
	return []schemas.RuleDoc{
		{ID: RuleTerm, Level: schemas.LevelError, Doc: "Nothing that is published holds a forbidden term of the IP policy."},
		{ID: ruleMetric, Level: schemas.LevelError, Doc: "Each sensitive metric of the report has been acknowledged."},
		{ID: RulePassport, Level: schemas.LevelError, Doc: "No material is embedded against its passport."},
		{ID: rulePolicy, Level: schemas.LevelError, Doc: "The IP policy can be applied as it is written."},
		{ID: ruleUnscreened, Level: schemas.LevelError, Doc: "Each file that is published can be looked into."},
	}
}

// Guard applies one workspace's rules, and those of the states that it is compared with. It is safe for concurrent use.
type Guard struct {
	// workspace is nil for a guard of messages alone.
	workspace *pipeline.Workspace
	rules     []Rules
	sources   schemas.Sources
	// restricted has the papers that a passport keeps back, by id.
	restricted map[string]passport.Restriction
	// barredContent has the hashes of the materials that may not be embedded.
	barredContent  map[string]bool
	secretPassages func() map[uint64]string
	acknowledged   map[string]bool
	memory         memory

	mutex sync.Mutex
	// breached has the names of the files that were refused for a term.
	breached map[string]bool
}

// Open reads a workspace's rules, and adds others. Damaged ones give a [*BlockedError].
func Open(ws *pipeline.Workspace, others ...Rules) (*Guard, error) {
	own, err := Load(ws.Folder())
	if err != nil {
		return nil, err
	}
	g := Of(append([]Rules{own}, others...)...)
	g.Follow(ws)
	g.secretPassages = sync.OnceValue(g.readSecretPassages)
	g.hashBarred()
	if !g.HasPolicy() {
		return g, nil
	}
	cleared, err := loadStrictly[schemas.Acknowledgements](ws.Folder(), report.AcknowledgementsFile, schemas.AcknowledgementsSchema)
	if err != nil {
		return nil, err
	}
	if len(cleared.Problems) > 0 {
		return nil, g.Stop(g.MaskAll(cleared.Problems))
	}
	if cleared.Value != nil {
		for _, metric := range cleared.Value.Metrics {
			g.acknowledged[metric.Text] = true
		}
	}
	return g, nil
}

// Of returns a guard that has no workspace, and so is only for [Guard.CheckOutput] of text, masking and the passport's names. Each policy counts by itself: no exception of one weakens another.
func Of(rules ...Rules) *Guard {
	g := &Guard{barredContent: map[string]bool{}, acknowledged: map[string]bool{}, breached: map[string]bool{}}
	g.rules = slices.CompactFunc(rules, func(a, b Rules) bool { return a.fingerprint == b.fingerprint })
	return g
}

// HasPolicy reports whether there is anything to screen text for.
func (g *Guard) HasPolicy() bool { return len(g.screens()) > 0 }

// Idle reports whether there is neither a policy nor a material that is barred.
func (g *Guard) Idle() bool { return g.Fingerprint() == "" }

func (g *Guard) screens() (screens []*screen.Screen) {
	for _, rules := range g.rules {
		if rules.screen != nil {
			screens = append(screens, rules.screen)
		}
	}
	return screens
}

// Fingerprint changes whenever a policy or a passport does. It must not be published.
func (g *Guard) Fingerprint() (fingerprint string) {
	for _, rules := range g.rules {
		fingerprint += rules.fingerprint
	}
	return fingerprint
}

// Check judges a file of the workspace that is about to leave. In the report's own files, metrics count too.
func (g *Guard) Check(ctx context.Context, name string, data []byte) []schemas.Diagnostic {
	if !g.Embeds(name) {
		return []schemas.Diagnostic{g.barred(name)}
	}
	problems := append(g.CheckOutput(ctx, name, data), g.copiedPassages(name, data)...)
	for _, metric := range g.Metrics(name, data) {
		if !metric.Cleared {
			problems = append(problems, metric.Diagnostic)
		}
	}
	return problems
}

// CheckOutput judges the name and the content of a file that the program has made.
func (g *Guard) CheckOutput(ctx context.Context, name string, data []byte) []schemas.Diagnostic {
	if !g.HasPolicy() && len(g.barredContent) == 0 {
		return nil
	}
	problems, _ := g.CheckStored(ctx, name, folder.Sum(data), func() ([]byte, error) { return data, nil })
	return problems
}

// CheckStored is [Guard.CheckOutput] for a file that is read only if its content has not passed before.
func (g *Guard) CheckStored(ctx context.Context, name, hash string, read func() ([]byte, error)) ([]schemas.Diagnostic, error) {
	if g.barredContent[hash] {
		return []schemas.Diagnostic{g.barred(name)}, nil
	}
	if !g.HasPolicy() {
		return nil, nil
	}
	problems := g.checkName(name)
	if key := hash + path.Ext(name); !g.memory.recalls(key) {
		data, err := read()
		if err != nil {
			return nil, err
		}
		found := g.inspect(ctx, name, data)
		if found = slices.DeleteFunc(found, isNoError); len(found) == 0 {
			g.memory.note(key)
		}
		problems = append(problems, found...)
	}
	if len(problems) > 0 {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		g.breached[name] = true
	}
	return g.MaskAll(problems), nil
}

// Exceptions returns a warning for each place in a file where only an exception lets a term stand.
func (g *Guard) Exceptions(ctx context.Context, name string, data []byte) []schemas.Diagnostic {
	return g.MaskAll(slices.DeleteFunc(g.inspect(ctx, name, data), func(d schemas.Diagnostic) bool { return !isNoError(d) }))
}

func isNoError(d schemas.Diagnostic) bool { return d.Severity != schemas.LevelError }

func (g *Guard) checkName(name string) []schemas.Diagnostic {
	if number := g.TermIn(name); number > 0 {
		return []schemas.Diagnostic{problem(RuleTerm, name, fmt.Sprintf("its name holds term %d of the IP policy", number),
			"Rename the file. A paper takes its id from its file, so delete its record and its entry in the registry too.")}
	}
	return nil
}

// TermIn returns the number of a forbidden term that plain text holds, or 0.
func (g *Guard) TermIn(text string) int {
	for _, s := range g.screens() {
		for _, hit := range s.Terms("", text) {
			if !hit.Excepted {
				return hit.Number
			}
		}
	}
	return 0
}

// IndexesPartOfTerm reports whether a file is a shard of the search index that has a telling word of a term.
func (g *Guard) IndexesPartOfTerm(name string, data []byte) bool {
	return slices.ContainsFunc(g.screens(), func(s *screen.Screen) bool { return s.IndexesPartOf(name, string(data)) })
}

// Mask blacks out the forbidden terms in a message.
func (g *Guard) Mask(text string) string {
	for _, s := range g.screens() {
		text = s.Mask(text)
	}
	return text
}

// MaskAll masks the diagnostics in place, and returns them.
func (g *Guard) MaskAll(diagnostics []schemas.Diagnostic) []schemas.Diagnostic {
	for i := range diagnostics {
		d := &diagnostics[i]
		d.File, d.Pointer, d.Message, d.Remedy = g.Mask(d.File), g.Mask(d.Pointer), g.Mask(d.Message), g.Mask(d.Remedy)
	}
	return diagnostics
}

func problem(rule, file, message, remedy string) schemas.Diagnostic {
	return schemas.Diagnostic{Severity: schemas.LevelError, Rule: rule, File: file, Message: message, Remedy: remedy}
}
