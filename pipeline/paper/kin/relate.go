package kin

import (
	"maps"
	"slices"

	"paperaudit/internal/lists"
)

// Link says why a paper is to be held against another. Only the trial is sure: the rest is a hint for the checks to confirm.
type Link struct {
	ID string
	// Trial is set where the two report one.
	Trial               string `json:",omitempty"`
	SharesCells, Quoted bool   `json:",omitempty"`
}

// Relations are how the papers of a workspace bear on each other, by their ids.
type Relations struct {
	// Links are in the order of the others' ids.
	Links map[string][]Link
	// Trials has the same number for all the reports of a trial that has several.
	Trials map[string]string
}

// These keep each paper's work the same however many others there are.
const (
	// mostReports of a trial are compared with each other. Any more still share its vote.
	mostReports = 12
	// mostHolders may have the same cells. More of them are reprinting something, such as norms.
	mostHolders = 4
	// fewestPairs is what the smallest [Overlap] has.
	fewestPairs = 2
)

// Relate takes the prints by their papers' ids.
func Relate(prints map[string]Print) Relations {
	ids, links := slices.Sorted(maps.Keys(prints)), map[string]map[string]Link{}
	join := func(id, other string, set func(*Link)) {
		if id == other {
			return
		} else if links[id] == nil {
			links[id] = map[string]Link{}
		}
		link := links[id][other]
		link.ID = other
		set(&link)
		links[id][other] = link
	}
	found := Relations{Links: map[string][]Link{}, Trials: map[string]string{}}
	for trial, reports := range reportsByTrial(ids, prints) {
		for i, id := range reports {
			found.Trials[id] = trial
			for _, other := range lists.First(reports, mostReports*lists.OneIf(i < mostReports)) {
				join(id, other, func(link *Link) { link.Trial = trial })
			}
		}
	}
	named, printed := file(ids, func(id string) Hashes { return prints[id].Names }), file(ids, func(id string) Hashes { return prints[id].Pairs })
	for _, id := range ids {
		for _, other := range named.sharers(prints[id].Cites, 1) {
			join(id, ids[other], func(link *Link) { link.Quoted = true })
		}
		for _, other := range printed.sharers(prints[id].Pairs, fewestPairs) {
			join(id, ids[other], func(link *Link) { link.SharesCells = true })
		}
		for _, other := range slices.Sorted(maps.Keys(links[id])) {
			found.Links[id] = append(found.Links[id], links[id][other])
		}
	}
	return found
}

// index has the first few papers that hold each hash, by their places among the ids.
type index map[uint64]holders

// holders needs no allocation, of which there would be a million.
type holders struct {
	count  int32
	papers [mostHolders]int32
}

func file(ids []string, hashesOf func(id string) Hashes) index {
	x := index{}
	for i, id := range ids {
		for hash := range hashesOf(id).all() {
			known := x[hash]
			known.papers[min(known.count, mostHolders-1)] = int32(i)
			known.count++
			x[hash] = known
		}
	}
	return x
}

func (x index) sharers(hashes Hashes, fewest int) (papers []int32) {
	shared := map[int32]int{}
	for hash := range hashes.all() {
		known := x[hash]
		if known.count > mostHolders {
			continue
		}
		for _, paper := range known.papers[:known.count] {
			if shared[paper]++; shared[paper] == fewest {
				papers = append(papers, paper)
			}
		}
	}
	return papers
}

// reportsByTrial leaves out the trials with one report. A paper that gives a trial's numbers in two registries joins those that give either.
func reportsByTrial(ids []string, prints map[string]Print) map[string][]string {
	alias := map[string]string{}
	first := func(number string) string {
		for alias[number] != "" {
			number = alias[number]
		}
		return number
	}
	for _, id := range ids {
		for _, number := range prints[id].Trials {
			if a, b := first(prints[id].Trials[0]), first(number); a != b {
				alias[max(a, b)] = min(a, b)
			}
		}
	}
	reports := map[string][]string{}
	for _, id := range ids {
		if own := prints[id].Trials; len(own) > 0 {
			reports[first(own[0])] = append(reports[first(own[0])], id)
		}
	}
	maps.DeleteFunc(reports, func(_ string, papers []string) bool { return len(papers) < 2 })
	return reports
}
