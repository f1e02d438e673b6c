package compose

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
)

// What a person states outweighs two hints together.
const (
	statedWeight = 3
	hintWeight   = 1
	// preferredConfidence is above any that the signals can reach.
	preferredConfidence = 0.95
)

var (
	briefingAudience = pattern.MustCompile(`(?i)\b(executive|leadership|bd\b|business|board|manage|director|polic(y|ies)|funder|investor|journalist|public\b|lay\b)`)
	researchAudience = pattern.MustCompile(`(?i)\b(research|specialist|scien|academ|reviewer|referee|statistician|expert|methodologist)`)
	mixedAudience    = pattern.MustCompile(`(?i)\b(mixed|everyone)\b`)
	empiricalWord    = pattern.MustCompile(`(?i)\b(experiment|empirical|benchmark|ablation|evaluation|statistical|p-value|hypothes[ie]s|dataset|results)`)
)

// modeFor returns the mode that suits an audience, or "" if its words do not tell.
func modeFor(audience string) schemas.ReportMode {
	switch briefing, research := briefingAudience.MatchString(audience), researchAudience.MatchString(audience); {
	case briefing && research || mixedAudience.MatchString(audience):
		return schemas.ModeHybrid
	case briefing:
		return schemas.ModeWhitePaper
	case research:
		return schemas.ModeResearchPaper
	default:
		return ""
	}
}

// signal is one thing that speaks for a mode.
type signal struct {
	mode   schemas.ReportMode
	weight int
	reason string
}

// signalsOf looks only at the materials that a person supplied: the audited papers are there for a report of any mode.
func signalsOf(intent *schemas.Intent, materials []schemas.Material) []signal {
	signals := []signal{{intent.DocType, statedWeight, "The intent's doc_type"}}
	if mode := modeFor(intent.Audience); mode != "" {
		signals = append(signals, signal{mode, statedWeight, "The audience"})
	}
	if word := empiricalWord.FindString(intent.Thesis + " " + intent.Constraints); word != "" {
		signals = append(signals, signal{schemas.ModeResearchPaper, hintWeight, fmt.Sprintf("The word %q in the thesis or the constraints", strings.ToLower(word))})
	}
	supplied := slices.DeleteFunc(slices.Clone(materials), func(m schemas.Material) bool { return !isSupplied(m.Path) })
	switch {
	case slices.ContainsFunc(supplied, func(m schemas.Material) bool { return isEmpirical(m.Type) }):
		signals = append(signals, signal{schemas.ModeResearchPaper, hintWeight, "Data, code or a notebook among the supplied materials"})
	case len(supplied) > 0:
		signals = append(signals, signal{schemas.ModeWhitePaper, hintWeight, "A lack of data and code among the supplied materials"})
	}
	return signals
}

// routeFor gives a confidence of the winner's lead over the runner-up, divided by the winner's weight plus one.
func routeFor(intent *schemas.Intent, materials []schemas.Material) schemas.Route {
	if intent.PreferredMode != "" {
		return schemas.Route{
			SelectedMode: intent.PreferredMode, Confidence: preferredConfidence,
			Reasons: []string{"The intent prefers " + string(intent.PreferredMode) + "."},
		}
	}
	var route schemas.Route
	weights := map[schemas.ReportMode]int{}
	for _, s := range signalsOf(intent, materials) {
		weights[s.mode] += s.weight
		route.Reasons = append(route.Reasons, fmt.Sprintf("%s speaks for %s (weight %d).", s.reason, s.mode, s.weight))
	}
	modes := []schemas.ReportMode{schemas.ModeHybrid, schemas.ModeWhitePaper, schemas.ModeResearchPaper}
	slices.SortStableFunc(modes, func(a, b schemas.ReportMode) int { return cmp.Compare(weights[b], weights[a]) })
	top, second := float64(weights[modes[0]]), float64(weights[modes[1]])
	route.SelectedMode, route.Confidence = modes[0], math.Round(100*(top-second)/(top+1))/100
	if route.Confidence < report.EnoughConfidence {
		route.SelectedMode = schemas.ModeHybrid
		route.Reasons = append(route.Reasons, "No mode is clearly ahead, so hybrid stands in until one is chosen.")
	}
	return route
}

// writeRoute leaves a route that a person or another tool decided, unless a mode is given.
func (c *composer) writeRoute(materials []schemas.Material, mode schemas.ReportMode) error {
	fresh := routeFor(c.intent, materials)
	route, err := keep.JSON(c.keeper, schemas.RouteFile, &fresh, keep.List{})
	if err == nil && mode != "" && report.ModeOf(route) != mode {
		route, err = keep.Set(c.keeper, schemas.RouteFile, &schemas.Route{UserOverride: mode}, "user_override")
	}
	if err == nil {
		c.outcome.Route = *route
	}
	return err
}

// Route works the mode out anew from the intent and the materials manifest, and stores it. A mode, if given, overrides it from now on.
func Route(files *folder.Folder, mode schemas.ReportMode) (Outcome, error) {
	intent, intentErr := report.Load[schemas.Intent](files, schemas.IntentFile)
	manifest, manifestErr := report.Load[schemas.MaterialsManifest](files, schemas.MaterialsManifestFile)
	earlier, routeErr := report.Load[schemas.Route](files, schemas.RouteFile)
	keeper, keeperErr := keep.Open(files)
	problems := slices.Concat(intent.Problems, manifest.Problems, earlier.Problems)
	if err := errors.Join(intentErr, manifestErr, routeErr, keeperErr); err != nil || len(problems) > 0 {
		return Outcome{Problems: problems}, err
	}
	if intent.Missing {
		return Outcome{}, fmt.Errorf("there is no %s; run `paperaudit report init` first", files.Path(schemas.IntentFile))
	}
	fresh := routeFor(intent.Value, cmp.Or(manifest.Value, &schemas.MaterialsManifest{}).Files)
	// Merging first notes the hashes, so that init goes on refreshing the route.
	if _, err := keep.JSON(keeper, schemas.RouteFile, &fresh, keep.List{}); err != nil {
		return Outcome{}, err
	}
	fresh.UserOverride = mode
	route, err := keep.Set(keeper, schemas.RouteFile, &fresh, "selected_mode", "confidence", "reasons", "user_override")
	if err != nil {
		return Outcome{}, err
	}
	written, err := keeper.Commit(func(string) bool { return false })
	return Outcome{Outcome: written, Route: *route}, err
}
