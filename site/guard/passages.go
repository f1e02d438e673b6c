package guard

import (
	"hash/fnv"
	"iter"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// passageWords in a row are a copy, and no coincidence.
const passageWords = 12

// passagesOf yields the offset and the hash of each run of [passageWords].
func passagesOf(text string) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		var run []string
		var starts []int
		at := 0
		for _, word := range words.Split(text) {
			at += strings.Index(text[at:], word)
			run, starts, at = append(run, strings.ToLower(word)), append(starts, at), at+len(word)
			if len(run) < passageWords {
				continue
			}
			hash := fnv.New64a()
			hash.Write([]byte(strings.Join(run, " ")))
			if !yield(starts[0], hash.Sum64()) {
				return
			}
			run, starts = run[1:], starts[1:]
		}
	}
}

// readSecretPassages gives the name of a confidential text by the hash of each of its passages.
func (g *Guard) readSecretPassages() map[uint64]string {
	passages := map[uint64]string{}
	for _, name := range g.barredFiles() {
		if g.Restriction(name) != passport.Secret {
			continue
		}
		if data, err := g.workspace.Folder().Read(name); err == nil && kindOf(data) == textual {
			for _, hash := range passagesOf(decoded(data)) {
				passages[hash] = name
			}
		}
	}
	return passages
}

// copiedPassages finds the first place where a manuscript or the ledger repeats a confidential text.
func (g *Guard) copiedPassages(name string, data []byte) []schemas.Diagnostic {
	isOurs := strings.HasPrefix(name, report.Root+"/") && report.IsManuscript(name) || name == schemas.ClaimLedgerFile
	if !isOurs || len(g.secretPassages()) == 0 {
		return nil
	}
	text := decoded(data)
	for offset, hash := range passagesOf(text) {
		if material, found := g.secretPassages()[hash]; found {
			d := problem(RulePassport, name, "this repeats a passage of "+material+", which the passport keeps back", "Put it in other words, or take it out.")
			d.Line, d.Column = report.NewPlaces(text).Of(offset)
			return g.MaskAll([]schemas.Diagnostic{d})
		}
	}
	return nil
}
