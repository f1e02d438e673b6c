package queue

import (
	"context"
	"fmt"
	"time"
)

// reminder is how often a build repeats what it is waiting for.
const reminder = time.Minute

// wait is why no job is being worked on.
type wait struct {
	reason string
	toldAt time.Time
}

// explainWait says why, if jobs have had no worker for two heartbeats: a worker needs a moment to notice a build.
func (b *Build) explainWait(ctx context.Context) error {
	reason, err := b.reasonToWait(ctx)
	if reason != b.wait.reason {
		b.wait = wait{reason: reason}
	} else if reason != "" && time.Since(b.wait.toldAt) > reminder {
		b.Notify(reason)
		b.wait.toldAt = time.Now()
	}
	return err
}

func (b *Build) reasonToWait(ctx context.Context) (string, error) {
	if len(b.sent) == 0 {
		return "", nil
	}
	ocr, command := false, "paperaudit worker"
	for _, r := range b.sent {
		if r.OCR {
			ocr, command = true, "paperaudit worker --ocr"
		}
	}
	var all, here, sameProgram, able int
	err := b.pool.QueryRow(ctx, `
		SELECT count(*), count(*) FILTER (WHERE build = $1), count(*) FILTER (WHERE build = $1 AND program = $2),
			count(*) FILTER (WHERE build = $1 AND program = $2 AND (ocr OR NOT $3))
		FROM paperaudit_queue.workers WHERE seen_at > now() - $4::interval`, b.Name, b.Program, ocr, lease).Scan(&all, &here, &sameProgram, &able)
	why := "none is running"
	switch {
	case err != nil || able > 0:
		return "", err
	case sameProgram > 0:
		why = "those that are running lack --ocr"
	case here > 0:
		why = "those that are running are another version of paperaudit"
	case all > 0:
		why = "those that are running serve other workspaces"
	}
	return fmt.Sprintf("Waiting for a worker: %s. Start `%s` in this workspace, with the same database.", why, command), nil
}
