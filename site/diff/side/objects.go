package side

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"paperaudit/internal/lang/pattern"
)

// objects is a tree of a commit, read from git's store as it is there. Unlike
// a checkout or an archive, that involves no filter, hook or attribute.
type objects struct {
	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
	// ids has the object of each name that has been listed.
	ids map[string]string
	// largeFiles is where Git LFS keeps what it has fetched.
	largeFiles string
}

// maxTreeBytes holds a folder of a million files.
const maxTreeBytes = 64 << 20

func openObjects(ctx context.Context, home string) (*objects, error) {
	common, err := ask(ctx, home, "", "rev-parse", "--git-common-dir")
	if err != nil {
		return nil, err
	}
	o := &objects{process: git(ctx, home, "cat-file", "--batch"), largeFiles: filepath.Join(Path(common, home), "lfs", "objects")}
	if o.ask, err = o.process.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := o.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	o.answers = bufio.NewReader(answers)
	return o, o.process.Start()
}

// close kills git, which may be halfway through an object that nobody will read. How it ends says nothing new.
func (o *objects) close() {
	_ = o.process.Process.Kill()
	_ = o.process.Wait()
}

// enter makes a folder of the commit the root of the tree.
func (o *objects) enter(commit, folder string) (found bool, err error) {
	o.ids = map[string]string{".": commit + "^{tree}"}
	for step := range strings.SplitSeq(folder, "/") {
		if step == "." {
			break
		}
		entries, err := o.list(".")
		if !entries[step].IsDir() {
			return false, err
		}
		o.ids = map[string]string{".": o.ids[step]}
	}
	return true, nil
}

// next asks for an object. Its content must be read before the next is asked for.
func (o *objects) next(name string) (id string, content *io.LimitedReader, err error) {
	_, err = fmt.Fprintln(o.ask, o.ids[name])
	header := "\n"
	for header == "\n" && err == nil { // A line break follows each object.
		header, err = o.answers.ReadString('\n')
	}
	var kind string
	content = &io.LimitedReader{R: o.answers}
	if _, unparsed := fmt.Sscanf(header, "%s %s %d", &id, &kind, &content.N); err != nil || unparsed != nil {
		return "", nil, fmt.Errorf("git does not have the content of %s. In a partial clone, get it with `git fetch --refetch --no-filter`", name)
	}
	return id, content, nil
}

// entryTypes leaves out submodules, whose files are not in the commit.
var entryTypes = map[string]fs.FileMode{"40000": fs.ModeDir, "120000": fs.ModeSymlink, "100644": 0, "100664": 0, "100755": 0}

// list parses a tree object, whose entries are "MODE NAME\x00" and a hash in bytes.
func (o *objects) list(dir string) (map[string]fs.FileMode, error) {
	id, content, err := o.next(dir)
	if err != nil {
		return nil, err
	}
	var listing bytes.Buffer
	if _, err := io.Copy(limited{&listing, new(int64), maxTreeBytes}, content); err != nil {
		return nil, fmt.Errorf("the folder %s: %w", dir, err)
	}
	modes, hashLength := map[string]fs.FileMode{}, hex.DecodedLen(len(id))
	for rest := listing.Bytes(); len(rest) > 0; rest = rest[hashLength:] {
		var entry []byte
		if entry, rest, _ = bytes.Cut(rest, []byte{0}); len(rest) < hashLength {
			return nil, fmt.Errorf("git's listing of %s is damaged", dir)
		}
		kind, base, _ := strings.Cut(string(entry), " ")
		if mode, known := entryTypes[strings.TrimLeft(kind, "0")]; known && base != "." && filepath.IsLocal(base) && filepath.Base(base) == base {
			modes[base], o.ids[path.Join(dir, base)] = mode, hex.EncodeToString(rest[:hashLength])
		}
	}
	return modes, nil
}

// maxPointerBytes is the size that the specification of Git LFS allows a pointer.
const maxPointerBytes = 1024

var largeFilePointer = pattern.MustCompile(`^version https://git-lfs\.github\.com/spec/v1\noid sha256:(([0-9a-f]{2})([0-9a-f]{2})[0-9a-f]{60})\n`)

// read gives, for a pointer of Git LFS, the file that it stands for if that has been fetched.
func (o *objects) read(name string, to io.Writer) error {
	_, content, err := o.next(name)
	if err != nil {
		return err
	}
	head, _ := o.answers.Peek(int(min(content.N, maxPointerBytes))) // Copying reports what goes wrong.
	if pointer := largeFilePointer.FindStringSubmatch(string(head)); pointer != nil {
		if file, err := os.Open(filepath.Join(o.largeFiles, pointer[2], pointer[3], pointer[1])); err == nil {
			_, err = io.Copy(to, file)
			return errors.Join(err, file.Close(), drain(content, io.Discard))
		}
	}
	return drain(content, to)
}

func drain(content *io.LimitedReader, to io.Writer) error {
	_, err := io.CopyN(to, content, content.N)
	return err
}
