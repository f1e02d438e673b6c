package site_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/pipelinetest"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	cohortPage = "papers/" + cohort + "/index.html"
	// paperIDs is the matrix's rows, in order.
	paperIDs = `[...document.querySelectorAll("#matrix tbody tr")].map((row) => row.dataset.id)`
)

func TestInABrowser(t *testing.T) {
	browser, folder := startBrowser(t), strainedDemo(t)
	server := httptest.NewServer(http.StripPrefix("/some/sub-path", http.FileServerFS(os.DirFS(folder))))
	t.Cleanup(server.Close)
	onDisk := addressOf(folder)
	pages := everyKindOfPage(t, folder)

	subPath := server.URL + "/some/sub-path/"
	// Where a site is served from matters only to the journeys that load further files or follow links.
	for _, journey := range []struct {
		name, root string
		take       func(*tab)
	}{
		{"sort and filter papers", onDisk, sortAndFilterPapers}, {"filter lists", subPath, filterLists},
		{"folds", onDisk, openFolds}, {"zoom", onDisk, zoomTheMap}, {"preview", onDisk, previewItems},
		{"search", onDisk, searchTheSite}, {"search under a sub-path", subPath, searchTheSite},
		{"claim to quote and back", onDisk, followAClaim}, {"claim to quote and back under a sub-path", subPath, followAClaim},
	} {
		t.Run(journey.name, func(t *testing.T) { journey.take(openTab(browser, t, journey.root)) })
	}
	t.Run("all content fits a phone and is there without scripts", func(t *testing.T) { readOnAPhone(browser, t, onDisk, pages) })
	t.Run("axe finds no violation", func(t *testing.T) { runAxe(browser, t, onDisk, pages) })
	t.Run("no link is dead", func(t *testing.T) { crawl(t, os.DirFS(folder)) })
	t.Run("the HTML is valid", func(t *testing.T) { validateHTML(t, folder) })
}

func addressOf(folder string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/"}).String()
}

func sortAndFilterPapers(b *tab) {
	const figures = `shown("#matrix tbody td:nth-child(3)").map(parseFloat)`
	b.open("index.html")
	for _, sign := range []int{1, -1} {
		b.click(`th[data-sort="core"] button`)
		// What was not judged comes last either way, and is NaN.
		b.expect(fmt.Sprintf(`[%s].map((f) => isNaN(f.at(-1)) && f[0] != f.at(-2) && f.slice(1, -1).every((n, i) => %d * (n - f[i]) >= 0))`, figures, sign), "true")
	}
	b.choose("analyst", "Rule-based")
	b.enter("proofread")
	b.expect(paperIDs, `["eklund-2022-experiment"]`)
	b.expect("location.search", "?sort=-core&analyst=Rule-based&text=proofread")
	b.do(chromedp.Reload())
	b.expect(`[`+paperIDs+`, $("[aria-sort]").dataset.sort, $("output").value]`, `[["eklund-2022-experiment"],"core","Showing 1 of 8"]`)
	b.open("index.html?text=muller")
	b.expect(paperIDs, `["crowded"]`)
	for _, query := range []string{"batch=B1", "batch=B2", "collection=Prose", "collection=" + url.QueryEscape("Prose/Essays | notes")} {
		b.open("index.html?" + query)
		b.expect(paperIDs, `["`+essay+`"]`)
	}
}

func filterLists(b *tab) {
	b.open("issues.html")
	b.choose("severity", "Minor")
	b.expect(`[...new Set(shown(".results li > .badge"))]`, `["Minor"]`)
	b.open("issues.html?severity=Unheard")
	b.expect(`shown(".results li").length`, "0")
	b.open("library.html")
	b.choose("status", "No PDF")
	b.expect(`shown(".results code")`, `["wanted"]`)
	b.open("evidence/index.html")
	b.enter("eklund")
	b.expect(`[...new Set(shown(".questions tbody td a[title]:not(.ref)").map((name) => name.includes("Eklund")))]`, "[true]")
}

