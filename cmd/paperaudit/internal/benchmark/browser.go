package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// painted gives the milliseconds from the start of navigation until a list is filled and drawn.
const painted = `new Promise((resolve) => {
  const look = () => document.querySelector("output")?.value ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))) : setTimeout(look, 5);
  look();
})`

// browse times a site's pages from disk, each in a new tab. It does nothing without Chromium.
func (b *benchmark) browse(site string, size int) error {
	program, missing := exec.LookPath("chromium")
	if missing != nil {
		return nil
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to run as root.
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	browser, quit := chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(browser); err != nil {
		return err
	}
	for _, page := range []struct{ work, address string }{
		{"The corpus page", "index.html"},
		{"The papers, sorted", "index.html?sort=core&page=2"},
		{"The issues, filtered and sorted", "issues.html?severity=Major&sort=paper&text=" + wordOfRank(0)},
		{"A search for the two commonest words", "search.html?q=" + wordOfRank(0) + "+" + wordOfRank(1)},
		{"A search for a rare word", "search.html?q=" + wordOfRank(5000)},
	} {
		costs, err := b.alternate(func() (cost, error) { return load(browser, "file://"+site+"/"+page.address) })
		if err != nil {
			return err
		}
		fmt.Printf("| %s, at %d records in Chromium | %s | | | |\n", page.work, size, costs[0])
	}
	return nil
}

func load(browser context.Context, address string) (cost, error) {
	tab, closeTab := chromedp.NewContext(browser)
	defer closeTab()
	if err := chromedp.Do(tab, chromedp.Navigate(address)); err != nil {
		return cost{}, err
	}
	milliseconds, err := chromedp.Run(tab, chromedp.Evaluate[float64](painted, chromedp.EvalAwaitPromise))
	return cost{wall: time.Duration(milliseconds * float64(time.Millisecond))}, err
}
