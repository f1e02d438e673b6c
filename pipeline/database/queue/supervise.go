package queue

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

const (
	// maxTries tells a paper that kills its workers from one that met a few accidents.
	maxTries = 3
	// answersAtOnce bounds the memory that answers take on their way.
	answersAtOnce = 32
)

// supervise keeps the database in line with the requests. Every step may fail, or succeed unnoticed, and be repeated.
func (b *Build) supervise(ctx context.Context) {
	database := contact{notify: b.Notify}
	var lastBeat, lastRound time.Time
	for pause(ctx, roundInterval) {
		b.mutex.Lock()
		b.unsent, b.arrivals = append(b.unsent, b.arrivals...), nil
		b.mutex.Unlock()
		// What kept us from the database may have kept the workers from it too, so their leases start afresh.
		if database.lost || time.Since(lastRound) > lease {
			b.steadySince = time.Now()
		}
		lastRound = time.Now()
		steps := []func(context.Context) error{b.collect, b.discard, b.send}
		if database.lost || time.Since(lastBeat) >= heartbeat {
			steps, lastBeat = slices.Insert(steps, 0, b.beat), time.Now()
		}
		if err := inTurn(ctx, steps); ctx.Err() == nil {
			database.note(err)
		}
		if database.lost {
			pause(ctx, heartbeat/4)
		}
	}
}

func inTurn(ctx context.Context, steps []func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *Build) beat(ctx context.Context) error {
	_, err := b.pool.Exec(ctx, `INSERT INTO paperaudit_queue.builds VALUES ($1, now()) ON CONFLICT (build) DO UPDATE SET seen_at = now()`, b.Name)
	if err != nil {
		return err
	}
	return b.explainWait(ctx)
}

func (b *Build) send(ctx context.Context) error {
	if len(b.unsent) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(b.unsent))
	for i, r := range b.unsent {
		jobs[i].Args = try{Job: r.Job, Build: b.Name, Program: b.Program, Alone: r.deaths > 0}
		jobs[i].InsertOpts = &river.InsertOpts{Queue: queueName(b.Name, b.Program, r.OCR), MaxAttempts: 1}
	}
	inserted, err := b.client.InsertMany(ctx, jobs)
	if err != nil {
		return err
	}
	for i, result := range inserted {
		b.sent[result.Job.ID] = b.unsent[i]
	}
	b.unsent = nil
	return nil
}

// ending is how a try came to an end.
type ending struct {
	JobID int64
	// Answer is nil if there is none.
	Answer []byte
	// Worker is empty if the job has vanished.
	Worker string
	// Started is set if the stage itself had begun, and Expired if the lease ran out.
	Started, Expired bool
}

// A job is matched by its build as well as its id, which a database that has lost commits may give out again.
const endings = `
	SELECT sent.id, try.answer, coalesce(job.attempted_by[1], ''), try.job_id IS NOT NULL, coalesce(job.state = 'running', false)
	FROM unnest($1::bigint[]) AS sent (id)
	LEFT JOIN paperaudit_queue.river_job job ON job.id = sent.id AND job.args->>'build' = $2
	LEFT JOIN paperaudit_queue.tries try ON try.job_id = sent.id AND try.build = $2
	WHERE try.answer IS NOT NULL OR job.id IS NULL OR job.state NOT IN ('available', 'running')
		OR $3 AND job.state = 'running' AND job.attempted_at < now() - $4::interval AND NOT EXISTS (
			SELECT FROM paperaudit_queue.workers WHERE job.id = ANY (jobs) AND seen_at > now() - $4::interval)
	LIMIT $5`

func (b *Build) collect(ctx context.Context) error {
	if len(b.sent) == 0 {
		return nil
	}
	rows, err := b.pool.Query(ctx, endings, slices.Collect(maps.Keys(b.sent)), b.Name, time.Since(b.steadySince) > lease, lease, answersAtOnce)
	if err != nil {
		return err
	}
	ended, err := pgx.CollectRows(rows, pgx.RowToStructByPos[ending])
	for _, end := range ended {
		r := b.sent[end.JobID]
		delete(b.sent, end.JobID)
		b.spent = append(b.spent, end.JobID)
		b.settle(r, end)
	}
	return err
}

// settle replies to a request, or has it tried again.
func (b *Build) settle(r *request, end ending) {
	switch {
	case end.Answer != nil:
		r.reply <- reply{answer: end.Answer}
		return
	case end.Expired && end.Started:
		r.deaths++
	case !end.Expired:
		r.silences++
	}
	switch {
	case r.deaths == maxTries:
		r.reply <- reply{err: fmt.Errorf("it was given up after %d workers had died or stalled while they worked on it", maxTries)}
	case r.silences == maxTries:
		r.reply <- reply{err: ErrUnanswered}
	default:
		if b.unsent = append(b.unsent, r); end.Expired {
			b.Notify(fmt.Sprintf("The worker %s has gone silent; another will take over %s %s.", end.Worker, r.Stage, r.Paper))
		}
	}
}

func (b *Build) discard(ctx context.Context) error {
	if len(b.spent) == 0 {
		return nil
	}
	_, err := b.pool.Exec(ctx, `
		WITH jobs AS (DELETE FROM paperaudit_queue.river_job WHERE id = ANY ($1) AND args->>'build' = $2)
		DELETE FROM paperaudit_queue.tries WHERE job_id = ANY ($1) AND build = $2`, b.spent, b.Name)
	if err == nil {
		b.spent = nil
	}
	return err
}
