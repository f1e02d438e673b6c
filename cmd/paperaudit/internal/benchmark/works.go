package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// hugoSite makes a page of each record, with the same Markdown and minification but no validation and no map.
//
//go:embed all:hugo
var hugoSite embed.FS

func (b *benchmark) checkSentence() error {
	check := func() (cost, error) { return measure(b.dir, "t(52) = 1.21, p = .031", b.Program, "check", "-") }
	if _, err := check(); err != nil { // The first start compiles WebAssembly.
		return err
	}
	costs, err := b.alternate(check)
	if err == nil {
		fmt.Printf("| `check` on one sentence | %s | | | |\n", costs[0])
	}
	return err
}

// from runs a command after deleting what earlier runs left in dir.
func from(dir string, leftovers []string, program string, args ...string) func() (cost, error) {
	return func() (cost, error) {
		for _, name := range leftovers {
			if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
				return cost{}, err
			}
		}
		return measure(dir, "", program, args...)
	}
}

// derived is all that a build adds to a folder of PDFs.
var derived = []string{".cache", "data", "json", "public", "text"}

func (b *benchmark) buildPDFs() error {
	dir := filepath.Join(b.dir, "pdfs")
	names, err := fs.Glob(os.DirFS(b.PDFs), "*.pdf")
	err = errors.Join(err, os.MkdirAll(filepath.Join(dir, "pdf"), 0o777))
	for _, name := range names {
		data, readErr := os.ReadFile(filepath.Join(b.PDFs, name))
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, "pdf", name), data, 0o666))
	}
	cold := from(dir, derived, b.Program, "build")
	if err == nil {
		_, err = cold() // The first start compiles WebAssembly.
	}
	if err != nil {
		return err
	}
	costs, err := b.alternate(cold, from(dir, nil, b.Program, "build"), func() (total cost, err error) {
		for _, name := range names {
			spent, err := measure(dir, "", "pdftotext", filepath.Join("pdf", name), filepath.Join(b.dir, "pdftotext.txt"))
			if total.wall += spent.wall; err != nil {
				return total, err
			}
		}
		return total, nil
	})
	if err != nil {
		return err
	}
	printRow(fmt.Sprintf("Cold `build` of %d PDFs", len(names)), costs[0], "`pdftotext`, one file after another", costs[2])
	printRow("`build` with nothing changed", costs[1], "Our cold build", costs[0])
	fmt.Printf("| Peak memory of the cold build, workers included | %d MB | | | |\n", costs[0].peak>>20)
	return b.firstRun(filepath.Join(dir, "pdf", names[len(names)/2]))
}

// firstRun builds one PDF with the user's cache empty, and then again with the WebAssembly compiled.
func (b *benchmark) firstRun(pdf string) error {
	dir := filepath.Join(b.dir, "first")
	if err := errors.Join(os.MkdirAll(filepath.Join(dir, "pdf"), 0o777), os.Link(pdf, filepath.Join(dir, "pdf", filepath.Base(pdf)))); err != nil {
		return err
	}
	args := []string{"XDG_CACHE_HOME=" + filepath.Join(dir, ".user"), b.Program, "build"}
	costs, err := b.alternate(from(dir, append(derived, ".user"), "env", args...), from(dir, derived, "env", args...))
	if err == nil {
		printRow("The first `build` of one PDF, with nothing compiled", costs[0], "A second, from nothing but that", costs[1])
	}
	return err
}

func (b *benchmark) renderCorpora() error {
	var first cost
	for i, size := range b.Records {
		cold, err := b.renderCorpus(size)
		if err != nil {
			return err
		}
		if i == 0 {
			first = cold
		} else {
			printRow(fmt.Sprintf("From %d to %d records", b.Records[0], size), cold, fmt.Sprint("Ourselves at ", b.Records[0]), first)
		}
	}
	return nil
}

// renderCorpus returns the cost of our cold render. Both programs read the same folder of records.
func (b *benchmark) renderCorpus(size int) (cost, error) {
	dir := filepath.Join(b.dir, "records-"+strconv.Itoa(size))
	if err := errors.Join(os.CopyFS(dir, hugoSite), os.Mkdir(filepath.Join(dir, "json"), 0o777)); err != nil {
		return cost{}, err
	}
	for number := range size {
		if err := writeRecord(dir, number, 0); err != nil {
			return cost{}, err
		}
	}
	hugoDir, hugoArgs, edition := filepath.Join(dir, "hugo"), []string{"--minify", "--quiet"}, 0
	costs, err := b.alternate(
		from(dir, []string{".cache", "data", "public"}, b.Program, "render"), from(hugoDir, []string{"public"}, "hugo", hugoArgs...),
		from(dir, nil, b.Program, "build"), from(dir, nil, b.Program, "build"), // The first has the stages that render leaves out to run.
		func() (cost, error) {
			// A re-analysis changes everything in a record, even how many claims and issues it has.
			if edition++; writeRecord(dir, size/2, edition) != nil {
				return cost{}, errors.New("cannot change a record")
			}
			return measure(dir, "", b.Program, "build")
		},
		from(hugoDir, nil, "hugo", hugoArgs...),
	)
	if err != nil {
		return cost{}, err
	}
	if pages, _ := os.ReadDir(filepath.Join(hugoDir, "public", "papers")); len(pages) < size {
		return cost{}, fmt.Errorf("hugo made %d pages of %d records: install Hugo 0.162 or later, since an old one makes none", len(pages), size)
	}
	cold, hugo, unchanged, changed, hugoAgain := costs[0], costs[1], costs[3], costs[4], costs[5]
	printRow(fmt.Sprintf("`render` of %d records", size), cold, "Hugo", hugo)
	printRow(fmt.Sprintf("`build` after one of %d records changes", size), changed, "Hugo's rebuild", hugoAgain)
	printRow(fmt.Sprintf("`build` with none of %d changed", size), unchanged, "Our cold `render`", cold)
	peak := max(cold.peak, unchanged.peak, changed.peak)
	fmt.Printf("| Peak memory at %d records, workers included | %d MB | Hugo | %d MB | %.3g |\n", size, peak>>20, hugo.peak>>20, float64(peak)/float64(hugo.peak))
	return cold, b.browse(filepath.Join(dir, "public"), size)
}
