package archive

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// TrimRecord applies [excerpt.StandIn.Trim] to a record's file, and leaves every other byte as it is.
// The stand-in is nil if the paper has no excerpts.
func TrimRecord(data []byte, standIn *excerpt.StandIn) []byte {
	file := validate.ReadRecord("", data)
	if file.Value == nil {
		return WithoutAbstracts(data)
	}
	if standIn == nil {
		standIn = excerpt.NewStandIn(&schemas.Excerpts{})
	}
	if changes := standIn.Trim(file.Value); len(changes) > 0 {
		return jsonfile.Rewritten(file.Source, changes)
	}
	return data
}

// TrimCitations knows each cited claim by no more of its quote than the trimmed record has.
func TrimCitations(data, record []byte, standIn *excerpt.StandIn) ([]byte, error) {
	file, claims := jsonfile.Read[schemas.CitedClaims]("", data, schemas.CitedClaimsSchema), validate.ReadRecord("", record).Value
	if len(file.Problems) > 0 || claims == nil || standIn == nil {
		return data, nil
	}
	whole := pairing.NewFinder(claims)
	standIn.Trim(claims)
	trimmed := pairing.NewFinder(claims)
	for _, finding := range file.Value.Findings {
		for i, cited := range finding.Claims {
			if target, _ := trimmed.Describe(whole.Find(cited.Target)); schemas.IsStub(target.Quote) {
				finding.Claims[i].Target = target
			}
		}
	}
	return schemas.Encode(file.Value)
}

// TrimWeb keeps only those of a paper's citing sentences that its page shows.
func TrimWeb(data []byte) ([]byte, error) {
	file := jsonfile.Read[schemas.WebResults]("", data, schemas.WebResultsSchema)
	if len(file.Problems) > 0 {
		return data, nil
	}
	for i := range file.Value.References {
		citations := &file.Value.References[i].Citations
		if read := slices.DeleteFunc(slices.Clone(*citations), func(c schemas.Citation) bool { return c.Model == "" }); len(read) > 0 {
			*citations = read
		} else {
			*citations = (*citations)[:min(len(*citations), 1)]
		}
	}
	return schemas.Encode(file.Value)
}

const jsonString = `"((?:[^"\\]|\\.)*)"`

var (
	abstractField = regexp.MustCompile(`("abstract"\s*:\s*)` + jsonString)
	pathField     = regexp.MustCompile(`("(?:\w*(?:path|pdf|file)|base|target)"\s*:\s*)` + jsonString)
	// outside matches a path, as JSON writes it, that leads out of the workspace.
	outside = regexp.MustCompile(`^(?:[/\\~]|\.\.|[A-Za-z]:[/\\]|file:)`)
)

// WithoutAbstracts empties every field of that name in JSON of any shape.
func WithoutAbstracts(data []byte) []byte { return abstractField.ReplaceAll(data, []byte(`$1""`)) }

// WithoutOutsidePaths cuts each path that leads out of the workspace down to its
// file's name, in JSON of any shape. A folder, which may be a user's name, becomes ".".
func WithoutOutsidePaths(data []byte) []byte {
	return pathField.ReplaceAllFunc(data, func(field []byte) []byte {
		parts := pathField.FindSubmatch(field)
		label, value := string(parts[1]), string(parts[2])
		if !outside.MatchString(value) {
			return field
		}
		name := strings.ReplaceAll(value, `\\`, "/")
		if name = name[strings.LastIndexByte(name, '/')+1:]; strings.HasPrefix(label, `"base"`) || !strings.Contains(name, ".") {
			name = "."
		}
		return []byte(label + `"` + name + `"`)
	})
}
