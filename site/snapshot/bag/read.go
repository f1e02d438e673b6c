package bag

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// Limits bound what an archive may unpack to. Sizes are in bytes.
type Limits struct {
	Total, File int64
	Files       int
}

// maxNameLength, in bytes, is more than any system allows a path. It bounds the work that one name can cause.
const maxNameLength = 4096

// Fault is one thing that is wrong with a bag.
type Fault struct {
	// Kind is one of the four below.
	Kind string
	// File is the name within the bag; empty for the archive as a whole.
	File string
	// Detail may be empty.
	Detail string
}

// The kinds of fault. What is refused is not safe to unpack.
const (
	Changed = "changed"
	Missing = "missing"
	Extra   = "extra"
	Refused = "refused"
)

func (f Fault) String() string {
	text := f.Kind + ": " + cmp.Or(f.File, "the archive")
	if f.Detail != "" {
		text += ": " + f.Detail
	}
	return text
}

// Bag is an archive whose names and sizes are acceptable.
type Bag struct {
	archive io.ReaderAt
	size    int64
	comment string
	files   map[string]*zip.File
}

// Open reads an archive's list of files, and unpacks nothing. There is no bag if there are faults.
func Open(archive io.ReaderAt, size int64, limits Limits) (*Bag, []Fault) {
	reader, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, []Fault{{Changed, "", "it is no zip file, or is damaged or cut short"}}
	}
	if len(reader.File) > limits.Files {
		return nil, []Fault{{Refused, "", fmt.Sprintf("it has more than the limit of %d files", limits.Files)}}
	}
	b := &Bag{archive: archive, size: size, comment: reader.Comment, files: map[string]*zip.File{}}
	var faults []Fault
	var total int64
	seen, root := names{}, rootOf(reader.File)
	for _, file := range reader.File {
		if why := whyRefused(file, seen, limits); why != "" {
			faults = append(faults, Fault{Refused, file.Name, why})
		} else if !file.Mode().IsDir() {
			seen.add(file.Name)
			// The zip reader fails a file that grows past the size that it states.
			b.files[strings.TrimPrefix(file.Name, root)], total = file, total+int64(file.UncompressedSize64)
		}
	}
	if total > limits.Total {
		faults = append(faults, Fault{Refused, "", fmt.Sprintf("it unpacks to %d MB, past the limit of %d MB; --max-size raises that", (total-1)>>20+1, limits.Total>>20)})
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return b, nil
}

// rootOf is the folder that holds the whole bag, with its slash, as zip tools often add one. It is "" if there is none.
func rootOf(files []*zip.File) string {
	i := slices.IndexFunc(files, func(f *zip.File) bool { return path.Base(f.Name) == declarationFile && strings.Count(f.Name, "/") == 1 })
	if i < 0 {
		return ""
	}
	root := strings.TrimSuffix(files[i].Name, declarationFile)
	if slices.ContainsFunc(files, func(f *zip.File) bool { return !strings.HasPrefix(f.Name, root) }) {
		return ""
	}
	return root
}

func whyRefused(file *zip.File, seen names, limits Limits) string {
	switch mode := file.Mode(); {
	case len(file.Name) > maxNameLength:
		return "its name is too long"
	case !staysInside(strings.TrimSuffix(file.Name, "/")):
		return "its path could escape the folder"
	case mode&fs.ModeSymlink != 0:
		return "it is a link"
	case mode.IsDir():
		return ""
	case !mode.IsRegular():
		return "it is not a regular file"
	case file.UncompressedSize64 > uint64(limits.File):
		return fmt.Sprintf("it unpacks past the limit of %d MB for one file", limits.File>>20)
	}
	if other := seen.clash(file.Name); other == file.Name {
		return "it is there twice"
	} else if other != "" {
		return "some file systems would take it for " + other
	}
	return ""
}

// Payload lists the files under the payload folder, relative to it.
func (b *Bag) Payload() (files []string) {
	for _, name := range slices.Sorted(maps.Keys(b.files)) {
		if inner, isPayload := strings.CutPrefix(name, payload); isPayload {
			files = append(files, inner)
		}
	}
	return files
}

// Copy writes out a payload file.
func (b *Bag) Copy(to io.Writer, name string) error { return b.copy(to, payload+name) }

func (b *Bag) copy(to io.Writer, name string) error {
	if b.files[name] == nil {
		return fs.ErrNotExist
	}
	from, err := b.files[name].Open()
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, from.Close())
}
