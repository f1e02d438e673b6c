package queue

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

const (
	// roundInterval is the pause between two looks at the jobs.
	roundInterval = 40 * time.Millisecond
	// abandonedAfter is how long a build must have been silent for another to sweep its jobs away.
	abandonedAfter = 10 * time.Minute
	// farewell bounds the tidying up at the end, which a later build can do instead.
	farewell = 2 * time.Second
)

// ErrUnanswered is for a job that live workers keep ending without an answer.
var ErrUnanswered = errors.New("no worker answers")

// BuildOptions describe a build.
type BuildOptions struct {
	Address string
	// Name is new for each build. Earlier names the workspace's last one, whose jobs may have been left behind.
	Name, Earlier string
	Program       string
	// Notify is told what the build waits for, and of jobs that are taken over.
	Notify func(string)
}

// Build is the side of the queue that asks.
type Build struct {
	BuildOptions
	pool   *pgxpool.Pool
	client *river.Client[pgx.Tx]
	stop   context.CancelFunc
	ended  sync.WaitGroup

	mutex    sync.Mutex
	arrivals []*request

	// Only the supervising goroutine touches the rest.
	unsent []*request
	sent   map[int64]*request
	// spent are the jobs that are still to be deleted.
	spent []int64
	// steadySince is when the present unbroken contact with the database began.
	steadySince time.Time
	wait        wait
}

// request is a job that someone waits for.
type request struct {
	Job
	// deaths counts the workers that were lost while they ran it, and silences those that ended it without an answer.
	deaths, silences int
	reply            chan reply
}

type reply struct {
	answer []byte
	err    error
}

// Open starts a build, which must be closed.
func Open(ctx context.Context, options BuildOptions) (_ *Build, err error) {
	b := &Build{BuildOptions: options, sent: map[int64]*request{}}
	if b.pool, err = connect(ctx, options.Address); err != nil {
		return nil, err
	}
	if b.client, err = river.NewClient(riverpgxv5.New(b.pool), &river.Config{Schema: schema, Logger: silent()}); err == nil {
		err = b.sweep(ctx, b.Earlier)
	}
	if err != nil {
		b.pool.Close()
		return nil, fmt.Errorf("cannot use the queue: %w", err)
	}
	ctx, b.stop = context.WithCancel(context.WithoutCancel(ctx))
	b.ended.Go(func() { b.supervise(ctx) })
	return b, nil
}

// Close withdraws the jobs that are left.
func (b *Build) Close() {
	b.stop()
	b.ended.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	_ = b.sweep(ctx, b.Name) // Jobs that stay behind harm nothing, and the next build sweeps too.
	b.pool.Close()
}

// Do waits for a worker's answer, however long there is no worker or no database. It is safe for concurrent use.
func (b *Build) Do(ctx context.Context, job Job) (answer []byte, err error) {
	r := &request{Job: job, reply: make(chan reply, 1)}
	b.mutex.Lock()
	b.arrivals = append(b.arrivals, r)
	b.mutex.Unlock()
	select {
	case reply := <-r.reply:
		return reply.answer, reply.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// sweep deletes what belongs to the named build, to abandoned ones, and to workers that are long gone.
func (b *Build) sweep(ctx context.Context, build string) error {
	batch := &pgx.Batch{}
	batch.Queue(`DELETE FROM paperaudit_queue.builds WHERE build = $1 OR seen_at < now() - $2::interval`, build, abandonedAfter)
	batch.Queue(`DELETE FROM paperaudit_queue.river_job WHERE args->>'build' NOT IN (SELECT build FROM paperaudit_queue.builds)`)
	batch.Queue(`DELETE FROM paperaudit_queue.tries WHERE build NOT IN (SELECT build FROM paperaudit_queue.builds)`)
	batch.Queue(`DELETE FROM paperaudit_queue.workers WHERE seen_at < now() - $1::interval`, abandonedAfter)
	// River's workers renew a queue's row every ten minutes, and need it only for pausing.
	batch.Queue(`DELETE FROM paperaudit_queue.river_queue WHERE updated_at < now() - interval '1 day'`)
	return b.pool.SendBatch(ctx, batch).Close()
}
