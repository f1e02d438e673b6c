// Package worker runs code that may hang, leak or crash in processes of its
// own: the program itself, started again with a variable that names the task.
//
// A worker answers one request at a time, in gob over its standard input and
// output. The parent enforces the time limit by killing it; the worker enforces
// its memory limit by exiting.
package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"
)

// The ways in which a request can cost its worker.
var (
	ErrTimeLimit   = errors.New("time limit exceeded")
	ErrMemoryLimit = errors.New("memory limit exceeded")
	errCrashed     = errors.New("worker process died")
)

// Limits bound one worker.
type Limits struct {
	// Time is allowed for each request.
	Time time.Duration
	// Memory is in bytes.
	Memory int64
	// Requests is how many a worker answers before it is replaced, which contains leaks.
	Requests int
}

// Task is a kind of work that workers can do.
type Task[Request, Response any] struct {
	Name string
	// Handle runs in the worker. After an error the worker is replaced, since
	// its state can no longer be trusted; expected failures belong in the response.
	Handle func(Request) (Response, error)
}

// Pool starts workers for one task as they are needed and keeps idle ones. It is safe for concurrent use.
type Pool[Request, Response any] struct {
	task   string
	limits Limits
	mutex  sync.Mutex
	idle   []*process
}

// NewPool returns an empty pool. The program must call the task's [Task.ServeIfWorker] when it starts.
func (t Task[Request, Response]) NewPool(limits Limits) *Pool[Request, Response] {
	return &Pool[Request, Response]{task: t.Name, limits: limits}
}

// reply is what a worker sends back.
type reply[Response any] struct {
	Response Response
	Error    string
}

// Do has a worker answer the request.
func (p *Pool[Request, Response]) Do(ctx context.Context, request Request) (Response, error) {
	response, err := p.attempt(ctx, request, p.takeIdle())
	if errors.Is(err, errCrashed) || errors.Is(err, ErrMemoryLimit) {
		// The fault may lie with an earlier request, or with whoever killed the worker.
		response, err = p.attempt(ctx, request, nil)
	}
	return response, err
}

func (p *Pool[Request, Response]) attempt(ctx context.Context, request Request, worker *process) (response Response, err error) {
	if worker == nil {
		if worker, err = start(p.task, p.limits.Memory); err != nil {
			return response, err
		}
	}
	limited, cancel := context.WithTimeout(ctx, p.limits.Time)
	defer cancel()
	disarm := context.AfterFunc(limited, worker.kill)

	var answer reply[Response]
	if err = worker.requests.Encode(request); err == nil {
		err = worker.replies.Decode(&answer)
	}
	worker.answered++
	switch {
	case !disarm():
		worker.stop()
		if ctx.Err() != nil {
			return response, ctx.Err()
		}
		return response, ErrTimeLimit
	case err != nil:
		if worker.stop() == exitMemoryLimit {
			return response, ErrMemoryLimit
		}
		return response, errCrashed
	case answer.Error != "":
		worker.stop()
		return response, errors.New(answer.Error)
	case worker.answered >= p.limits.Requests:
		worker.stop()
	default:
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.idle = append(p.idle, worker)
	}
	return answer.Response, nil
}

func (p *Pool[Request, Response]) takeIdle() *process {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	worker := p.idle[0]
	p.idle = p.idle[1:]
	return worker
}

// Release ends the idle workers, and so frees their memory. The pool can still be used.
func (p *Pool[Request, Response]) Release() {
	for worker := p.takeIdle(); worker != nil; worker = p.takeIdle() {
		worker.stop()
	}
}

// process is the parent's side of one worker.
type process struct {
	command  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
	answered int
}

func start(task string, memoryLimit int64) (*process, error) {
	if os.Getenv(taskVariable) != "" {
		// Without this, a program that forgot to serve would start itself without end.
		return nil, errors.New("a worker cannot start workers: call ServeIfWorker first in main")
	}
	program, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("finding the program to start a worker: %w", err)
	}
	command := exec.Command(program)
	command.Env = append(os.Environ(), taskVariable+"="+task, memoryVariable+"="+strconv.FormatInt(memoryLimit, 10))
	command.SysProcAttr = processAttributes()
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err = errors.Join(inputErr, outputErr); err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	return &process{command: command, requests: gob.NewEncoder(input), replies: gob.NewDecoder(output)}, nil
}

// stop kills the worker if it still runs, and returns its exit status.
func (p *process) stop() int {
	p.kill()
	_ = p.command.Wait() // The exit status says all that there is to say.
	return p.command.ProcessState.ExitCode()
}
