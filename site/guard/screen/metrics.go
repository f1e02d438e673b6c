package screen

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/wording"
)

// Metric is what a pattern matched.
type Metric struct {
	Hit
	// Text has single spaces.
	Text string
}

// Metrics finds what the policy's patterns match in a text, as it is written and as it is shown, in order.
func (s *Screen) Metrics(name, text string) (metrics []Metric) {
	if len(s.patterns) == 0 {
		return nil
	}
	f := formatOf(name, text)
	readings := [][]byte{asShown(f, text)}
	// A drawing's numbers are its coordinates.
	if !strings.HasSuffix(name, ".svg") && f != quoted {
		readings = append(readings, []byte(text))
	}
	seen := map[[2]int]bool{}
	for i, reading := range readings {
		closed, offsets := closeUp(reading, i == 0)
		for number, pattern := range s.patterns {
			for _, at := range pattern.FindAllIndex(closed, -1) {
				found := wording.OneLine(string(closed[at[0]:at[1]]))
				if found == "" {
					continue
				}
				hit := Hit{Number: number + 1, Start: int(offsets[at[0]]), End: int(offsets[at[1]-1]) + 1, Excepted: s.allowed[strings.ToLower(found)]}
				if key := [2]int{number, hit.Start}; !seen[key] {
					seen[key], metrics = true, append(metrics, Metric{hit, found})
				}
			}
		}
	}
	slices.SortStableFunc(metrics, func(a, b Metric) int { return byPlace(a.Hit, b.Hit) })
	return metrics
}

// closeUp takes out what stands for markup and what cannot be seen, and gives each byte's former offset.
// With unwrap, each run of white space becomes one space, or one line break between paragraphs.
func closeUp(reading []byte, unwrap bool) (closed []byte, offsets []int32) {
	breaks, inSpace := 0, false
	for at, r := range string(reading) {
		switch {
		case r == nothing || r == seam || unicode.Is(unicode.Cf, r):
			continue
		case !unwrap || !unicode.IsSpace(r):
			closed, breaks, inSpace = utf8.AppendRune(closed, r), 0, false
		case !inSpace:
			closed, inSpace = append(closed, ' '), true
		}
		if inSpace && r == '\n' {
			if breaks++; breaks > 1 {
				closed[len(closed)-1] = '\n'
			}
		}
		for len(offsets) < len(closed) {
			offsets = append(offsets, int32(at))
		}
	}
	return closed, offsets
}
