package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
	"paperaudit/site/picker"
	"paperaudit/site/preview"
)

// ServeOptions say what a live preview shows.
type ServeOptions struct {
	// Dir is the workspace, whose site is in its public/.
	Dir string
	// Port is on the loopback interface; zero means any that is free.
	Port int
	// Build brings the site up to date. It should hold the workspace only while it runs, so that other commands can too.
	// Its notes go into the banner.
	Build func(context.Context) (report Report, notes []string, err error)
	// Library opens the workspace's library.
	Library picker.Handler
	// Ready is told the addresses, once the first build is over. That of the library is empty without a catalogue.
	Ready func(site, library string)
}

// Serve shows the site on loopback until the context ends. It builds again when a paper, a record
// or another input changes, reloads the open pages, and puts any errors at the top of them.
func Serve(ctx context.Context, opts ServeOptions) (err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(opts.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	pages := preview.NewServer(filepath.Join(opts.Dir, paths.Site), opts.Library)
	server := &http.Server{Handler: pages, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // It ends when the server is closed.
	defer func() { err = errors.Join(err, server.Close()) }()

	var banner preview.Banner
	ready := sync.OnceFunc(func() {
		address, library := "http://"+listener.Addr().String(), ""
		if banner.HasLibrary {
			library = address + preview.LibraryPath
		}
		opts.Ready(address+"/", library)
	})
	return preview.Watch(ctx, opts.Dir, func() (folders []string, again bool) {
		report, notes, err := opts.Build(ctx)
		if errors.Is(err, folder.ErrLocked) || ctx.Err() != nil {
			return nil, true
		}
		_, noCatalogue := os.Stat(filepath.Join(opts.Dir, paths.Catalogue))
		banner = preview.Banner{Notes: notes, HasLibrary: noCatalogue == nil}
		banner.Problems = slices.DeleteFunc(report.Validation.Diagnostics, func(d schemas.Diagnostic) bool { return d.Severity != schemas.LevelError })
		if err != nil {
			banner.Problems = []schemas.Diagnostic{{Severity: schemas.LevelError, Message: err.Error()}}
		}
		pages.Update(banner)
		ready()
		return report.Folders, false
	}, func() { pages.Update(banner) })
}
