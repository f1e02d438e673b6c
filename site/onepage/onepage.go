// Package onepage makes the audit of one paper into a single HTML file that can be mailed.
//
// The paper's site is built as any other, behind the same gate, and its pages are then bound together. So the file holds nothing that a site would not.
package onepage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"paperaudit/pipeline/single"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/guard"
)

// Build writes the page of an audited paper to the file out.
func Build(ctx context.Context, opened *single.Paper, sources schemas.Sources, out string) (report site.Report, err error) {
	audit, err := opened.Audited(ctx)
	if err != nil {
		return report, err
	}
	if report, err = site.Build(ctx, opened.Workspace, site.Options{Sources: sources}); err != nil {
		if blocked := guard.Blocked(err); blocked != nil {
			blocked.Dir = opened.Home
		}
		return report, err
	}
	page, err := bind(os.DirFS(filepath.Dir(report.Index)), audit.ID)
	if err = errors.Join(err, MayWrite(out)); err != nil {
		return report, err
	}
	dir, err := folder.Create(filepath.Dir(out))
	if err != nil {
		return report, err
	}
	_, err = dir.Write(filepath.Base(out), sealed(page))
	return report, errors.Join(err, dir.Close())
}

// sealStart opens the last line, which has the hash of all before it. By that we know a page of ours that nobody has changed.
const sealStart = "\n<!-- paperaudit page, sha256 "

func sealed(page []byte) []byte {
	return fmt.Appendf(bytes.Clone(page), "%s%s -->\n", sealStart, folder.Sum(page))
}

// MayWrite fails if the file is there and is not a page as we wrote it.
func MayWrite(file string) error {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() && info.Size() <= folder.MaxFileSize {
		data, err := os.ReadFile(file)
		if at := bytes.LastIndex(data, []byte(sealStart)); err != nil || at >= 0 && bytes.Equal(data, sealed(data[:at])) {
			return err
		}
	}
	return fmt.Errorf("%s was edited, or is not paperaudit's; move it, or name another file with --out", file)
}