func searchTheSite(b *tab) {
	b.open("search.html")
	if n := b.requested("assets/search/"); n > 0 {
		b.t.Errorf("%d parts of the index were loaded before any search", n)
	}
	for query, want := range map[string]string{
		"muller λόγος 眠":  `["1 result","Crowded ΛΌΓΟΣ 睡眠"]`,
		"term99x69":       `["1 result","Crowd term99x0 `,
		"onerror hostile": `"1 result","=</script><img src=x`,
		"constructor":     `["No results"]`,
		// The words that start so fill several shards.
		"term": `"142 results"`,
	} {
		b.open("search.html?q=" + url.QueryEscape(query))
		b.expect(`[$("output").value, ...shown("#results .title")]`, want)
	}
	b.open("search.html?q=term")
	b.click("#more:not([hidden])")
	b.expect(`shown("#results li").length`, "60")
	b.choose("kind", "issues")
	b.enter("dunmore causal conclusion")
	b.expect(`[$("output").value, ...shown("#results .title")]`, `["1 result","A causal conclusion`)
	b.click("#results a")
	b.expect(`[location.pathname.includes("dunmore"), $(":target").id]`, `[true,"I1"]`)
}

func zoomTheMap(b *tab) {
	const width = `$(".canvas svg").getBoundingClientRect().width`
	b.open("papers/" + crowded + "/index.html")
	b.expect(`shown(".canvas .node").length`, "4")
	b.click(`a[href="map.html"]`)
	b.expect(`shown(".canvas .node").length`, "152")
	b.expect(`parseInt($(".zoom output").value) >= 80`, "true")
	before := evaluate[float64](b, width)
	b.click(`button[aria-label="Zoom in"]`)
	b.expect(fmt.Sprintf("%s > 1.2 * %f", width, before), "true")
	b.click(".zoom button:last-child")
	b.expect(`$(".canvas").scrollWidth <= $(".canvas").clientWidth`, "true")
	b.click(`.node[href$="#C150"]`)
	b.expect(`$(":target").id`, "C150")
}

func followAClaim(b *tab) {
	b.open(cohortPage + "#claims")
	quoted := evaluate[string](b, `$("#C2 blockquote").textContent.slice(0, 30)`)
	const inView = `$(":target").getBoundingClientRect().top >= 0 && $(":target").getBoundingClientRect().top < innerHeight`
	b.click("#C2 figcaption a")
	b.expect(`[$("mark :target").closest("p").textContent.includes(`+fmt.Sprintf("%q", quoted)+`), `+inView+`]`, "[true,true]")
	b.click(`a[href="index.html#C2"]`)
	b.expect(`[$("article:target").id, `+inView+`]`, `["C2",true]`)

	b.open("method.html")
	b.open(cohortPage + "#V3")
	b.expect(`shown("tr:target th")`, `["V3"]`)
	b.expect(`$(".spot img").naturalWidth > 0`, "true")
}

func previewItems(b *tab) {
	b.open(cohortPage)
	b.click(".part:has(#claims) > summary")
	x, y := b.point(`#verdict a[href="#I1"]`)
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	b.expect(`shown("#preview")`, "A causal conclusion")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.expect(`shown("#preview")`, "[]")
	evaluate[bool](b, `$('#C2 a[href="#E1"]').focus(); true`)
	b.expect(`[shown("#preview .anchor"), document.activeElement.getAttribute("aria-describedby")]`, `[["E1"],"preview"]`)
}

func openFolds(b *tab) {
	const opened = `[...document.querySelectorAll(".part > section")].filter((part) => part.checkVisibility()).map((part) => part.id)`
	const targetInView = `[$(":target").id, $(":target").checkVisibility() && Math.abs($(":target").getBoundingClientRect().top - innerHeight / 2) <= innerHeight / 2]`
	for _, disabled := range []bool{false, true} {
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: disabled})
		must(b.t, err)
		b.open("method.html")
		b.open(cohortPage + "#E2")
		b.expect(targetInView, `["E2",true]`)
		b.expect(opened, `["evidence"]`)
		for _, id := range []string{"methodology", "score-transparency", "V1", "checks-not_checkable"} {
			b.click(`a[href="#` + id + `"]`)
			b.expect(targetInView, `["`+id+`",true]`)
		}
	}
	b.open(cohortPage)
	b.expect(opened, "[]")
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(b.t, err)
	b.expect(`[`+opened+`.length == shown(".part").length, shown("#V1").length]`, "[true,1]")
}

