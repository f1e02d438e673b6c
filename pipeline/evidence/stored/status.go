package stored

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// WriteStatus replaces our lines of the status file, which are those that state a version. Other
// producers append to the file, so their lines stay. Ours come last, since the last line on a paper counts.
func WriteStatus(files *folder.Folder, statuses []schemas.ProcessingStatus) error {
	data, err := files.Read(paths.Status)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var lines bytes.Buffer
	dropsOthers := false
	for _, line := range linesOf(data) {
		status, err := jsonfile.Decode[schemas.ProcessingStatus](line)
		if errors.Is(err, schemas.ErrNewerVersion) {
			return fmt.Errorf("%s: %w", files.Path(paths.Status), err)
		}
		if err == nil && status.SchemaVersion == 0 && len(statusProblems(line)) == 0 {
			lines.Write(line)
			lines.WriteByte('\n')
		} else if len(line) > 0 && (err != nil || status.SchemaVersion == 0) {
			dropsOthers = true
		}
	}
	if dropsOthers {
		if err := files.SetAside(files.Path(paths.Status), paths.Status, data); err != nil {
			return err
		}
	}
	for _, status := range statuses {
		indented, err := schemas.Encode(&status)
		if err = errors.Join(err, json.Compact(&lines, indented)); err != nil {
			return err
		}
		lines.WriteByte('\n')
	}
	_, err = files.Write(paths.Status, lines.Bytes())
	return err
}

// linesOf includes the blank lines, so that the others keep their numbers.
func linesOf(data []byte) (lines [][]byte) {
	if text, err := textenc.Decode(data); err == nil {
		data = []byte(text)
	}
	for line := range bytes.Lines(data) {
		lines = append(lines, bytes.TrimSpace(line))
	}
	return lines
}

func statusProblems(line []byte) []schemas.Diagnostic {
	return jsonfile.Read[schemas.ProcessingStatus](paths.Status, line, schemas.ProcessingStatusSchema).Problems
}

func validateStatus(files *folder.Folder) (problems []schemas.Diagnostic) {
	data, _ := files.Read(paths.Status) // A workspace need not have one.
	for i, line := range linesOf(data) {
		if len(line) == 0 {
			continue
		}
		for _, problem := range statusProblems(line) {
			problem.Rule, problem.Line, problem.Remedy = validate.EvidenceSchema.ID, i+1, "Mend the line, or run `paperaudit evidence`, which drops it."
			problems = append(problems, problem)
		}
	}
	return problems
}
