// Package queue hands one build's jobs to workers through River, and their answers back.
//
// A build has a random name, which it leaves in the workspace. Its River queues are named after that and the
// program, so only a worker that sees the same folder and runs the same code ever meets its jobs.
//
// River delivers; the build supervises. Each try is a River job of its own, on which the worker renews a lease.
// When that runs out the build deletes the job and inserts another, so a late answer has nothing to belong to.
// River's own rescue would not do: it waits out the longest time that a job may take.
package queue

import (
	"context"
	"embed"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/database/postgres"
)

const (
	// schema keeps our tables, and our version of River's, apart from everything else in the database.
	schema = "paperaudit_queue"

	// heartbeat is how often a lease is renewed, and lease how long it lasts: a busy machine may miss a few beats.
	heartbeat = time.Second
	lease     = 5 * heartbeat
	// patience bounds each exchange with a server that has stopped answering.
	patience = 30 * time.Second
	// connections are enough for the brief statements of any number of jobs.
	connections = 4
)

// Raise the version with a new file whenever River gains a migration, so that older programs refuse its tables.
//
//go:embed migrations/*.sql
var migrations embed.FS

// Job is one stage's work on one paper.
type Job struct {
	Stage string `json:"stage"`
	Paper string `json:"paper"`
	// OCR keeps the job for workers that may run Tesseract.
	OCR bool `json:"ocr"`
	// Data is whatever else the stage needs.
	Data []byte `json:"data"`
}

// try is a job as River holds it.
type try struct {
	Job
	Build   string `json:"build"`
	Program string `json:"program"`
	// Alone is set once a worker has died over the job. No other then runs beside it, to share the blame.
	Alone bool `json:"alone"`
}

func (try) Kind() string { return "paperaudit_stage" }

func queueName(build, program string, ocr bool) string {
	return folder.Sum(fmt.Appendf(nil, "%q %q %t", build, program, ocr))[:32]
}

// silent is River's logger. What matters among its errors also fails a heartbeat, which reports it once.
func silent() *slog.Logger { return slog.New(slog.DiscardHandler) }

func connect(ctx context.Context, address string) (*pgxpool.Pool, error) {
	pool, err := postgres.Connect(ctx, address, connections)
	if err != nil {
		return nil, err
	}
	migrateRiver := func(ctx context.Context) error {
		migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Schema: schema, Logger: silent()})
		if err == nil {
			_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		}
		return err
	}
	if err := (postgres.Migrations{Name: "queue", Files: migrations, Then: migrateRiver}).Apply(ctx, pool, schema); err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot prepare the queue's tables in the schema %s: %w", schema, err)
	}
	return pool, nil
}

// contact says when the database goes away and when it is back, once each.
type contact struct {
	notify func(string)
	lost   bool
}

func (c *contact) note(err error) {
	if err != nil && !c.lost {
		c.notify("Waiting for the database: " + postgres.Describe(err))
	} else if err == nil && c.lost {
		c.notify("The database is back.")
	}
	c.lost = err != nil
}

// pause reports whether the time has passed without ctx ending.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
