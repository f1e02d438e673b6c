// Package kin finds the papers of a workspace that bear on each other, without holding each against every other.
//
// Each paper leaves a small [Print]. [Relate] joins those that have a part of it in common, and the checks then read only those pairs.
package kin

import (
	"encoding/binary"
	"hash/fnv"
	"iter"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// Print is what a paper may have in common with another.
type Print struct {
	// Trials are the numbers of the one trial that it reports. A pooled analysis has none.
	Trials []string `json:",omitempty"`
	// Names are what it may be cited by, and Cites those of the works from which it gives a number.
	Names, Cites Hashes `json:",omitempty"`
	// Pairs stand for the telling cells of its tables, each with a neighbour.
	Pairs Hashes `json:",omitempty"`
}

// Hashes are packed, since a run in which nothing has changed reads those of every paper.
type Hashes []byte

const hashSize = 8

// hashesOf keeps the lowest, so that two papers that are cut short keep the same ones.
func hashesOf(texts []string) (packed Hashes) {
	const most = 512
	sums := lists.Map(texts, func(text string) uint64 {
		hash := fnv.New64a()
		hash.Write([]byte(text))
		return hash.Sum64()
	})
	slices.Sort(sums)
	for _, sum := range lists.First(slices.Compact(sums), most) {
		packed = binary.BigEndian.AppendUint64(packed, sum)
	}
	return packed
}

func (h Hashes) all() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for at := 0; at+hashSize <= len(h) && yield(binary.BigEndian.Uint64(h[at:])); {
			at += hashSize
		}
	}
}

// Of takes the print of a paper without its supplements.
func Of(paper *schemas.Paper) Print {
	var pairs, cites []string
	for _, t := range table.All(paper) {
		for _, pair := range pairsIn(t) {
			pairs = append(pairs, pair.key())
		}
	}
	for _, citation := range Citations(paper) {
		cites = append(cites, namesIn(citation.Reference)...)
	}
	return Print{Trials: Trials(design.Registrations(paper)), Names: hashesOf(namesOf(paper.Metadata)), Cites: hashesOf(cites), Pairs: hashesOf(pairs)}
}

// Trials spells each of a paper's numbers one way. Two in one registry are of two trials, and count as none.
func Trials(own []schemas.Registration) (numbers []string) {
	for _, inRegistry := range lists.Groups(own, func(r schemas.Registration) string { return r.Registry }) {
		spelt := slices.Compact(lists.Map(inRegistry, func(r schemas.Registration) string { return strings.ReplaceAll(r.Number, " ", "") }))
		if len(spelt) > 1 {
			return nil
		}
		numbers = append(numbers, spelt...)
	}
	return numbers
}
