package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"paperaudit/pipeline/read/docx/docxtest"
)

// exhaustive asks for every moment and every damage, where a sample is the default.
var exhaustive = os.Getenv("PAPERAUDIT_FAULTS") == "all"

// sample takes every nth item.
func sample[T any](items []T, n int) (taken []T) {
	for i, item := range items {
		if exhaustive || i%n == 0 {
			taken = append(taken, item)
		}
	}
	return taken
}

func twoPapers(t *testing.T) tree {
	t.Helper()
	files := tree{}
	for _, name := range []string{"pdf/" + builtinPaper + ".pdf", "pdf/" + modelsPaper + ".pdf", modelsRecord} {
		data, err := os.ReadFile("../../testdata/demo/" + name)
		must(t, err)
		files[name] = string(data)
	}
	return files
}

func twoTexts(t *testing.T) tree {
	t.Helper()
	demo, err := textDemo()
	must(t, err)
	files := tree{}
	for _, name := range []string{builtinPaper + ".txt", modelsPaper + ".txt", modelsRecord} {
		files[name] = demo[name]
	}
	return files
}

// twoReports are of one trial, and between them take every stage: Word, supplements, raw data, a registration and a question.
func twoReports() tree {
	var word strings.Builder
	for _, text := range []string{
		"Zelovir for marsh fever: a randomised trial", "Methods", "We randomised 6 adults to zelovir or placebo. The trial was registered as NCT99999999.",
		"Results", "Relapse occurred in 1 of 3 with zelovir and 2 of 3 with placebo. Mean age was 35.0 (SD 3.7) years.",
	} {
		word.WriteString(docxtest.Paragraph(text))
	}
	return tree{
		"first.docx":                     string(docxtest.File(word.String(), nil)),
		"second.md":                      "# Sleep under zelovir: a randomised trial\n\n## Methods\n\nWe randomised 12 adults to zelovir or placebo (NCT99999999).\n",
		"supplements/first/ages.csv":     "id,age\n1,30\n2,32\n3,34\n4,36\n5,38\n6,40\n",
		"supplements/second/tests.csv":   "Outcome,t,df,p\nNaps,1.21,43,.031\n",
		"registrations/NCT99999999.json": `{"protocolSection": {"outcomesModule": {"primaryOutcomes": [{"measure": "Serum ferritin"}]}}}`,
		"paperaudit.toml":                "[[question]]\nname = 'Relapse'\nexposure = ['zelovir']\ncomparator = ['placebo']\noutcome = ['relapse']\n",
	}
}

// scene is a command, with the files that it finds and those that it leaves when nothing disturbs it.
type scene struct {
	args          []string
	before, after tree
	// done is the folder of the undisturbed run, cache and all.
	done, output string
}

func rehearse(t *testing.T, before tree, args ...string) scene {
	t.Helper()
	s := scene{args: append([]string{"paperaudit"}, args...), before: before, done: before.plant(t)}
	s.output = succeed(t, s.done, args...)
	s.after = readTree(t, s.done)
	return s
}

// recovers requires that a disturbed run left only whole files and lost none, and that the next run ends as an undisturbed one.
func (s scene) recovers(t *testing.T, dir string) {
	t.Helper()
	now := readTree(t, dir)
	for name, content := range now {
		isBookkeeping := strings.HasPrefix(path.Base(name), ".paperaudit-") ||
			strings.HasSuffix(name, ".json") && json.Valid([]byte(content)) && !strings.HasPrefix(name, "json/")
		if content != s.before[name] && content != s.after[name] && !isPartial(name) && !isBookkeeping {
			t.Errorf("%s is neither as it was nor as it will be", name)
		}
	}
	held, kept := slices.Collect(maps.Values(now)), slices.Collect(maps.Values(s.after))
	for name, content := range s.before {
		if slices.Contains(kept, content) && !slices.Contains(held, content) {
			t.Errorf("%s is lost", name)
		}
	}
	if status, output := launch(t, dir, s.args...).finish(t, nil); status != exitDone {
		t.Logf("the next run: %s", output) // It may find that all is done.
	}
	s.after.mustBeIn(t, dir)
}

