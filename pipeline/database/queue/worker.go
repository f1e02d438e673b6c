package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

const (
	// watchInterval is how often a worker looks for a new build, and pollInterval for new jobs while it has none.
	watchInterval = heartbeat / 4
	pollInterval  = 50 * time.Millisecond
	// outage is how long a worker tries to hand in an answer. After that the job is done again.
	outage = 2 * time.Minute
)

// WorkerOptions describe a worker.
type WorkerOptions struct {
	Address, Program string
	// Jobs is how many run at once.
	Jobs int
	// OCR admits the jobs that need Tesseract.
	OCR bool
	// Build names the build that is running in the workspace, if any.
	Build func() string
	// Answer does a job. What it returns must not be nil.
	Answer func(ctx context.Context, job Job) []byte
	// Rest is called when a build's last job has ended.
	Rest func()
	// Notify is told of what happens, from several goroutines.
	Notify func(string)
}

type worker struct {
	WorkerOptions
	name string
	pool *pgxpool.Pool
	// build is the one that client serves. Without one there is no client.
	build  string
	client *river.Client[pgx.Tx]

	// company is held for writing by a job that must run alone.
	company sync.RWMutex
	mutex   sync.Mutex
	held    map[int64]bool
}

// Serve works on each build in turn until ctx ends, and then gives its jobs back. It outlasts the database's absence.
func Serve(ctx context.Context, options WorkerOptions) (err error) {
	host, _ := os.Hostname() // The name is unique without it.
	w := &worker{WorkerOptions: options, name: fmt.Sprintf("%.60s:%d:%.4s", host, os.Getpid(), rand.Text()), held: map[int64]bool{}}
	if w.pool, err = connect(ctx, options.Address); err != nil {
		return err
	}
	defer w.pool.Close()
	defer w.resign()
	w.Notify(fmt.Sprintf("The worker %s is ready. Stop it with Ctrl-C.", w.name))
	database := contact{notify: w.Notify}
	for lastBeat := (time.Time{}); ctx.Err() == nil; pause(ctx, watchInterval) {
		// Looking at the workspace here also stops the heartbeat of a worker whose file system hangs.
		build := w.Build()
		if build == w.build && time.Since(lastBeat) < heartbeat {
			continue
		}
		err := w.follow(ctx, build)
		if lastBeat = time.Now(); err == nil {
			err = inTurn(ctx, []func(context.Context) error{w.beat})
		}
		if ctx.Err() == nil {
			database.note(err)
		}
	}
	return nil
}

// follow turns to another build's queues.
func (w *worker) follow(ctx context.Context, build string) error {
	if build == w.build {
		return nil
	}
	if w.leave(); build == "" {
		return nil
	}
	config := &river.Config{
		ID: w.name, Schema: schema, Logger: silent(), Workers: river.NewWorkers(),
		Queues: map[string]river.QueueConfig{}, PollOnly: true, FetchPollInterval: pollInterval, FetchCooldown: river.FetchCooldownMin,
		// The build supervises, and the stages have time limits of their own.
		LeaderElectionDisabled: true, JobTimeout: -1,
	}
	for _, ocr := range []bool{false, w.OCR} {
		config.Queues[queueName(build, w.Program, ocr)] = river.QueueConfig{MaxWorkers: min(w.Jobs, river.QueueNumWorkersMax)}
	}
	river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[try]) error {
		if job.Args.Build != build || job.Args.Program != w.Program || job.Args.OCR && !w.OCR {
			w.Notify("Refused a job that is meant for another workspace, another version or a worker with --ocr.")
			return errors.New("refused")
		}
		return w.work(ctx, job.ID, job.Args)
	}))
	client, err := river.NewClient(riverpgxv5.New(w.pool), config)
	if err == nil {
		err = client.Start(ctx)
	}
	if err == nil {
		w.build, w.client = build, client
	}
	return err
}

func (w *worker) leave() {
	if w.client == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	_ = w.client.StopAndCancel(ctx) // A job that is slow to end can harm nothing.
	w.build, w.client = "", nil
	w.Rest()
}

func (w *worker) resign() {
	w.leave()
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	_, _ = w.pool.Exec(ctx, `DELETE FROM paperaudit_queue.workers WHERE worker = $1`, w.name) // Its lease ends anyway.
}

func (w *worker) beat(ctx context.Context) error {
	w.mutex.Lock()
	held := slices.AppendSeq([]int64{}, maps.Keys(w.held))
	w.mutex.Unlock()
	_, err := w.pool.Exec(ctx, `
		INSERT INTO paperaudit_queue.workers VALUES ($1, $2, $3, $4, $5, now())
		ON CONFLICT (worker) DO UPDATE SET build = excluded.build, jobs = excluded.jobs, seen_at = now()`, w.name, w.build, w.Program, w.OCR, held)
	return err
}

func (w *worker) hold(id int64) (release func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.held[id] = true
	return func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		delete(w.held, id)
	}
}

func (w *worker) work(ctx context.Context, id int64, job try) error {
	defer w.hold(id)()
	company := w.company.RLocker()
	if job.Alone {
		company = &w.company
	}
	company.Lock()
	defer company.Unlock()
	if wanted, err := w.record(ctx, id, job.Build, nil); !wanted {
		return err
	}
	w.Notify(job.Stage + " " + job.Paper)
	answer := w.Answer(ctx, job.Job)
	wanted, err := w.record(ctx, id, job.Build, answer)
	if !wanted && err == nil {
		w.Notify(fmt.Sprintf("Dropped the answer to %s %s, which is no longer wanted from this worker.", job.Stage, job.Paper))
	}
	return err
}

// record notes the start of a try or its answer, unless the build has withdrawn the job.
func (w *worker) record(ctx context.Context, id int64, build string, answer []byte) (wanted bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, outage)
	defer cancel()
	for {
		tag, err := w.pool.Exec(ctx, `
			INSERT INTO paperaudit_queue.tries SELECT id, $2, $3 FROM paperaudit_queue.river_job WHERE id = $1 AND args->>'build' = $2
			ON CONFLICT (job_id) DO UPDATE SET answer = excluded.answer`, id, build, answer)
		if err == nil || !pause(ctx, watchInterval) {
			return tag.RowsAffected() > 0, err
		}
	}
}
