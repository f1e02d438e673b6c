package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// damages each spoil the file or folder at a path. The link leads to the records, which clearing a cache must not reach.
var damages = map[string]func(name, records string) error{
	"truncated": func(name, _ string) error {
		return rewrite(name, func(data []byte) []byte { return data[:len(data)*2/3] })
	},
	"garbled": func(name, _ string) error {
		return rewrite(name, func(data []byte) []byte {
			for i := len(data) / 2; i < len(data); i += 1 + len(data)/8 {
				data[i] ^= 1
			}
			return data
		})
	},
	"overwritten": func(name, _ string) error {
		return rewrite(name, func(data []byte) []byte { return slices.Repeat([]byte{0x7f}, len(data)) })
	},
	"a folder": func(name, _ string) error { return os.MkdirAll(cleared(name)+"/inside", 0o777) },
	"a pipe":   func(name, _ string) error { return syscall.Mkfifo(cleared(name), 0o666) },
	"a link": func(name, records string) error {
		target, _ := filepath.Rel(filepath.Dir(name), records)
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			target += "/" + path.Base(modelsRecord)
		}
		return os.Symlink(target, cleared(name))
	},
}

func cleared(name string) string {
	_ = os.RemoveAll(name) // Making the next thing fails then.
	return name
}

// rewrite turns a folder into a file.
func rewrite(name string, change func([]byte) []byte) error {
	data, _ := os.ReadFile(name)
	return os.WriteFile(cleared(name), change(data), 0o666)
}

// layers lists what lies under dir in groups that can be damaged together: the files, and the folders of each depth.
func layers(t *testing.T, dir string) (groups [][]string) {
	t.Helper()
	byDepth := map[int][]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		depth := 0
		if err == nil && entry.IsDir() {
			depth = 1 + strings.Count(name, "/")
		}
		if name != "." {
			byDepth[depth] = append(byDepth[depth], name)
		}
		return err
	}))
	for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
		groups = append(groups, byDepth[depth])
	}
	return groups
}

func TestADamagedCacheOnlyCostsTime(t *testing.T) {
	t.Parallel()
	s := rehearse(t, twoTexts(t), "build")
	groups := layers(t, filepath.Join(s.done, ".cache"))
	if exhaustive {
		groups = slices.AppendSeq(groups, slices.Chunk(slices.Concat(groups...), 1))
	}
	for how, damage := range damages {
		for _, names := range groups {
			t.Run(fmt.Sprint(names[0], " and ", len(names)-1, " more ", how), func(t *testing.T) {
				t.Parallel()
				dir := copyOf(t, s.done)
				must(t, os.Remove(filepath.Join(dir, "public/issues.html"))) // It is made from the cache's rows.
				for _, name := range names {
					must(t, damage(filepath.Join(dir, ".cache", name), filepath.Join(dir, "json")))
				}
				succeed(t, dir, "build")
				s.after.mustBeIn(t, dir)
				if output := succeed(t, dir, "build"); strings.Contains(output, "1/") {
					t.Errorf("the cache was not mended:\n%s", output)
				}
			})
		}
	}
}

func TestDamagedWebAssemblyIsCompiledAgain(t *testing.T) {
	t.Parallel()
	s := rehearse(t, twoPapers(t), "build")
	cache, err := os.UserCacheDir()
	must(t, err)
	// Each case compiles both modules, which takes seconds.
	for _, how := range sample([]string{"garbled", "truncated", "overwritten", "a folder", "a link"}, 5) {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			dir, own := s.before.plant(t), t.TempDir()
			must(t, os.CopyFS(filepath.Join(own, "paperaudit"), os.DirFS(filepath.Join(cache, "paperaudit"))))
			groups := layers(t, own)
			if how == "overwritten" {
				groups[0] = groups[len(groups)-1] // The folders that hold the files.
			}
			for _, name := range groups[0] {
				must(t, damages[how](filepath.Join(own, name), filepath.Join(dir, "json")))
			}
			expect(t, dir, exitDone, "", "env", "XDG_CACHE_HOME="+own, "paperaudit", "build", "--jobs", "1")
			s.after.mustBeIn(t, dir)
		})
	}
}
