package driver

import (
	"context"
	"errors"

	json "github.com/go-json-experiment/json/v1"
)

// remoteJobs is how many papers are out at once: enough for hundreds of cores, and few to leave behind when killed.
const remoteJobs = 512

// ErrRunHere is how [Driver.Remote] hands a paper back.
var ErrRunHere = errors.New("it is done here instead")

// placed returns the stage as it is to be run, and for how many papers at once.
func placed[T any](d *Driver, stage Stage[T]) (_ Stage[T], jobs int) {
	jobs = max(d.Jobs, 1)
	if d.Remote == nil || !stage.Portable {
		return stage, jobs
	}
	runHere, cores := stage.Run, make(chan struct{}, jobs)
	stage.Run = func(ctx context.Context, id string) (value T, err error) {
		encoded, err := d.Remote(ctx, stage.Name, id)
		if err == nil {
			err = json.Unmarshal(encoded, &value)
		}
		if !errors.Is(err, ErrRunHere) {
			return value, err
		}
		cores <- struct{}{}
		defer func() { <-cores }()
		return runHere(ctx, id)
	}
	return stage, remoteJobs
}
