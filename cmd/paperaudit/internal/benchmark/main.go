// Command benchmark runs paperaudit beside its peers on the same input, and prints a table of the figures.
//
//	go run ./cmd/paperaudit/internal/benchmark --pdfs ~/papers
//
// It needs hugo and pdftotext on PATH, chromium for the figures on pages, and Linux for those on memory and the first run.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/alecthomas/kong"

	"paperaudit/internal/graphviz/cachedir"
)

type benchmark struct {
	PDFs    string `name:"pdfs" type:"existingdir" help:"A folder of real PDFs. Without it, the rows that need them are left out."`
	Records []int  `default:"1000,10000" help:"The sizes of the corpora of made-up records."`
	Runs    int    `default:"3" help:"How often each piece of work is timed. The median counts."`
	Program string `type:"existingfile" help:"The paperaudit to measure. Default: one built from this checkout."`
	Keep    string `type:"path" help:"Work in this new folder, and keep it. Default: a temporary one."`

	dir string
}

func main() {
	cachedir.Restore() // Else the peers would keep their temporary files in our cache.
	var b benchmark
	command := kong.Parse(&b, kong.Name("benchmark"), kong.Description("Time paperaudit beside pdftotext and Hugo."))
	command.FatalIfErrorf(b.run())
}

func (b *benchmark) run() (err error) {
	if b.dir = b.Keep; b.Keep != "" {
		err = os.Mkdir(b.Keep, 0o777)
	} else if b.dir, err = os.MkdirTemp("", "paperaudit-benchmark-"); err == nil {
		defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	}
	if err != nil {
		return err
	}
	if b.Program == "" {
		b.Program = filepath.Join(b.dir, "paperaudit")
		if _, err := measure(".", "", "go", "build", "-o", b.Program, "paperaudit/cmd/paperaudit"); err != nil {
			return err
		}
	}
	fmt.Printf("%d cores, %s/%s, median of %d runs\n\n| Work | paperaudit | Beside | Theirs | Ratio |\n|---|---|---|---|---|\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, b.Runs)
	if err := b.checkSentence(); err != nil {
		return err
	}
	if b.PDFs != "" {
		if err := b.buildPDFs(); err != nil {
			return err
		}
	}
	return b.renderCorpora()
}

func printRow(work string, ours cost, peer string, theirs cost) {
	fmt.Printf("| %s | %s | %s | %s | %.3g |\n", work, ours, peer, theirs, ours.wall.Seconds()/theirs.wall.Seconds())
}
