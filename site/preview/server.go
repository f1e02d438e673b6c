// Package preview serves a built site for someone who is editing its workspace.
//
// The files on disk stay as they would be published. The server adds to each
// page, as it sends it, a script that reloads it and a list of the current errors.
package preview

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"paperaudit/schemas"
)

//go:embed assets
var assets embed.FS

var additions = template.Must(template.ParseFS(assets, "assets/additions.html"))

const (
	// ownPrefix cannot be a page of the site, since hidden files are not served.
	ownPrefix = "/.preview/"
	// mostShown keeps a long list of errors from burying the page.
	mostShown = 20
)

// Server is an [http.Handler] for one site.
type Server struct {
	dir string

	mutex    sync.Mutex
	problems []schemas.Diagnostic
	// version tells a page whether it is the latest. It starts from the clock so that a restart reloads pages too.
	version int64
	// changed is closed, and replaced, with each new version.
	changed chan struct{}
}

// NewServer serves the folder, which need not exist yet.
func NewServer(dir string) *Server {
	return &Server{dir: dir, version: time.Now().UnixMilli(), changed: make(chan struct{})}
}

// Update sets the errors to show, and reloads the open pages if they or the files have changed.
func (s *Server) Update(problems []schemas.Diagnostic, filesChanged bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if filesChanged || !slices.Equal(problems, s.problems) {
		close(s.changed)
		s.problems, s.version, s.changed = problems, s.version+1, make(chan struct{})
	}
}

func (s *Server) state() (problems []schemas.Diagnostic, version int64, changed <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.problems, s.version, s.changed
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// Another site can point a name of its own at this address, and would then be allowed to read it.
	if host, _, _ := net.SplitHostPort(r.Host); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "This preview answers only to localhost.", http.StatusForbidden)
		return
	}
	switch own, isOwn := strings.CutPrefix(r.URL.Path, ownPrefix); {
	case own == "version":
		s.serveVersion(w, r)
	case isOwn:
		http.ServeFileFS(w, r, assets, "assets/"+path.Base(own))
	default:
		s.serveFile(w, r)
	}
}

// serveVersion answers once there is another version than the one that the page asks with.
func (s *Server) serveVersion(w http.ResponseWriter, r *http.Request) {
	if _, version, changed := s.state(); r.URL.Query().Get("after") == strconv.FormatInt(version, 10) {
		select {
		case <-changed:
		case <-r.Context().Done():
		}
	}
	_, version, _ := s.state()
	fmt.Fprint(w, version)
}

// read cannot be led out of the site by a name or a link.
func (s *Server) read(name string) (_ []byte, err error) {
	if strings.Contains("/"+name, "/.") {
		return nil, fs.ErrNotExist
	}
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	return root.ReadFile(name)
}

const emptyPage = "<!doctype html><html lang=en><meta charset=utf-8><title>Not found</title><p>There is no such page."

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, err := s.read(name)
	if err == nil && path.Ext(name) != ".html" {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	status := http.StatusOK
	if err != nil {
		if _, err := s.read(name + "/index.html"); err == nil {
			http.Redirect(w, r, "./"+path.Base(name)+"/", http.StatusFound)
			return
		}
		status, data = http.StatusNotFound, []byte(emptyPage)
	}
	page, err := s.withAdditions(data)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(page) // The browser has gone.
}

// policy matches the start of a page's content security policy, which forbids the request that waits for a new version.
var policy = regexp.MustCompile(`(?i)<meta http-equiv="?content-security-policy"? content="`)

func (s *Server) withAdditions(page []byte) ([]byte, error) {
	problems, version, _ := s.state()
	if at := policy.FindIndex(page); at != nil {
		page = slices.Concat(page[:at[1]], []byte("connect-src 'self';"), page[at[1]:])
	}
	// Browsers move whatever follows the end of a page into its body.
	out := bytes.NewBuffer(page)
	err := additions.Execute(out, struct {
		Version     int64
		Shown       []schemas.Diagnostic
		Total, Rest int
	}{version, problems[:min(len(problems), mostShown)], len(problems), max(0, len(problems)-mostShown)})
	return out.Bytes(), err
}