const unfoldAll = `document.querySelectorAll("details").forEach((details) => (details.open = true));`

// visit opens a page and waits for whatever its scripts have yet to add.
func (b *tab) visit(page string) {
	b.t.Helper()
	if b.open(page); strings.HasPrefix(page, "search.html") {
		b.expect(`$("output").value`, "results")
	}
	b.expect(`$("[aria-busy]")`, "null")
}

func readOnAPhone(browser context.Context, t *testing.T, root string, pages []string) {
	// What scripts add is controls, and previews of what is there anyway.
	const content = unfoldAll + `document.querySelectorAll(".filters, .questions thead, .zoom, .copyable button").forEach((control) => control.remove());
		$("main").innerText.replace(/\s/g, "")`
	b, with := openTab(browser, t, root), map[string]string{}
	b.do(chromedp.EmulateViewport(375, 700))
	for _, page := range append(slices.Clone(pages), "search.html?q=onerror", "papers/"+hostile+"/index.html") {
		b.visit(page)
		if excess := evaluate[int](b, unfoldAll+"document.documentElement.scrollWidth - document.documentElement.clientWidth"); excess > 0 {
			t.Errorf("%s is %d px too wide", page, excess)
		}
		with[page] = evaluate[string](b, content)
	}
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	for _, page := range pages {
		b.open(page)
		without := evaluate[string](b, content)
		if strings.HasPrefix(page, "search.html") {
			if !strings.Contains(without, "needsJavaScript") {
				t.Errorf("without scripts, the search page says %.200q", without)
			}
		} else if with[page] != without || without == "" {
			t.Errorf("%s has %d bytes of text with scripts, and %d without", page, len(with[page]), len(without))
		}
	}
}

func runAxe(browser context.Context, t *testing.T, root string, pages []string) {
	axe, err := os.ReadFile(os.Getenv("PAPERAUDIT_AXE"))
	pipelinetest.Need(t, err == nil, "install axe-core from npm, and set PAPERAUDIT_AXE to its axe.min.js")
	b := openTab(browser, t, root)
	// Stylesheets are not preloaded, since axe would fetch them, and the pages' policy forbids that.
	const findViolations = `axe.run({preload: false, resultTypes: ["violations"], %s}).then((result) =>
		result.violations.map((v) => v.id + ": " + v.nodes.slice(0, 3).map((n) => n.target + " " + n.failureSummary).join("; ")))`
	for _, page := range pages {
		b.visit(page)
		evaluate[bool](b, unfoldAll+string(axe)+"\n;true")
		// A scheme changes nothing but colours, so the second needs only the rules about them.
		for _, pass := range []struct{ scheme, rules string }{{"light", ""}, {"dark", `runOnly: ["cat.color"], rules: {"color-contrast-enhanced": {enabled: false}}`}} {
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: pass.scheme}},
			})
			must(t, err)
			for _, violation := range evaluate[[]string](b, fmt.Sprintf(findViolations, pass.rules)) {
				t.Errorf("%s, %s: %.900s", page, pass.scheme, violation)
			}
		}
	}
}

func validateHTML(t *testing.T, folder string) {
	jar := os.Getenv("PAPERAUDIT_VNU")
	java, err := exec.LookPath("java")
	pipelinetest.Need(t, err == nil && jar != "", "install Java, and vnu-jar from npm, and set PAPERAUDIT_VNU to its vnu.jar")
	// So short a run does not repay the optimising compiler, and without that the checker needs a deeper stack.
	check := exec.CommandContext(t.Context(), java, "-XX:TieredStopAtLevel=1", "-Xss4m", "-jar", jar, "--errors-only", "--skip-non-html", folder)
	if report, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%.4000s", err, report)
	}
}
