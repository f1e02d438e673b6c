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

// serveCatalogues knows the script's paper, which is retracted, and one of its references.
// It is also a model, a registry and an archive, and under /down it only fails.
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
	case path == "/ctgov/api/v2/studies/NCT00000017":
		fmt.Fprint(w, `{"protocolSection":{"outcomesModule":{"primaryOutcomes":[{"measure":"Serum ferritin"}]}}}`+"\n")
	case path == "/pmc/search":
		fmt.Fprint(w, `{"hitCount":2,"resultList":{"result":[{"pmid":"17","pmcid":"PMC17","doi":"10.5555/peat","title":"Peat baths.","isOpenAccess":"Y"},`+
			`{"pmid":"18","pmcid":"PMC18","doi":"10.5555/moss","title":"Moss tea","isOpenAccess":"N"}]}}`)
	case path == "/pmc/PMC17/fullTextXML":
		fmt.Fprint(w, `<article><front><article-meta><title-group><article-title>Peat baths</article-title></title-group></article-meta></front>`+
			`<body><sec><title>Results</title><p>Peat baths eased stiffness, t(38) = 2.50, p = .017.</p></sec></body></article>`)
	case path == "/openalex/works":
		fmt.Fprint(w, `{"results":[]}`)
	default:
		http.Error(w, "Resource not found.", http.StatusNotFound)
	}
}

// The scripts name the services in every command that sends anything. With the catalogues named, the registry is asked only if it is too.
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
`

const offlineScript = `
env SOURCE_DATE_EPOCH=1893456000
env PAGE=public/papers/moss/index.html
exits 2 webcheck --offline
stderr 'needs --retractions FILE'
exits 2 webcheck --offline --retractions list.csv --refresh
exits 2 webcheck --offline --retractions moss.md
stderr 'cannot read moss.md: no row names the column OriginalPaperDOI'

# The page names the list with its date, and no catalogue.
exits 0 webcheck --offline --retractions list.csv --crossref-url $URL/down --openalex-url $URL/down --ctgov-url $URL/down
stdout 'No notice found in the Retraction Watch list, which runs to 2024-10-28'
stdout 'Cites a retracted work: 2\. Thorn'
stdout 'Registration NCT00000017: not fetched, since the run is offline'
stdout ' 0 requests sent'
exits 0 build --strict
grep 'was found in the Retraction Watch list, which runs to 2024-10-28' $PAGE
grep 'looked up only for retractions' $PAGE
grep '2030-01-01' $PAGE
! grep 'Crossref|OpenAlex' $PAGE

# Neither kind of run loses what the other found.
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex
stdout -count=2 'Cites a retracted work'
exits 0 webcheck --offline --retractions list.csv
stdout -count=2 'Cites a retracted work'
stdout 'Notice: retraction, 2023-02-06, according to Crossref'

-- list.csv --
Title,Journal,Author,RetractionDate,OriginalPaperDate,OriginalPaperDOI,RetractionNature,
Heather Smoke and the Wheezing Child,Journal of Fictional Medicine,Cy Thorn;Di Vetch,10/28/2024 0:00,1/2/2011 0:00,Unavailable,Retraction,
`

const registryScript = `
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex
stdout 'Registration NCT00000017: not fetched, .* add --ctgov-url'
exits 1 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex --ctgov-url $URL/down
stderr 'the entry of NCT00000017 could not be fetched: ClinicalTrials.gov answered with status 401'

# A paper that is kept back is not looked up.
mkdir report/inputs
cp passport.json.in report/inputs/materials_passport.json
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex --ctgov-url $URL/ctgov
stderr 'Skipped moss'
! exists registrations
rm report

exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex --ctgov-url $URL/ctgov
cmp registrations/NCT00000017.json served.json
exits 0 build --strict
grep 'Serum ferritin' public/papers/moss/index.html
exits 0 webcheck --crossref-url $URL/crossref --openalex-url $URL/openalex --ctgov-url $URL/ctgov
stdout ' 0 requests sent'

-- passport.json.in --
{"materials": [{"material_id": "../moss.md", "source_type": "literature", "classification": "confidential", "allowed_use": "cite", "redaction_required": false}]}
-- served.json --
{"protocolSection":{"outcomesModule":{"primaryOutcomes":[{"measure":"Serum ferritin"}]}}}
`

const addScript = `
exits 2 -C new add --europepmc-url $URL/pmc 17 moss
stderr '"moss" is no DOI, PMID or PMCID'
! exists new

# One that cannot be had costs no other.
exits 1 -C new add --europepmc-url $URL/pmc PMID: 18 https://doi.org/10.5555/PEAT
stderr 'Not added: PMID 18, Moss tea: it is not in Europe PMC''s open-access set'
stdout 'Added new.pdf.PMC17.xml: 10.5555/peat, Peat baths$'
stdout 'paperaudit build new'
exits 0 build new --strict
grep 'Peat baths' new/public/papers/pmc17/index.html

# What is there stays, under that name or under another.
replace new/pdf/PMC17.xml eased cured
exits 0 -C new add --europepmc-url $URL/pmc 17
stdout 'Kept new.pdf.PMC17.xml'
grep cured new/pdf/PMC17.xml
exits 0 extract
exits 0 add --europepmc-url $URL/pmc 18
stdout 'Kept moss.md'

# What a killed run left is cleared away.
mkdir killed/pdf
cp moss.md killed/pdf/.12323c50.KILLED.paperaudit-partial
exits 0 -C killed add --europepmc-url $URL/pmc 17
! exists killed/pdf/.12323c50.KILLED.paperaudit-partial

# Papers in subfolders are still read beside the new one, although the folder was never built.
mkdir zotero/storage/AB12
cp moss.md zotero/storage/AB12/moss.md
exits 0 -C zotero add --europepmc-url $URL/pmc 17
exits 0 build zotero
stdout 'Audited 2 of 2 '
`

const mossPaper = `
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

In this randomised controlled trial, 80 night workers were randomly assigned to moss tea or placebo. The primary outcome was sleep duration.
The trial is registered with ClinicalTrials.gov, number NCT00000017.

## Results

Moss tea increased sleep duration compared with placebo (p = 0.01).

## References

1. Reed B. Lichen broth shortens the common cold. J Fict Med. 2015;3:1-9.
2. Thorn C. Heather smoke and the wheezing child. J Fict Med. 2011;1:2-3.
`

func TestWebcheckWorkflow(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			t.Errorf("a request was meant for %s", r.Host)
		}
		serveCatalogues(w, r)
	}))
	t.Cleanup(server.Close)
	dir := t.TempDir()
	for name, script := range map[string]string{"webcheck": webcheckScript, "offline": offlineScript, "registry": registryScript, "add": addScript} {
		if err := os.WriteFile(filepath.Join(dir, name+".txtar"), []byte(script+strings.TrimPrefix(mossPaper, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "URL="+server.URL, "HOST="+server.Listener.Addr().String(), "HOME="+os.Getenv("HOME"), "XDG_CACHE_HOME="+os.Getenv("XDG_CACHE_HOME"))
			// Were a default address ever used, the request would end at this server.
			env.Vars = append(env.Vars, "HTTPS_PROXY="+server.URL, oneCore)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
	})
}
