package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
	"paperaudit/site/preview"
)

// ServeOptions say what a live preview shows.
type ServeOptions struct {
	// Dir is the workspace, whose site is in its public/.
	Dir string
	// Port is on the loopback interface; zero means any that is free.
	Port int
	// Build brings the site up to date. It should hold the workspace only while it runs, so that other commands can too.
	Build func(context.Context) (Report, error)
	// Ready is told the address, once the first build is over.
	Ready func(url string)
}

// Serve shows the site on loopback until the context ends. It builds again when a paper, a record
// or another input changes, reloads the open pages, and puts any errors at the top of them.
func Serve(ctx context.Context, opts ServeOptions) (err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(opts.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	pages := preview.NewServer(filepath.Join(opts.Dir, paths.Site))
	server := &http.Server{Handler: pages, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // It ends when the server is closed.
	defer func() { err = errors.Join(err, server.Close()) }()

	first := true
	return preview.Watch(ctx, opts.Dir, func() (folders []string, again bool) {
		report, err := opts.Build(ctx)
		if errors.Is(err, folder.ErrLocked) || ctx.Err() != nil {
			return nil, true
		}
		problems := slices.DeleteFunc(report.Validation.Diagnostics, func(d schemas.Diagnostic) bool { return d.Severity != schemas.LevelError })
		if err != nil {
			problems = []schemas.Diagnostic{{Severity: schemas.LevelError, Message: err.Error()}}
		}
		if pages.Update(problems, report.Written+report.Removed > 0); first && opts.Ready != nil {
			opts.Ready("http://" + listener.Addr().String() + "/")
		}
		first = false
		return report.Folders, false
	})
}
