// Package single serves the commands that take one file, and no workspace.
package single

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"paperaudit/pipeline"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// Paper is a temporary workspace with one paper.
type Paper struct {
	*pipeline.Workspace
	// Home is the folder whose settings and rules apply: the file's own, or the workspace whose pdf/ it is in.
	Home    string
	file    string
	scratch *folder.Scratch
}

// Open copies a paper into a temporary workspace, with its supplements and whatever limits its publication.
func Open(file string, data []byte, options pipeline.Options) (_ *Paper, err error) {
	s, name := &Paper{Home: filepath.Dir(file), file: file}, filepath.Base(file)
	if filepath.Base(s.Home) == paths.Papers {
		s.Home, name = filepath.Dir(s.Home), path.Join(paths.Papers, name)
	}
	if s.scratch, err = folder.NewScratch(); err != nil {
		return nil, err
	}
	dir := s.scratch.Dir
	if err = s.fill(dir, name, data); err == nil {
		s.Workspace, err = pipeline.Open(dir, options)
	}
	if errors.Is(err, workspace.ErrNoPapers) {
		err = fmt.Errorf("%s is not taken for a paper; give it a plain name, such as manuscript%s", file, path.Ext(name))
	} else if err != nil {
		err = errors.New(strings.ReplaceAll(err.Error(), dir, s.Home))
	}
	if err != nil {
		return nil, errors.Join(err, s.scratch.Close())
	}
	return s, nil
}

func (s *Paper) fill(dir, name string, data []byte) (err error) {
	var folders [3]*folder.Folder
	for i, at := range []string{dir, s.Home, filepath.Dir(s.file)} {
		if folders[i], err = folder.Open(at); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, folders[i].Close()) }()
	}
	to, home, beside := folders[0], folders[1], folders[2]
	bring := func(from *folder.Folder, name, as string) error {
		data, err := from.Read(name)
		if err == nil {
			_, err = to.Write(as, data)
		}
		return err
	}
	_, err = to.Write(name, data)
	for _, rules := range []string{paths.Settings, schemas.IPPolicyFile, schemas.MaterialsPassportFile} {
		// A broken link to a policy is no lack of one.
		if _, missing := os.Lstat(home.Path(rules)); missing == nil {
			err = errors.Join(err, bring(home, rules, rules))
		}
	}
	for _, supplement := range intake.SupplementsBeside(beside, filepath.Base(s.file)) {
		own := strings.TrimPrefix(supplement, paths.Supplements+"/")
		if _, inner, isInFolder := strings.Cut(own, "/"); isInFolder {
			own = inner
		}
		err = errors.Join(err, bring(beside, supplement, path.Join(paths.Supplements, intake.IDOf(name), own)))
	}
	return err
}

// Audited returns the audit that the stages have made, or says why there is none.
func (s *Paper) Audited(ctx context.Context) (*schemas.Audit, error) {
	audit, err := s.Audit(ctx, s.IDs()[0])
	if err != nil {
		return nil, fmt.Errorf("cannot audit %s: %w", s.file, err)
	}
	for _, d := range audit.Diagnostics {
		if audit.Record == nil && d.Severity == schemas.LevelError {
			return nil, fmt.Errorf("%s: %s. %s", s.file, strings.TrimSuffix(d.Message, "."), d.Remedy)
		}
	}
	if audit.Record == nil || audit.Paper == nil {
		return nil, fmt.Errorf("%s could not be audited", s.file)
	}
	return audit, nil
}

// Close deletes the workspace.
func (s *Paper) Close() error { return errors.Join(s.Workspace.Close(), s.scratch.Close()) }