// steps lists the starts of the progress lines, such as "render 1/2".
func (s scene) steps() (steps []string) {
	for line := range strings.Lines(s.output) {
		if words := strings.Fields(line); len(words) == 3 && strings.Contains(words[1], "/") {
			steps = append(steps, words[0]+" "+words[1])
		}
	}
	return steps
}

func TestABuildGoesOnAfterASignalInAnyStage(t *testing.T) {
	t.Parallel()
	s := rehearse(t, twoReports(), "build")
	for _, stage := range []string{"supplements", "fingerprint", "ask"} {
		if !strings.Contains(s.output, "\n"+stage) {
			t.Errorf("there is no stage %s in:\n%s", stage, s.output)
		}
	}
	for signal, steps := range map[syscall.Signal][]string{syscall.SIGKILL: sample(s.steps(), 3), syscall.SIGINT: sample(s.steps(), 6)} {
		for _, step := range steps {
			t.Run(fmt.Sprint(signal, " at ", step), func(t *testing.T) {
				t.Parallel()
				dir := s.before.plant(t)
				p := launch(t, dir, s.args...)
				status, output := p.finish(t, func(line string) {
					if strings.HasPrefix(line, step) {
						must(t, p.Process.Signal(signal))
					}
				})
				if signal == syscall.SIGINT && status != exitDone && (status != exitCouldNotRun || !strings.Contains(output, "interrupted")) {
					t.Errorf("exit status %d:\n%s", status, output)
				}
				if signal == syscall.SIGINT && slices.ContainsFunc(slices.Collect(maps.Keys(readTree(t, dir))), isPartial) {
					t.Error("Ctrl-C left a partial file")
				}
				s.recovers(t, dir)
			})
		}
	}
}

// moment is the first event of a kind in a directory.
type moment struct {
	dir, name string
	event     uint32
}

// moments are those at which each directory that changes gets its first partial file, gets its first whole one, and loses one.
func (s scene) moments() (moments []moment) {
	for _, name := range s.before.differences(s.after) {
		dir := path.Dir(name)
		found := []moment{{dir, "writing", syscall.IN_MODIFY}, {dir, "renaming", syscall.IN_MOVED_TO}}
		if _, stays := s.after[name]; !stays {
			found = []moment{{dir, "deleting", syscall.IN_DELETE}}
		}
		if !slices.Contains(moments, found[0]) && !strings.HasSuffix(name, ".lock") {
			moments = append(moments, found...)
		}
	}
	return moments
}

func (s scene) survivesKills(t *testing.T, moments []moment) {
	t.Helper()
	for _, at := range moments {
		t.Run(at.name+" in "+at.dir, func(t *testing.T) {
			t.Parallel()
			dir := s.before.plant(t)
			must(t, os.MkdirAll(filepath.Join(dir, at.dir), 0o777))
			p := launch(t, dir, s.args...)
			p.signalAt(t, syscall.SIGKILL, filepath.Join(dir, at.dir), at.event)
			if status, output := p.finish(t, nil); status != killed {
				t.Fatalf("the moment never came:\n%s", output)
			}
			s.recovers(t, dir)
		})
	}
}

func with(files, more tree) tree {
	files = maps.Clone(files)
	maps.Copy(files, more)
	return files
}

func TestNoCommandLosesWorkWhenKilledAsItWrites(t *testing.T) {
	t.Parallel()
	papers := twoPapers(t)
	build, built := rehearse(t, papers, "build"), rehearse(t, twoTexts(t), "build").after
	t.Run("build", func(t *testing.T) { build.survivesKills(t, sample(build.moments(), 11)) })

	edited := strings.Replace(built[modelsRecord], "Demo model", "Another model", 1)
	library := rehearse(t, tree{"refs.bib": "@article{brandt, title = {Walking}, doi = {10.5555/none}}"}, "library", "import", "refs.bib")
	for name, command := range map[string]struct {
		before tree
		line   string
		every  int
	}{
		"import":         {with(built, tree{"answer.json": edited}), "import " + modelsPaper + " answer.json --force", 3},
		"correct":        {built, "correct " + modelsPaper + " I1 --dismiss --by Fiction --reason Invented", 3},
		"analyse":        {built, "analyse --force " + modelsPaper, 3},
		"remove":         {built, "remove " + modelsPaper, 4},
		"library import": {library.before, "library import refs.bib", 1},
		"library intake": {with(library.after, tree{"inbox/a.pdf": papers["pdf/"+builtinPaper+".pdf"]}), "library intake --citekey brandt --move inbox/a.pdf", 1},
		"snapshot":       {built, "snapshot create kept/all.zip", 3},
	} {
		t.Run(name, func(t *testing.T) {
			s := rehearse(t, command.before, strings.Fields(command.line)...)
			s.survivesKills(t, sample(s.moments(), command.every))
		})
	}
	t.Run("restore", func(t *testing.T) {
		archive := rehearse(t, built, "snapshot", "create", "all.zip").after["all.zip"]
		s := rehearse(t, tree{"all.zip": archive}, "snapshot", "restore", "all.zip", "copy")
		s.survivesKills(t, []moment{{".", "unpacking", syscall.IN_CREATE}, {"copy", "unpacking", syscall.IN_CREATE}})
	})
}

