package site_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"paperaudit/pipeline/pipelinetest"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds a wait for something that should take milliseconds, on a machine that may be busy.
const patience = time.Minute

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	pipelinetest.Need(t, err == nil, "install Chromium (Debian's package is chromium)")
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to run as root.
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	must(t, chromedp.Do(browser))
	return browser
}

// tab is a reader of the site at root. Its test fails on any error in the console, and any request outside the site.
type tab struct {
	t    *testing.T
	ctx  context.Context
	root string

	mutex            sync.Mutex
	requests, faults []string
}

func openTab(browser context.Context, t *testing.T, root string) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	b := &tab{t: t, ctx: ctx, root: root}
	must(t, chromedp.Listen(ctx, b.note))
	t.Cleanup(func() {
		closeTab()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, fault := range b.faults {
			t.Error(fault)
		}
	})
	b.do(chromedp.EmulateViewport(1280, 900))
	return b
}

func (b *tab) note(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		name, within := strings.CutPrefix(event.Request.URL, b.root)
		if b.requests = append(b.requests, name); !within && !strings.HasPrefix(name, "data:") {
			b.faults = append(b.faults, "a request left the site: "+name)
		}
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, fmt.Sprintf("a script failed: %+v", event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, fmt.Sprint("a script called console.", event.Type))
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			b.faults = append(b.faults, fmt.Sprintf("the console says of %s: %s", event.Entry.URL, event.Entry.Text))
		}
	}
}

// requested counts the requests so far for names that start with prefix.
func (b *tab) requested(prefix string) (n int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, name := range b.requests {
		if strings.HasPrefix(name, prefix) {
			n++
		}
	}
	return n
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) open(name string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.root + name))
}

// back presses the browser's button: a script that leaves its page may never answer. It does not wait, since a page that was kept fires no load event.
func (b *tab) back() {
	b.t.Helper()
	history, err := chromedp.Run(b.ctx, chromedp.NavigationEntries())
	must(b.t, err)
	_, err = chromedp.Call(b.ctx, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID})
	must(b.t, err)
}

// click uses the mouse, so it misses whatever a reader could not reach.
func (b *tab) click(selector string) {
	b.t.Helper()
	x, y := b.point(selector)
	b.do(chromedp.MouseClickXY(x, y))
}

// point scrolls to an element and returns a place on it.
func (b *tab) point(selector string) (x, y float64) {
	b.t.Helper()
	b.expect(fmt.Sprintf(`document.readyState == "complete" && $(%q) != null`, selector), "true")
	at := evaluate[[2]float64](b, fmt.Sprintf(`$(%q).scrollIntoView({block: "center", inline: "center"});
		const box = $(%[1]q).getClientRects()[0]; [box.x + box.width / 2, box.y + box.height / 2]`, selector))
	return at[0], at[1]
}

// script gives code the helpers $, and shown: the text of each visible match.
func script(code string) string {
	return `{const $ = (s) => document.querySelector(s);
		const shown = (s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility()).map((e) => e.textContent.trim());` + code + "}"
}

func evaluate[T any](b *tab, code string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script(code), chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

// expect waits until the JSON of an expression holds want. It outlasts a navigation.
func (b *tab) expect(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script("JSON.stringify("+expression+")")))
		if err == nil && strings.Contains(got, want) {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %.500s (%v), want it to hold %s", expression, got, err, want)
		}
	}
}

// choose picks from a menu, whose pop-up a headless browser does not draw.
func (b *tab) choose(name, value string) {
	b.t.Helper()
	literal, err := json.Marshal(value)
	must(b.t, err)
	evaluate[bool](b, fmt.Sprintf(`const menu = $("select[name=%s]"); menu.value = %s; menu.dispatchEvent(new Event("input"))`, name, literal))
}

func (b *tab) enter(text string) {
	b.t.Helper()
	b.click("input[type=search]")
	evaluate[bool](b, `$("input[type=search]").select(); true`)
	b.do(chromedp.KeyEvent(text))
}
