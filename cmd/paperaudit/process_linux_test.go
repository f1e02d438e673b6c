package main

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree is a folder's files, by name.
type tree map[string]string

// readTree leaves out the cache, but not a partial file in it.
func readTree(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.Contains("/"+name, "/.cache/") && !isPartial(name) {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func isPartial(name string) bool { return strings.Contains(name, ".paperaudit-partial") }

// plant writes the files into a new folder.
func (files tree) plant(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

// differences names the files that are not the same in both.
func (files tree) differences(other tree) []string {
	all := maps.Clone(files)
	maps.Copy(all, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		ours, inOurs := files[name]
		theirs, inTheirs := other[name]
		return ours == theirs && inOurs == inTheirs
	})
}

func (files tree) mustBeIn(t *testing.T, dir string) {
	t.Helper()
	if names := files.differences(readTree(t, dir)); len(names) > 0 {
		t.Fatalf("these differ from an undisturbed run: %v", names)
	}
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	copied := t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// subject is a real paperaudit, which waits for [subject.finish] before it begins.
type subject struct {
	*exec.Cmd
	gate io.WriteCloser
	log  io.Reader
	// alive is a pipe that the process and its workers inherit, so it ends when the last of them does.
	alive *os.File
}

// launch takes a command line that is, or ends by becoming, paperaudit.
func launch(t *testing.T, dir string, commandLine ...string) *subject {
	t.Helper()
	p := &subject{Cmd: exec.CommandContext(t.Context(), "sh", append([]string{"-c", `read -r _; exec "$@" 2>&1`, "sh"}, commandLine...)...)}
	alive, held, err := os.Pipe()
	must(t, err)
	p.Dir, p.Env, p.ExtraFiles, p.alive = dir, append(os.Environ(), "SOURCE_DATE_EPOCH=1772582400"), []*os.File{held}, alive
	p.gate, err = p.StdinPipe()
	must(t, err)
	p.log, err = p.StdoutPipe()
	must(t, err)
	must(t, p.Start())
	must(t, held.Close())
	return p
}

// killed is the status of a process that a signal ended.
const killed = -1

// finish hands each line of output to react, if that is set. A worker that is left behind hangs it.
func (p *subject) finish(t *testing.T, react func(line string)) (status int, output string) {
	t.Helper()
	_ = p.gate.Close() // It may be open already.
	var all strings.Builder
	for lines := bufio.NewScanner(p.log); lines.Scan(); {
		if fmt.Fprintln(&all, lines.Text()); react != nil {
			react(lines.Text())
		}
	}
	_ = p.Wait() // The status says it.
	_, err := io.Copy(io.Discard, p.alive)
	must(t, err)
	must(t, p.alive.Close())
	if strings.Contains(all.String(), "goroutine ") {
		t.Fatalf("it panicked:\n%s", &all)
	}
	return p.ProcessState.ExitCode(), all.String()
}

func (p *subject) runUntilStopped(t *testing.T) {
	t.Helper()
	must(t, p.gate.Close())
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(p.Process.Pid, &status, syscall.WUNTRACED, nil); err != nil || !status.Stopped() {
		t.Fatalf("it did not stop: %v, %v", status, err)
	}
}

// killWorkers returns how many children the process had.
func (p *subject) killWorkers() (workers int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.Process.Pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // The thread may have ended.
		for child := range strings.FieldsSeq(string(children)) {
			if pid, err := strconv.Atoi(child); err == nil && syscall.Kill(pid, syscall.SIGKILL) == nil {
				workers++
			}
		}
	}
	return workers
}

// signalAt has the kernel signal the process inside the very call that first causes an inotify event in dir.
func (p *subject) signalAt(t *testing.T, signal syscall.Signal, dir string, event uint32) {
	t.Helper()
	watcher, err := syscall.InotifyInit1(syscall.IN_CLOEXEC)
	must(t, err)
	t.Cleanup(func() { must(t, syscall.Close(watcher)) })
	_, err = syscall.InotifyAddWatch(watcher, dir, event|syscall.IN_ONESHOT)
	must(t, err)
	for _, setting := range [][2]int{{syscall.F_SETFL, syscall.O_ASYNC}, {syscall.F_SETOWN, p.Process.Pid}, {syscall.F_SETSIG, int(signal)}} {
		if _, _, errno := syscall.Syscall(syscall.SYS_FCNTL, uintptr(watcher), uintptr(setting[0]), uintptr(setting[1])); errno != 0 {
			t.Fatal(errno)
		}
	}
}

// expect runs a command line, and requires its exit status and some words in its output.
func expect(t *testing.T, dir string, want int, words string, commandLine ...string) (output string) {
	t.Helper()
	status, output := launch(t, dir, commandLine...).finish(t, nil)
	if status != want || !strings.Contains(output, words) {
		t.Fatalf("%v: exit status %d, want %d and %q in:\n%s", commandLine, status, want, words, output)
	}
	return output
}

func succeed(t *testing.T, dir string, args ...string) (output string) {
	t.Helper()
	return expect(t, dir, exitDone, "", append([]string{"paperaudit"}, args...)...)
}
