package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	json "github.com/go-json-experiment/json/v1"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/database/queue"
	"paperaudit/pipeline/evidence/builtin"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace"
)

// maxAnswerSize is far above any real paper's files, and well below what PostgreSQL takes in one value.
const maxAnswerSize = 256 << 20

// ServeQueue does jobs for each build in dir that uses [Workspace.WithQueue], until ctx ends. It only reads dir, takes
// no lock, and calls nothing but the database. Of the options, Jobs and TimeLimit apply, and OCR admits the jobs that need it.
func ServeQueue(ctx context.Context, dir string, where QueueOptions, options Options) (err error) {
	program, err := programID()
	if err != nil {
		return fmt.Errorf("cannot read the running program: %w", err)
	}
	files, err := workspace.OpenFolder(dir)
	if err != nil {
		return err
	}
	s := &queueServer{files: files, readers: read.NewPool(options.TimeLimit, options.OCR)}
	defer func() { err = errors.Join(err, files.Close()) }()
	defer s.rest()
	return queue.Serve(ctx, queue.WorkerOptions{
		Address: where.DatabaseURL, Program: program, Jobs: cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)), OCR: options.OCR,
		Build: func() string { return queuedBuild(files) }, Answer: s.answer, Rest: s.rest, Notify: where.notify,
	})
}

type queueServer struct {
	files   *folder.Folder
	readers read.Pool

	mutex sync.Mutex
	// catalogue was read for the jobs of stage, and is too large to read for each.
	stage     string
	catalogue workspace.Catalogue
}

func (s *queueServer) rest() {
	s.readers.Release()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stage, s.catalogue = "", workspace.Catalogue{}
}

func (s *queueServer) catalogueFor(stage string) (workspace.Catalogue, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if stage != s.stage || s.catalogue.Catalogue == nil {
		read := workspace.New(s.files)
		if err := read.ReadCatalogue(); err != nil {
			return workspace.Catalogue{}, err
		}
		s.stage, s.catalogue = stage, read.Catalogue
	}
	return s.catalogue, nil
}

func (s *queueServer) answer(ctx context.Context, job queue.Job) []byte {
	var result []byte
	draft, err := s.files.Rehearse(func(files *folder.Folder) (err error) {
		result, err = s.run(ctx, files, job)
		return err
	})

	if err == nil {
		data := encodeGob(answer{Stage: job.Stage, Paper: job.Paper, Result: result, Draft: draft})
		if len(data) <= maxAnswerSize {
			return data
		}
		err = fmt.Errorf("its files pass the limit of %d MB for an answer", maxAnswerSize>>20)
	}
	return encodeGob(answer{Stage: job.Stage, Paper: job.Paper, Failure: s.files.Describe(err)})
}

// run makes a workspace of the job's one paper, and has a case for each stage that is marked as portable.
func (s *queueServer) run(ctx context.Context, files *folder.Folder, job queue.Job) (result []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	given, err := decodeGob[assignment](job.Data)
	if err != nil {
		return nil, err
	}
	w := newWorkspace(files, Options{OCR: job.OCR}, s.readers)
	w.Registry, w.Sources, w.LeftOut, w.Readers.OCR = given.Registry, given.Sources, given.LeftOut, job.OCR
	w.Supplements, w.TextOnly, w.kin = given.Supplements, given.TextOnly, &kinship{}
	if w.Catalogue, err = s.catalogueFor(job.Stage); err != nil {
		return nil, err
	}
	switch id := job.Paper; job.Stage {
	case "extract":
		return encodeResult(w.extract(ctx, id))
	case "supplements":
		return encodeResult(w.supplement(ctx, id))
	case "evidence":
		return encodeResult(w.derive(ctx, id, stored.Settings{Steps: builtin.Steps(), Synonyms: given.Synonyms, CreatedAt: given.CreatedAt}))
	case "check":
		return encodeResult(w.check(id, given.Links))
	case "analyse":
		return encodeResult(w.analyse(ctx, analyst.Builtin{Version: Version}, id, false))
	case "excerpt":
		return encodeResult(w.excerpt(ctx, id))
	case "validate":
		return encodeResult(w.validate(ctx, id))
	}
	return nil, fmt.Errorf("workers do not run the stage %.40q", job.Stage)
}

func encodeResult[T any](result T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(&result)
}
