// Package preview serves a built site for someone who is editing its workspace.
//
// The files on disk stay as they would be published. The server adds to each
// page, as it sends it, a script that reloads it and a banner with the current errors.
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
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

//go:embed assets
var assets embed.FS

var additions = template.Must(template.ParseFS(assets, "assets/additions.html"))

const (
	// ownPrefix cannot be a page of the site, since hidden files are not served.
	ownPrefix = "/.preview/"
	// LibraryPath is where the library's page is.
	LibraryPath = ownPrefix + "library"
	// mostShown keeps a long list of errors from burying the page.
	mostShown = 20
)

// Banner is what stands above each page.
type Banner struct {
	Problems []schemas.Diagnostic
	// Notes name the files that are not read, and those that have gone.
	Notes      []string
	HasLibrary bool
}

// Server is an [http.Handler] for one site.
type Server struct {
	dir     string
	library http.Handler

	mutex  sync.Mutex
	banner Banner
	// files is the hash of the site's manifest, which changes with the pages whoever wrote them.
	files string
	// version tells a page whether it is the latest. It starts from the clock so that a restart reloads pages too.
	version int64
	// changed is closed, and replaced, with each new version.
	changed chan struct{}
}

// NewServer serves the folder, which need not exist yet, and the library's page.
func NewServer(dir string, library http.Handler) *Server {
	return &Server{dir: dir, library: library, version: time.Now().UnixMilli(), changed: make(chan struct{})}
}

// Update sets the banner, and reloads the open pages if it or the site has changed.
func (s *Server) Update(banner Banner) {
	manifest, _ := os.ReadFile(filepath.Join(s.dir, paths.Manifest)) // Without one there is no site.
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if files := folder.Sum(manifest); files != s.files || !reflect.DeepEqual(banner, s.banner) {
		close(s.changed)
		s.banner, s.files, s.version, s.changed = banner, files, s.version+1, make(chan struct{})
	}
}

func (s *Server) state() (banner Banner, version int64, changed <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.banner, s.version, s.changed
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
	case r.URL.Path == LibraryPath:
		s.library.ServeHTTP(w, r)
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

const emptyPage = `<!doctype html><html lang=en><meta charset=utf-8><title>Not found</title><main><p>There is no such page. <a href="/">Go to the first</a></main>`

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, err := s.read(name)
	if err == nil && path.Ext(name) != ".html" {
		// A paper's own XML could otherwise run a script here, where the library's page would trust it.
		w.Header().Set("Content-Security-Policy", "script-src 'none'; form-action 'none'")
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
	banner, version, _ := s.state()
	if at := policy.FindIndex(page); at != nil {
		page = slices.Concat(page[:at[1]], []byte("connect-src 'self';"), page[at[1]:])
	}
	// Browsers move whatever follows the end of a page into its body.
	out := bytes.NewBuffer(page)
	err := additions.Execute(out, struct {
		Banner
		Version int64
		Shown   []schemas.Diagnostic
		Rest    int
	}{banner, version, lists.First(banner.Problems, mostShown), max(0, len(banner.Problems)-mostShown)})
	return out.Bytes(), err
}
