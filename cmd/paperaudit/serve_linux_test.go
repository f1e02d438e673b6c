package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/pipelinetest"
)

func TestServeFollowsOtherTerminals(t *testing.T) {
	t.Parallel()
	const cohort, trial = "dunmore-2020-cohort", "alder-2021-trial"
	dir := pipelinetest.CopyDemo(t, "*/"+cohort+".*", cohort+".*", "*/"+trial+".*", trial+".*")
	server := launch(t, dir, "paperaudit", "serve", "--port", "0")
	must(t, server.gate.Close())
	address := ""
	for lines := bufio.NewScanner(server.log); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`http://\S+`).FindString(lines.Text())
	}
	defer func() {
		must(t, server.Process.Signal(syscall.SIGINT))
		if _, said := server.finish(t, nil); !strings.Contains(said, "File gone") || strings.Contains(said, "another paperaudit") {
			t.Errorf("serve said:\n%s", said)
		}
	}()
	get := func(name string) string {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address+name, nil)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())
		return string(body)
	}
	// Like an open page, it looks again only when it is told to.
	follow := func(name, words string, change func()) {
		page := get(name)
		for change(); !strings.Contains(page, words); page = get(name) {
			get(".preview/version?after=" + regexp.MustCompile(`data-version="(\d+)"`).FindStringSubmatch(page)[1])
		}
	}

	follow("papers/"+cohort+"/", "It is confounded", func() {
		expect(t, dir, exitDone, "serve` is running", "paperaudit", "correct", cohort, "I1", "--severity", "minor", "--by", "Ada", "--reason", "It is confounded.")
		succeed(t, dir, "build")
	})
	follow("index.html", "File gone", func() {
		sources, _ := filepath.Glob(filepath.Join(dir, "pdf", trial+".*"))
		must(t, os.Remove(sources[0]))
	})
	follow("papers/"+trial+"/", "no such page", func() { succeed(t, dir, "remove", trial) })

	files, err := folder.Open(dir)
	must(t, err)
	lock, err := files.Lock(t.Context(), paths.Lock)
	must(t, err)
	waiting := launch(t, dir, "paperaudit", "render")
	if status, said := waiting.finish(t, func(line string) {
		if strings.HasPrefix(line, "Waiting") {
			must(t, lock.Close())
		}
	}); status != exitDone || !strings.Contains(said, "Waiting") {
		t.Errorf("exit status %d:\n%s", status, said)
	}
	must(t, files.Close())
}
