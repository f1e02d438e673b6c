package diff

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline"
	"paperaudit/pipeline/pipelinetest"
	"paperaudit/render/changes"
	"paperaudit/schemas"
	"paperaudit/site"
)

func TestMain(m *testing.M) { pipelinetest.Main(m) }

const (
	cohortID = "dunmore-2020-cohort"
	marker   = "zebra"
)

var handWritten = map[string]string{
	"paperaudit.toml": `title = "Walks"
introduction = "On walking."
base_url = "https://example.org/walks/"
[synonyms]
walking = ["strolling"]
[[question]]
name = "Sleep"
exposure = ["walkers"]
comparator = ["non-walkers"]
outcome = ["sleep onset latency"]
population = "adults"
time = "2 years"
`,
	"corrections/" + cohortID + ".json": `{"paper_id": "` + cohortID + `", "corrections": [
		{"action": "verdict", "target": {"kind": "paper"}, "value": "unsupported", "by": "Ada", "date": "2020-01-02", "reason": "It is confounded."},
		{"action": "reply", "target": {"kind": "paper"}, "value": "We disagree.", "by": "The authors", "date": "2020-02-03"}]}`,
	"json/_corpus.json": `{"title": "Walking", "summary": "It may help.", "analyst": {"kind": "person", "name": "Ada"}, "open_questions": ["Why?"],
		"findings": [{"id": "F1", "kind": "gap", "title": "No trial", "description": "Only a cohort.", "papers": [{"paper_id": "` + cohortID + `", "claim_ids": ["C2"]}]}]}`,
}

// leaf is one value of a JSON file, with a way to replace it.
type leaf struct {
	value any
	set   func(any)
}

func gather(leaves map[string][]leaf, path string, value any, set func(any)) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			gather(leaves, path+"/"+key, value[key], func(v any) { value[key] = v })
		}
	case []any:
		for i := range value {
			gather(leaves, path, value[i], func(v any) { value[i] = v })
		}
	case nil:
	default:
		leaves[path] = append(leaves[path], leaf{value, set})
	}
}

// changed keeps a file valid where it can: a name or an id becomes another that the field has elsewhere.
func changed(value any, others []leaf) any {
	switch value := value.(type) {
	case bool:
		return !value
	case float64:
		return value + 1
	case string:
		if at := slices.IndexFunc(others, func(l leaf) bool { return l.value != value }); at >= 0 && !strings.Contains(value, " ") {
			return others[at].value
		}
		return value + " " + marker
	}
	return value
}

// variantsOf gives a file once for each of its fields, with that field changed in one place.
func variantsOf(name, text string, random *rand.Rand) map[string]string {
	variants := map[string]string{}
	var root any
	if json.Unmarshal([]byte(text), &root) != nil {
		for line := range strings.Lines(text) {
			if key, _, found := strings.Cut(line, " = "); found {
				variants[name+" "+key] = strings.Replace(text, line, line[:strings.LastIndexByte(line, '"')]+marker+line[strings.LastIndexByte(line, '"'):], 1)
			}
		}
		return variants
	}
	leaves := map[string][]leaf{}
	gather(leaves, name, root, nil)
	for _, path := range slices.Sorted(maps.Keys(leaves)) {
		chosen := leaves[path][random.IntN(len(leaves[path]))]
		chosen.set(changed(chosen.value, leaves[path]))
		data, _ := json.Marshal(root)
		chosen.set(chosen.value)
		variants[path] = string(data)
	}
	return variants
}

type trialSide struct {
	*testing.T
	dir string
}

func (s trialSide) write(name, text string) {
	s.Helper()
	file := filepath.Join(s.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
		s.Fatal(err)
	}
}

// pagesOf builds the site, and returns all its files as one text.
func pagesOf(t *testing.T, ws *pipeline.Workspace) string {
	t.Helper()
	report, err := site.Build(t.Context(), ws, site.Options{})
	var all []byte
	files := os.DirFS(filepath.Dir(report.Index))
	err = errors.Join(err, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".") {
			return err
		}
		data, err := fs.ReadFile(files, name)
		all = append(all, data...)
		return err
	}))
	if err != nil {
		t.Fatal(err)
	}
	return string(all)
}

func TestWhateverChangesTheSiteIsInTheDiff(t *testing.T) {
	t.Parallel()
	var sides [2]trialSide
	for i := range sides {
		sides[i] = trialSide{t, pipelinetest.CopyDemo(t, "*/"+cohortID+".*", cohortID+".*")}
		for name, text := range handWritten {
			sides[i].write(name, text)
		}
	}
	baseWorkspace := pipelinetest.Analysed(t, sides[0].dir)
	pages := pagesOf(t, baseWorkspace)
	base, err := read(t.Context(), baseWorkspace, "")
	record, readErr := os.ReadFile(filepath.Join(sides[0].dir, "json", cohortID+".json"))
	if err != nil || readErr != nil || !base.digests[cohortID].Audited || pages == "" {
		t.Fatal("the base has no audit", err, readErr)
	}
	if shown, err := base.synthesis(t.Context()); shown.Corpus == nil {
		t.Fatal("the base has no synthesis", err)
	}
	files, random := maps.Clone(handWritten), rand.New(rand.NewPCG(25, 1))
	files["json/"+cohortID+".json"] = string(record)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		variants := variantsOf(name, files[name], random)
		for i, field := range slices.Sorted(maps.Keys(variants)) {
			if _, isShort := handWritten[name]; !isShort && i%3 != 0 && os.Getenv("PAPERAUDIT_FAULTS") != "all" {
				continue
			}
			sides[1].write(name, variants[field])
			t.Run(field, func(t *testing.T) {
				holdToSite(t, base, pipelinetest.Analysed(t, sides[1].dir), pages, strings.Contains(variants[field], marker))
			})
		}
		sides[1].write(name, files[name])
	}
}

func holdToSite(t *testing.T, base state, ws *pipeline.Workspace, pages string, isMarked bool) {
	t.Helper()
	head, err := read(t.Context(), ws, "")
	if err != nil {
		t.Fatal(err)
	}
	diff, err := compareStates(t.Context(), base, head)
	if err != nil {
		t.Fatal(err)
	}
	printed := string(changes.Markdown(diff))
	isRefused := !head.digests[cohortID].Audited || diff.Corpus != nil && slices.ContainsFunc(diff.Corpus.Changes, func(c schemas.CorpusChange) bool { return c.After == "invalid" })
	if diff.Changed && (!isMarked || isRefused || strings.Contains(printed, marker)) {
		return
	}
	// An item's id and its block's are numbering.
	isNumbering := strings.HasSuffix(t.Name(), "/id") || strings.HasSuffix(t.Name(), "/block_id")
	if now := pagesOf(t, ws); strings.Contains(now, marker) || now != pages && !diff.Changed && !isNumbering {
		t.Errorf("the site has changed, and the diff says:\n%s", printed)
	}
}