func TestNoCopyOfOneFileOutlastsASignal(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		dir, temporary := tree{"secret.md": twoReports()["second.md"]}.plant(t), t.TempDir()
		hasCopy := func() bool { return strings.Contains(fmt.Sprint(readTree(t, temporary)), "zelovir") }
		commandLine := []string{"env", "TMPDIR=" + temporary, "paperaudit", "build", "secret.md"}
		p := launch(t, dir, commandLine...)
		p.signalAt(t, signal, dir, syscall.IN_CREATE)
		if status, _ := p.finish(t, nil); signal == syscall.SIGKILL {
			if status != killed || !hasCopy() {
				t.Fatal("the moment never came")
			}
			expect(t, dir, exitDone, "Open", commandLine...)
		}
		if hasCopy() {
			t.Errorf("a copy is left after the signal %q", signal)
		}
	}
}

func TestAKilledWorkerIsReplaced(t *testing.T) {
	t.Parallel()
	s := rehearse(t, twoPapers(t), "build", "--jobs", "1")
	for _, step := range []string{"extract 1/2", "excerpt 1/2", "render 1/2"} {
		dir, workers := s.before.plant(t), 0
		p := launch(t, dir, s.args...)
		status, output := p.finish(t, func(line string) {
			if strings.HasPrefix(line, step) {
				workers = p.killWorkers()
			}
		})
		if t.Logf("killed %d at %s", workers, step); status != exitDone {
			t.Fatalf("exit status %d:\n%s", status, output)
		}
		s.after.mustBeIn(t, dir)
	}
}

func TestWhatDeadWorkersCouldNotDoIsDoneNextTime(t *testing.T) {
	s := rehearse(t, twoPapers(t), "build")
	for _, earlier := range []string{"version", "extract", "analyse"} {
		t.Run("after "+earlier, func(t *testing.T) {
			dir := s.before.plant(t)
			succeed(t, dir, earlier)
			p := launch(t, dir, s.args...)
			var killer sync.WaitGroup
			workers := 0
			killer.Go(func() {
				for p.Process.Signal(syscall.Signal(0)) == nil {
					workers += p.killWorkers()
				}
			})
			p.finish(t, nil)
			if killer.Wait(); workers == 0 {
				t.Fatal("no worker was killed")
			}
			succeed(t, dir, "build")
			s.after.mustBeIn(t, dir)
		})
	}
}

// inMount runs a script where it may mount, unseen by other processes. It is nil where that is not allowed.
func inMount(t *testing.T, script string, args ...string) []string {
	t.Helper()
	for _, unshare := range [][]string{{"unshare", "-m"}, {"unshare", "-rm"}} {
		if exec.CommandContext(t.Context(), unshare[0], unshare[1], "mount", "-t", "tmpfs", "none", t.TempDir()).Run() == nil {
			return slices.Concat(unshare, []string{"sh", "-c", script, "sh"}, args)
		}
	}
	t.Log("mounting is not allowed here")
	return nil
}

