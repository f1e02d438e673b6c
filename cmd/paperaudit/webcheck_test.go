package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// serveCatalogues knows the script's paper, which is retracted, and one of its references. It is also a model, and under /down it only fails.
func serveCatalogues(w http.ResponseWriter, r *http.Request) {
	const (
		retracted = `"updated-by":[{"DOI":"10.5555/gone","type":"retraction","source":"publisher","updated":{"date-parts":[[2023,2,6]]}}]`
		paper     = `{"DOI":"10.5555/moss","title":["Moss tea and sleep in night workers"],` + retracted + `}`
		cited     = `{"DOI":"10.5555/broth","title":["Lichen broth shortens the common cold"],"author":[{"family":"Reed"}],"issued":{"date-parts":[[2015]]},` +
			`"abstract":"Broth made no difference to any cold.",` + retracted + `}`
	)
	w.Header().Set("X-Rate-Limit-Limit", "500")
	w.Header().Set("X-Rate-Limit-Interval", "1s")
	switch path := r.URL.Path; {
	case strings.HasPrefix(path, "/down"):
		http.Error(w, "Refused: "+r.URL.String(), http.StatusUnauthorized)
	case path == "/crossref/works/10.5555/moss":
		fmt.Fprintf(w, `{"message":%s}`, paper)
	case path == "/crossref/works":
		fmt.Fprintf(w, `{"message":{"items":[%s]}}`, cited)
	case path == "/api/chat":
		fmt.Fprintf(w, `{"message":{"content":%q},"done_reason":"stop"}`, `{"quote":"made no difference to any cold","finding":"says_otherwise"}`)
	case path == "/openalex/works":
		fmt.Fprint(w, `{"results":[]}`)
	default:
		http.Error(w, "Resource not found.", http.StatusNotFound)
	}
}

// webcheckScript names both services in every command, so that none can reach a real one.
const webcheckScript = `
env SOURCE_DATE_EPOCH=1893456000
env OPENALEX_API_KEY=open-sesame
env WEB=data/runtime/04-evidence/moss/web.json
exits 0 build
cp json/moss.json record.before
cp data/runtime/04-evidence/builds/current.json build.before

exits 2 webcheck --crossref-url ftp://$HOST --openalex-url $URL/down
stderr 'crossref-url: it must start with http'
exits 2 webcheck --crossref-url $URL/down --openalex-url $URL/down --mailto nobody
stderr 'not a mail address'

# A failure is reported, and verifies nothing.
exits 1 webcheck --crossref-url $URL/down --openalex-url $URL/down
stdout 'Not checked for retractions'
stdout 'References: not checked 2\.'
stderr 'Crossref answered with status 401'
! stderr sesame
exits 0 render
! grep 'No notice found' public/papers/moss/index.html

# Retractions are results. They reach the page and the corpus build, and never the record's file.
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex
stdout 'Notice: retraction, 2023-02-06'
stdout 'References: matched 1, not found 1\.'
stdout 'Cites a retracted work: 1\. Reed B'
grep '"accessed": "2030-01-01"' $WEB
! grep sesame $WEB
! cmp data/runtime/04-evidence/builds/current.json build.before
exits 0 build --strict
cmp json/moss.json record.before
grep 'The reason is the retraction' public/papers/moss/index.html
grep 'Cited works that are retracted' public/papers/moss/index.html

# Running again costs nothing, even without the cache.
cp $WEB web.before
rm .cache
env SOURCE_DATE_EPOCH=1993456000
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex
stdout ' 0 requests sent'
cmp $WEB web.before
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex --refresh moss
grep '"accessed": "2033-03-03"' $WEB

# A model reads the one abstract that is at hand.
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex --analyst ollama --model tiny --endpoint $URL
stdout 'Model usage: 1 request'
exits 0 render
grep 'says otherwise: “Broth made no difference' public/papers/moss/index.html

# A damaged file is an error with a place, and is mended by running again.
replace $WEB '"matched"' '"fine"'
exits 1 validate
stdout 'web.json:\d+:\d+: error: .*web_results /paper/outcome'
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex
exits 0 validate

# A record without its paper is looked up too.
mkdir records/json
cp json/moss.json records/json
exits 0 -C records webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex
stdout 'Notice: retraction'
stdout 'References: none read'

exits 0 remove moss
! exists $WEB

-- moss.md --
---
title: Moss tea and sleep in night workers
doi: 10.5555/moss
---

## Abstract

We randomised 80 night workers to moss tea or placebo. Moss tea increased sleep duration compared with placebo (p = 0.01). This paper is fiction.

## Introduction

Lichen broth shortens colds [1]. Heather does not [2].

## Methods

In this randomised controlled trial, 80 night workers were randomly assigned to moss tea or placebo.

## Results

Moss tea increased sleep duration compared with placebo (p = 0.01).

## References

1. Reed B. Lichen broth shortens the common cold. J Fict Med. 2015;3:1-9.
2. Thorn C. Heather smoke and the wheezing child. J Fict Med. 2011;1:2-3.
`

func TestWebcheckWorkflow(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(serveCatalogues))
	t.Cleanup(server.Close)
	script := filepath.Join(t.TempDir(), "webcheck.txtar")
	if err := os.WriteFile(script, []byte(webcheckScript), 0o666); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Files: []string{script},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "URL="+server.URL, "HOST="+server.Listener.Addr().String(), "HOME="+os.Getenv("HOME"), "XDG_CACHE_HOME="+os.Getenv("XDG_CACHE_HOME"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
	})
}
