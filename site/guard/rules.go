package guard

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/render"
	"paperaudit/schemas"
	"paperaudit/site/guard/screen"
)

// Rules are the policy and the passport of one state of a workspace. The zero value allows everything.
type Rules struct {
	screen      *screen.Screen
	passport    passport.Passport
	fingerprint string
}

// HasPolicy reports whether there was a policy file.
func (r Rules) HasPolicy() bool { return r.screen != nil }

// LoadPolicy is [Load] without the passport.
func LoadPolicy(files *folder.Folder) (rules Rules, err error) {
	policy, err := loadStrictly[schemas.IPPolicy](files, schemas.IPPolicyFile, schemas.ManifestSchemas()[schemas.IPPolicyFile])
	if err != nil {
		return Rules{}, err
	}
	problems := policy.Problems
	if !policy.Unread {
		problems = withoutQuotes(problems)
	}
	if policy.Value != nil && len(problems) == 0 {
		rules.screen, problems = compile(files, policy)
	}
	if len(problems) > 0 {
		return Rules{}, &BlockedError{Dir: files.Path("."), Diagnostics: problems}
	}
	return rules, nil
}

// Load reads the rules in a workspace's folder. Damaged ones give a [*BlockedError], with the policy if that is sound.
func Load(files *folder.Folder) (Rules, error) {
	rules, err := LoadPolicy(files)
	if err != nil {
		return Rules{}, err
	}
	file, err := loadStrictly[schemas.MaterialsPassport](files, schemas.MaterialsPassportFile, schemas.ManifestSchemas()[schemas.MaterialsPassportFile])
	if err != nil {
		return Rules{}, err
	}
	if len(file.Problems) > 0 {
		return rules, &BlockedError{Dir: files.Path("."), Diagnostics: Of(rules).MaskAll(file.Problems)}
	}
	if rules.passport = passport.Of(file.Value); rules.HasPolicy() || len(rules.passport) > 0 {
		rules.fingerprint = folder.Sum(fmt.Appendf(nil, "%s %v", files.Hash(schemas.IPPolicyFile), rules.passport))
	}
	return rules, nil
}

// loadStrictly takes a file for missing only if nothing has its name. A broken link to a policy is no lack of one.
func loadStrictly[T any](files *folder.Folder, name, schema string) (file jsonfile.File[T], err error) {
	if file, err = jsonfile.Open[T](files, name, schema); err != nil || file.Missing && files.Exists(name) {
		unread := problem(rulePolicy, name, "it cannot be read, so what may be published is unknown", "Put a readable copy there; a link must stay inside the workspace.")
		return file, &BlockedError{Dir: files.Path("."), Diagnostics: []schemas.Diagnostic{unread}}
	}
	return file, nil
}

var policyFields = []string{"forbidden_terms", "code_names", "sensitive_metric_patterns", "redline_exceptions"}

// withoutQuotes keeps the errors of a policy from quoting it.
func withoutQuotes(problems []schemas.Diagnostic) []schemas.Diagnostic {
	quotation := regexp.MustCompile(`(?s)["'“].*["'”]`)
	for i := range problems {
		d := &problems[i]
		d.Message = quotation.ReplaceAllString(d.Message, screen.Blackout)
		if steps := strings.Split(d.Pointer+"//", "/"); !slices.Contains(policyFields, steps[1]) || strings.Trim(steps[2], "0123456789") != "" {
			d.Pointer, d.Message = "", "the policy is damaged here"
		}
		d.Remedy = "Mend the policy: an object whose four fields are lists of strings. Nothing is published until then."
	}
	return problems
}

func compile(files *folder.Folder, policy jsonfile.File[schemas.IPPolicy]) (*screen.Screen, []schemas.Diagnostic) {
	compiled, err := screen.New(*policy.Value, ownCode())
	problems := misspeltFields(files)
	if invalid, ok := errors.AsType[*screen.PatternError](err); ok {
		problems = append(problems, policy.Diagnostic(fmt.Sprintf("/sensitive_metric_patterns/%d", invalid.Index), rulePolicy, invalid.Error(),
			"Write it in Go's syntax, which has no lookaround and no backreferences. Nothing is published until then."))
	}
	return compiled, problems
}

// misspeltFields finds the slips that the schema lets pass as extra fields, and that would protect nothing.
func misspeltFields(files *folder.Folder) (problems []schemas.Diagnostic) {
	const mostSlips = 2
	file, _ := loadStrictly[map[string]json.RawMessage](files, schemas.IPPolicyFile, "") // It has just been read.
	if file.Value == nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(*file.Value)) {
		for _, field := range policyFields {
			if key != field && levenshtein.ComputeDistance(strings.ToLower(key), field) <= mostSlips {
				problems = append(problems, file.Diagnostic("/"+key, rulePolicy, "this field would be ignored", "Call it "+field+"."))
			}
		}
	}
	return problems
}

// ownCode has the program's markup, and the names of the fields in its files.
func ownCode() string {
	code := []byte(render.OwnCode())
	names, _ := fs.Glob(schemas.Files(), "*") // Embedded files can always be read.
	for _, name := range names {
		data, _ := fs.ReadFile(schemas.Files(), name)
		code = append(code, data...)
	}
	return string(code)
}

// PolicyLeftOut reports whether a workspace has no policy because the snapshot that it was restored from left that out.
func PolicyLeftOut(files *folder.Folder) bool {
	if files.Exists(schemas.IPPolicyFile) {
		return false
	}
	restored, _ := loadStrictly[schemas.Snapshot](files, paths.Snapshot, "") // Opening the workspace refuses a damaged one.
	return restored.Value != nil && slices.ContainsFunc(restored.Value.LeftOut, func(f schemas.SnapshotFile) bool { return f.File == schemas.IPPolicyFile })
}