func TestAFullDiskStopsTheRunAndLosesNothing(t *testing.T) {
	t.Parallel()
	build := rehearse(t, twoTexts(t), "build")
	for _, s := range []scene{build, rehearse(t, build.after, "analyse", "--force"), rehearse(t, build.after, "snapshot", "create", "all.zip")} {
		for _, kilobytes := range sample([]int{4, 0, 12, 8, 20, 16}, 4) {
			t.Run(fmt.Sprint(s.args[1], " with files of ", kilobytes, " KB"), func(t *testing.T) {
				dir := s.before.plant(t)
				expect(t, dir, exitCouldNotRun, "file too large", append([]string{"sh", "-c", `ulimit -f "$0"; exec "$@"`, strconv.Itoa(kilobytes)}, s.args...)...)
				s.recovers(t, dir)
			})
		}
	}
	for _, kilobytes := range sample([]int{0, 40, 120, 200, 280, 360, 440, 520, 600, 680, 760}, 3) {
		t.Run(fmt.Sprint("build with ", kilobytes, " KB free"), func(t *testing.T) {
			dir := build.before.plant(t)
			const script = `here=$PWD; mount -t tmpfs none "$1" && cp -a . "$1" && cd "$1" &&
				mount -o remount,size=$(($(du -sk . | cut -f1) + $2))k none "$1" || exit 9
				paperaudit build; status=$?; cp -a . "$here"; exit $status`
			if commandLine := inMount(t, script, t.TempDir(), strconv.Itoa(kilobytes)); commandLine != nil {
				expect(t, dir, exitCouldNotRun, "no space left", commandLine...)
				build.recovers(t, dir)
			}
		})
	}
}

func TestAReadOnlyWorkspaceIsValidatedAndLeftAlone(t *testing.T) {
	t.Parallel()
	s := rehearse(t, twoTexts(t), "build")
	misquoted := tree{modelsRecord: strings.Replace(s.before[modelsRecord], "We call this sequence", "We never call this sequence", 1)}
	ways := map[string][]string{
		"mount": inMount(t, `mount --bind . "$PWD" && mount -o remount,bind,ro "$PWD" && cd "$PWD" && exec "$@"`),
		"modes": {"sh", "-c", `chmod -R a-w . && "$@"; status=$?; chmod -R u+w .; exit $status`, "sh"},
	}
	if os.Getuid() == 0 {
		ways["modes"] = append(ways["modes"], "setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
	}
	for name, way := range ways {
		if way == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			for _, dir := range []string{with(s.before, misquoted).plant(t), copyOf(t, s.done)} {
				must(t, os.WriteFile(filepath.Join(dir, modelsRecord), []byte(misquoted[modelsRecord]), 0o666))
				before, readOnly := readTree(t, dir), slices.Concat(way, []string{"paperaudit"})
				expect(t, dir, exitCouldNotRun, "work on a copy", append(readOnly, "build")...)
				expect(t, dir, exitDone, modelsPaper, append(readOnly, "status")...)
				got := expect(t, dir, exitSomethingFailed, "quote_not_found", append(readOnly, "validate")...)
				before.mustBeIn(t, dir)
				_, got, _ = strings.Cut(got, "json/")
				expect(t, dir, exitSomethingFailed, got, "paperaudit", "validate")
			}
		})
	}
}

func TestASecondRunIsRefusedAndHarmsNothing(t *testing.T) {
	t.Parallel()
	s := rehearse(t, twoTexts(t), "build", "--jobs", "1")
	dir, other := s.before.plant(t), copyOf(t, s.done)
	// Stopped within the call that writes its first page, the first run is certain to hold both locks.
	must(t, os.MkdirAll(filepath.Join(dir, "public"), 0o777))
	p := launch(t, dir, s.args...)
	p.signalAt(t, syscall.SIGSTOP, filepath.Join(dir, "public"), syscall.IN_MODIFY)
	p.runUntilStopped(t)
	for _, args := range [][]string{{"build"}, {"remove", modelsPaper}, {"-C", other, "build", "--out", filepath.Join(dir, "public")}} {
		expect(t, dir, exitCouldNotRun, "another paperaudit is running", append([]string{"paperaudit"}, args...)...)
	}
	succeed(t, dir, "status")
	must(t, p.Process.Signal(syscall.SIGCONT))
	if status, output := p.finish(t, nil); status != exitDone {
		t.Fatalf("exit status %d:\n%s", status, output)
	}
	s.after.mustBeIn(t, dir)
}
