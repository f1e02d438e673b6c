package main

import (
	"errors"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
)

const waitingNote = "Waiting for another command to finish."

// isServed says whether a preview of the workspace is running.
func isServed(dir string) bool {
	files, err := folder.Open(dir)
	if err != nil {
		return false
	}
	defer func() { _ = files.Close() }() // Nothing was written.
	if !files.Exists(paths.Serving) {
		return false
	}
	mark, err := files.TryLock(paths.Serving)
	if err == nil {
		err = mark.Close()
	}
	return errors.Is(err, folder.ErrLocked)
}

// openInTurn waits for a workspace that is being previewed, since its builds start when nobody expects them.
func (in *invocation) openInTurn(dir string, options pipeline.Options) (*pipeline.Workspace, error) {
	const pause = 50 * time.Millisecond
	for waited := time.Duration(0); ; waited += pause {
		workspace, err := pipeline.Open(dir, options)
		if !errors.Is(err, folder.ErrLocked) || !isServed(dir) {
			return workspace, err
		}
		if waited == time.Second {
			in.notef(waitingNote)
		}
		select {
		case <-in.ctx.Done():
			return nil, in.ctx.Err()
		case <-time.After(pause):
		}
	}
}

// sayHowToPublish ends a command that has changed an input of the site.
func (in *invocation) sayHowToPublish() {
	if isServed(in.dir) {
		in.printf("`paperaudit serve` is running, and will show it.")
	} else {
		in.printf("Run `paperaudit build` to publish it.")
	}
}
