package gate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/schemas"
	"paperaudit/site/report"
)

// An input is a placeholder below the first length if it says so, and below the second in any case. Both are in characters.
const placeholderLength, nearlyEmptyLength = 100, 50

func checkInputs(p *pass) {
	for _, name := range []string{report.Idea, report.ExperimentalLog, report.VenueProfile} {
		p.checkInput(name)
	}
	materials := need(p, schemas.MaterialsManifestFile, p.materials)
	need(p, schemas.FiguresManifestFile, p.figures)
	passport := load[schemas.MaterialsPassport](p.files, schemas.MaterialsPassportFile)
	if p.problems = slices.Concat(p.problems, p.route.Problems, p.intent.Problems); !p.route.Missing {
		need(p, schemas.IntentFile, p.intent)
		need(p, schemas.MaterialsPassportFile, passport)
	}
	if materials == nil || passport.Value == nil {
		return
	}
	classified := map[string]bool{}
	for i, entry := range passport.Value.Materials {
		if classified[entry.MaterialID] {
			p.warn(at(passport, "/materials/%d/material_id", i), "duplicate_material", entry.MaterialID+" has an earlier entry too, and the stricter counts", "Keep one of the two.")
		}
		classified[entry.MaterialID] = true
	}
	for i, material := range materials.Files {
		if !classified[material.Path] {
			p.warn(at(p.materials, "/files/%d/path", i), "unclassified_material", material.Path+" has no entry in the passport", "Add one, or run `paperaudit report init`.")
		}
	}
}

func (p *pass) checkInput(name string) {
	text, found, err := report.ReadText(p.files, name)
	length := utf8.RuneCountInString(strings.TrimSpace(text))
	switch {
	case err != nil:
		p.problems = append(p.problems, unreadable(p.files, name, err))
	case !found && name == report.ExperimentalLog && p.mode == schemas.ModeWhitePaper:
		p.warn(whole(name), ruleMissing, "this file is missing", runInit)
	case !found:
		p.missing(name)
	case length < placeholderLength && strings.Contains(text, "<!-- Fill in"):
		p.warn(place{File: name, Line: 1, Column: 1}, "placeholder", "this is still a placeholder", "Fill it in.")
	case length < nearlyEmptyLength:
		p.warn(place{File: name, Line: 1, Column: 1}, "placeholder", "this is nearly empty", "Fill it in.")
	}
	for i, line := range strings.Split(text, "\n") {
		if strings.Contains(line, "<!-- GAP:") {
			p.warn(place{File: name, Line: i + 1, Column: 1}, "gap", "a gap is marked here", "Fill it, and delete the mark.")
		}
	}
}

func checkPlan(p *pass) {
	plans := []string{report.OutlineFile, report.FigurePlanFile, report.LiteraturePlanFile, report.ResultsInventoryFile}
	if p.mode == schemas.ModeWhitePaper || p.mode == schemas.ModeHybrid && !slices.ContainsFunc(plans, p.files.Exists) {
		p.skip("Only a research paper must have a plan.")
		return
	}
	for _, name := range plans {
		file := load[json.RawMessage](p.files, name)
		if need(p, name, file) != nil && name == report.OutlineFile {
			p.checkOutline(wordsIn(file))
		}
	}
	for _, name := range []string{report.FigurePlanFile, report.LiteraturePlanFile} {
		plan := load[struct {
			Gaps []json.RawMessage `json:"gaps"`
		}](p.files, name)
		for i := 0; plan.Value != nil && i < len(plan.Value.Gaps); i++ {
			p.fail(at(plan, "/gaps/%d", i), "gap", "the plan lists a gap", "Close it, and take it off the list.")
		}
	}
	if p.ledger.Missing {
		p.missing(schemas.ClaimLedgerFile)
	}
	for i, claim := range p.claims() {
		if claim.SupportLevel == "" {
			p.fail(at(p.ledger, "/claims/%d", i), "support_level", claim.ID+" has no support level", "Give it one.")
		} else if claim.SupportLevel == schemas.SupportUnsupported && strings.TrimSpace(claim.Notes) == "" {
			p.fail(at(p.ledger, "/claims/%d/support_level", i), "support_level", claim.ID+" is unsupported, and no note flags it", "Say in its notes what it lacks.")
		}
	}
}

func (p *pass) checkOutline(words []string) {
	profile, _, _ := report.ReadText(p.files, report.VenueProfile) // Gate A reports one that cannot be read.
	outline := strings.ToLower(strings.ReplaceAll(strings.Join(words, "\n"), "_", " "))
	sections := requiredSections(profile)
	if len(sections) == 0 {
		p.warn(whole(report.VenueProfile), "outline", "no sections are listed, so the outline was not held to any",
			fmt.Sprintf("List them under the heading %q.", report.RequiredSections))
	}
	for _, section := range sections {
		if !strings.Contains(outline, strings.ToLower(section.name)) {
			p.fail(section.where, "outline", fmt.Sprintf("the outline has no section %q", section.name), "Add it to "+report.OutlineFile+".")
		}
	}
}

// requiredSections are the items of the list under the heading, each without any remark after it.
func requiredSections(profile string) (sections []mark) {
	listing := false
	for i, line := range strings.Split(profile, "\n") {
		bullet, item, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.HasPrefix(bullet, "#") {
			listing = strings.Contains(strings.ToLower(item), strings.ToLower(report.RequiredSections))
		} else if isItem := bullet != "" && strings.Trim(bullet, "-*+.)0123456789") == ""; listing && isItem {
			if name := strings.Trim(item[:strings.IndexAny(item+":", ":(—")], " *_`"); name != "" {
				sections = append(sections, mark{name, place{File: report.VenueProfile, Line: i + 1, Column: 1}})
			}
		}
	}
	return sections
}

func checkRouting(p *pass) {
	route := p.route.Valid()
	if route == nil {
		p.skip("There is no sound route to judge; see gate H.")
		return
	}
	var preferred schemas.ReportMode
	if p.intent.Value != nil {
		preferred = p.intent.Value.PreferredMode
	}
	switch {
	case route.UserOverride != "" || preferred == p.mode:
		p.reason = "The mode was chosen by the user."
	case route.Confidence < report.EnoughConfidence:
		p.fail(at(p.route, "/confidence"), "mode", fmt.Sprintf("the materials leave the mode open, at a confidence of %g", route.Confidence),
			"Choose one with `paperaudit report route --mode MODE`.")
	case preferred != "":
		p.warn(at(p.route, "/selected_mode"), "mode", "the intent prefers "+string(preferred), "Run `paperaudit report route` again.")
	default:
		p.reason = fmt.Sprintf("Nobody chose the mode, but its confidence is %g.", route.Confidence)
	}
}
