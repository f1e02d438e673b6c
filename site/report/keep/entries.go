package keep

import (
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline/library/bibtex"
	"paperaudit/site/report"
)

// entry is a part of a file that is kept or refreshed as one.
type entry struct{ key, text, sum string }

// Choice overrules the hashes for one entry.
type Choice int

// The choices.
const (
	// ByHash refreshes the entry unless a person has edited or deleted it.
	ByHash Choice = iota
	// Hold leaves it as it is.
	Hold
	// Renew refreshes it regardless.
	Renew
)

// merge keeps the order of the existing entries, and adds new ones at the end. It updates sums, the hashes as generated.
func merge(existing, fresh []entry, sums map[string]string, choose func(key string) Choice) (merged []entry) {
	offered, seen := map[string]entry{}, map[string]bool{}
	for _, e := range fresh {
		offered[e.key] = e
	}
	for _, e := range existing {
		replacement, stillOffered := offered[e.key]
		choice, repeated := choose(e.key), seen[e.key]
		seen[e.key] = true
		switch ours := sums[e.key] == e.sum || choice == Renew; {
		case stillOffered && replacement.sum == e.sum:
			merged, sums[e.key] = append(merged, e), e.sum
		case !ours || repeated || choice == Hold:
			merged = append(merged, e)
		case stillOffered:
			merged, sums[e.key] = append(merged, replacement), replacement.sum
		default:
			delete(sums, e.key)
		}
	}
	for _, e := range fresh {
		if _, deleted := sums[e.key]; !seen[e.key] && (!deleted || choose(e.key) == Renew) {
			merged, sums[e.key] = append(merged, e), e.sum
		}
	}
	return merged
}

func byHash(string) Choice { return ByHash }

// start reads a file that is to be merged. It returns the text to merge with, the hashes to go by, and whether the file is to be written.
func (k *Keeper) start(name string) (text string, sums map[string]string, wanted bool, err error) {
	text, found, err := report.ReadText(k.files, name)
	before, known := k.before.Entries[name]
	sums = map[string]string{}
	if k.renewing(name, text, found) {
		text = ""
	} else if k.kept[name] = !found && known; k.kept[name] {
		return "", sums, false, err
	} else {
		maps.Copy(sums, before)
	}
	k.now.Entries[name] = sums
	return text, sums, true, err
}

// BibTeX merges a file of references, entry by entry. A comment belongs to the entry before it.
func (k *Keeper) BibTeX(name, content string) error {
	text, sums, wanted, err := k.start(name)
	if err != nil || !wanted {
		return err
	}
	head, existing := bibEntries(text)
	_, fresh := bibEntries(content)
	merged := merge(existing, fresh, sums, byHash)
	if text != "" && slices.Equal(merged, existing) {
		return nil
	}
	parts := []string{head}
	for _, e := range merged {
		parts = append(parts, e.text)
	}
	k.pending[name] = []byte(wording.Join("\n\n", parts...) + "\n")
	return nil
}

func bibEntries(text string) (head string, entries []entry) {
	keys, _ := bibtex.Keys("", text)
	lines := strings.SplitAfter(text, "\n")
	end := len(lines)
	for _, key := range slices.Backward(keys) {
		chunk := strings.TrimSpace(strings.Join(lines[key.Line-1:end], ""))
		entries, end = append(entries, entry{key.Key, chunk, Sum(chunk)}), key.Line-1
	}
	slices.Reverse(entries)
	return strings.TrimSpace(strings.Join(lines[:end], "")), entries
}
