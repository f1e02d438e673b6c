package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/driver"
	"paperaudit/schemas"
)

// terminal is where commands print: results to out, progress and diagnostics to log.
// It uses no colour, and so honours NO_COLOR.
type terminal struct {
	out, log    io.Writer
	interactive bool
	// mutex guards the bar and each line, since the queue speaks while a stage shows its progress.
	mutex sync.Mutex
	bar   *progressbar.ProgressBar
	// loggedStage and loggedAt are those of the last line of progress.
	loggedStage string
	loggedAt    time.Time
	// mask, if set, blacks out the IP policy's terms in the log, which a CI service may publish.
	mask func(string) string
	// termsUnknown is set while the policy cannot be read. Progress then names no paper.
	termsUnknown bool
}

func newTerminal(out, log *os.File) *terminal {
	return &terminal{out: out, log: log, interactive: term.IsTerminal(int(log.Fd())) && os.Getenv("TERM") != "dumb"}
}

// printf prints one line of results.
func (t *terminal) printf(format string, args ...any) { t.linef(t.out, format, args...) }

// notef prints one line of progress or diagnostics.
func (t *terminal) notef(format string, args ...any) { t.linef(t.log, format, args...) }

func (t *terminal) noteAll(notes []string) {
	for _, note := range notes {
		t.notef("%s", note)
	}
}

func (t *terminal) linef(to io.Writer, format string, args ...any) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.dropBar()
	line := fmt.Sprintf(format, args...)
	if t.mask != nil && to == t.log {
		line = t.mask(line)
	}
	fmt.Fprintln(to, inert(withoutPassword(line)))
}

// maskBy takes a mask, or the error that says why there is none. Whatever would publish reports that error itself.
func (t *terminal) maskBy(mask func(string) string, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.termsUnknown = err != nil; err == nil {
		t.mask = mask
	}
}

// withoutPassword is for a database's address that was typed in the wrong place, where an error would repeat it.
func withoutPassword(line string) string {
	if !strings.Contains(line, "postgres") || !strings.Contains(line, ":/") {
		return line
	}
	return regexp.MustCompile(`postgres(?:ql)?:/+(?:[^:/@ ]*:.*@|.*password=)\S*`).ReplaceAllStringFunc(line, func(address string) string {
		if strings.Contains(address, ":PASSWORD@") {
			return address
		}
		return "postgres://…"
	})
}

// inert spells out the characters with which a paper or a file name could move the cursor, or forge a line.
func inert(text string) string {
	return escapeRunes(text, func(r rune) bool { return r < ' ' || isHiddenControl(r) })
}

// isHiddenControl matches the control characters that JSON leaves unescaped.
func isHiddenControl(r rune) bool {
	return r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

func escapeRunes(text string, unsafe func(rune) bool) string {
	if !strings.ContainsFunc(text, unsafe) && utf8.ValidString(text) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if unsafe(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func printJSON[T any](t *terminal, list []T) error { return printValue(t, &list) }

func printValue[T any](t *terminal, value *T) error {
	data, err := schemas.Encode(value)
	if err == nil {
		_, err = io.WriteString(t.out, escapeRunes(string(data), isHiddenControl))
	}
	return err
}

// progress draws a bar on a terminal. Elsewhere it prints a line now and then.
func (t *terminal) progress(step driver.Step) {
	if !t.interactive {
		if t.termsUnknown {
			step.ID = "…"
		}
		if t.isNews(step) {
			t.notef("%s %d/%d %s", step.Stage, step.Done, step.Total, step.ID)
		}
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.bar == nil {
		t.bar = progressbar.NewOptions(step.Total, progressbar.OptionSetWriter(t.log), progressbar.OptionShowCount(),
			progressbar.OptionSetDescription(fmt.Sprintf("%-8s", step.Stage)), progressbar.OptionSetWidth(30))
	}
	_ = t.bar.Set(step.Done) // Progress that cannot be shown is no reason to stop.
	if step.Done == step.Total {
		t.dropBar()
	}
}

// progressInterval keeps the progress of a large build from burying its diagnostics in a log.
const progressInterval = 5 * time.Second

// isNews picks, of the papers that needed work, a stage's first and last, and one in each interval.
func (t *terminal) isNews(step driver.Step) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if step.Cached || step.Stage == t.loggedStage && step.Done < step.Total && time.Since(t.loggedAt) < progressInterval {
		return false
	}
	t.loggedStage, t.loggedAt = step.Stage, time.Now()
	return true
}

func (t *terminal) clearBar() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.dropBar()
}

func (t *terminal) dropBar() {
	if t.bar != nil {
		_ = t.bar.Clear()
		t.bar = nil
	}
}

// diagnose prints diagnostics in the form that editors link to their place.
func (t *terminal) diagnose(to io.Writer, workspace *pipeline.Workspace, diagnostics []schemas.Diagnostic) {
	for _, d := range diagnostics {
		d.File = workspace.Folder().Path(d.File)
		t.diagnoseFiles(to, []schemas.Diagnostic{d})
	}
}

// diagnoseFiles is [terminal.diagnose] for files that are named as the user would type them.
func (t *terminal) diagnoseFiles(to io.Writer, diagnostics []schemas.Diagnostic) {
	for _, d := range diagnostics {
		place := d.File
		if d.Line > 0 {
			place += fmt.Sprintf(":%d:%d", d.Line, d.Column)
		}
		t.linef(to, "%s: %s: %s [%s]", place, d.Severity, d.Message, strings.TrimSpace(d.Rule+" "+d.Pointer))
		t.linef(to, "    %s", d.Remedy)
	}
}

// tally counts the errors and warnings in words.
func tally(diagnostics []schemas.Diagnostic) string {
	return wording.Count(schemas.CountLevel(diagnostics, schemas.LevelError), "error") + ", " +
		wording.Count(schemas.CountLevel(diagnostics, schemas.LevelWarning), "warning")
}
