package github

import (
	"fmt"
	"strings"

	"paperaudit/schemas"
)

// maxAnnotations is how many of each level GitHub shows for one step. It drops the rest without a word.
const maxAnnotations = 10

var (
	commands     = map[schemas.Level]string{schemas.LevelError: "error", schemas.LevelWarning: "warning", schemas.LevelNote: "notice"}
	escapeData   = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeFields = strings.NewReplacer(":", "%3A", ",", "%2C").Replace
)

// Annotations gives a workflow command for as many of the problems as GitHub shows, and counts the others.
func Annotations(problems []Problem) (lines []string, leftOut int) {
	shown := map[schemas.Level]int{}
	for _, p := range gravestFirst(problems) {
		if shown[p.Severity]++; shown[p.Severity] > maxAnnotations {
			leftOut++
			continue
		}
		place := "file=" + escapeFields(escapeData(p.File))
		if p.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", p.Line, p.Column)
		}
		lines = append(lines, fmt.Sprintf("::%s %s,title=%s::%s", commands[p.Severity], place, p.Rule, escapeData(p.text())))
	}
	return lines, leftOut
}
