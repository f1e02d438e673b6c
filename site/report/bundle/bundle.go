// Package bundle packs a report that has passed its gates.
package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
	"paperaudit/site/report/gate"
	"paperaudit/site/report/keep"
)

// Packaged says what [Package] did.
type Packaged struct {
	keep.Outcome
	Gates *schemas.GateResults
	// Bundle is the zip file, relative to the workspace, and Contents are the names in it. Both are empty if a gate failed.
	Bundle   string
	Contents []string
}

// Package runs the gates and, if none fails, fills report/final/ for the report's mode and zips what it put there.
// A person's own files in that folder stay, and are not zipped. When the IP policy is broken, the last package is withdrawn.
func Package(ctx context.Context, ws *pipeline.Workspace) (done Packaged, err error) {
	if done.Gates, err = gate.Run(ctx, ws); err != nil {
		return Packaged{}, err
	}
	if !done.Gates.Passed {
		if slices.ContainsFunc(done.Gates.Gates, func(g schemas.GateResult) bool { return g.ID == "IP" && g.Status == schemas.RuleFailed }) {
			done.Outcome, err = fillFinal(ws.Folder(), nil)
		}
		return done, err
	}
	contents, err := bundleContents(ctx, ws, done.Gates.Mode)
	if err != nil {
		return done, err
	}
	zipped, err := zipOf(contents)
	if err != nil {
		return done, err
	}
	done.Bundle, done.Contents = report.Bundle, slices.Sorted(maps.Keys(contents))
	contents[path.Base(report.Bundle)] = zipped
	done.Outcome, err = fillFinal(ws.Folder(), contents)
	return done, err
}

// bundleContents reads and screens the bundle's files. It returns them by their names in the bundle.
func bundleContents(ctx context.Context, ws *pipeline.Workspace, mode schemas.ReportMode) (map[string][]byte, error) {
	names, listErr := gate.Contents(ws.Folder(), mode)
	policy, policyErr := guard.Open(ws)
	if err := errors.Join(listErr, policyErr); err != nil {
		return nil, err
	}
	contents := map[string][]byte{}
	var violations []schemas.Diagnostic
	for _, name := range names {
		data, err := ws.Folder().Read(name)
		if err != nil {
			return nil, err
		}
		violations = append(violations, policy.Check(ctx, name, data)...)
		if name == schemas.ClaimLedgerFile {
			name = "claims.json"
		}
		contents[strings.TrimPrefix(name, report.Root+"/")] = data
	}
	if stopped := policy.Stop(violations); stopped != nil {
		_, err := fillFinal(ws.Folder(), nil)
		return nil, errors.Join(stopped, err)
	}
	return contents, nil
}

// zipEpoch is the earliest date that a zip file can hold. A clock would make two bundles differ.
var zipEpoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

func zipOf(contents map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: zipEpoch}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(contents[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// fillFinal makes the files of ours in final/ the given ones.
func fillFinal(files *folder.Folder, contents map[string][]byte) (keep.Outcome, error) {
	keeper, err := keep.Open(files)
	if err != nil {
		return keep.Outcome{}, err
	}
	for name, data := range contents {
		if err := keeper.Replace(path.Join(report.Final, name), string(data)); err != nil {
			return keep.Outcome{}, err
		}
	}
	outcome, err := keeper.Commit(func(name string) bool { return strings.HasPrefix(name, report.Final+"/") })
	return outcome, err
}

// Withdraw takes the last package out of report/final/ if it names a withdrawn paper, and reports whether it did.
func Withdraw(ws *pipeline.Workspace) (bool, error) {
	names, err := ws.Folder().Walk(report.Final)
	withdrawn := ws.WithdrawnMentions()
	for _, name := range names {
		if data, _ := ws.Folder().Read(name); withdrawn.In(string(data)) {
			_, err := fillFinal(ws.Folder(), nil)
			return true, err
		}
	}
	return false, err
}
