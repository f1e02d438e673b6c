package guard

import (
	"errors"
	"fmt"

	"paperaudit/schemas"
)

// BlockedError stops publication.
type BlockedError struct {
	// Dir is the workspace, to which the files of the diagnostics are relative.
	Dir string
	// Diagnostics name first the inputs to mend. They repeat no forbidden term.
	Diagnostics []schemas.Diagnostic
	// Withdrawn counts the files that were taken out of the last site.
	Withdrawn int
}

func (e *BlockedError) Error() string {
	first := e.Diagnostics[0]
	return fmt.Sprintf("nothing was published: %s: %s. %s", first.File, first.Message, first.Remedy)
}

// Stop returns a [*BlockedError] for the problems, or nil if there are none.
func (g *Guard) Stop(problems []schemas.Diagnostic) error {
	if len(problems) == 0 {
		return nil
	}
	blocked := &BlockedError{Diagnostics: problems}
	if g.workspace != nil {
		blocked.Dir = g.workspace.Folder().Path(".")
	}
	return blocked
}

// Blocked returns the [*BlockedError] in err, or nil.
func Blocked(err error) *BlockedError {
	blocked, _ := errors.AsType[*BlockedError](err)
	return blocked
}
