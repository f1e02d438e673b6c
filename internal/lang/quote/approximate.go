package quote

import (
	"slices"
	"strings"

	"paperaudit/schemas"
)

const (
	// approximateShare is how many of a quote's tokens may differ for it to be approximately there.
	approximateShare = 0.2
	// nearestShare is how many may differ for the passage to be worth showing.
	nearestShare = 0.5
)

func (x *Index) findApproximately(fragments [][]token, page schemas.OptionalInt) Finding {
	var runs []run
	var wordings []string
	approximate, from := true, 0
	for _, fragment := range fragments {
		nearest, edits := x.nearestRun(fragment, from, page)
		share := float64(edits) / float64(len(fragment))
		if share > nearestShare {
			return Finding{Anchor: schemas.Anchor{Match: schemas.MatchNotFound}}
		}
		skipsNegation := len(runs) > 0 && hidesNegation(x.tokens[from:nearest.first])
		if share > approximateShare || skipsNegation || x.dropsPrefix(nearest.first) || !sameMeaning(fragment, x.tokens[nearest.first:nearest.end]) {
			approximate = false
		}
		runs, from = append(runs, nearest), nearest.end
	}
	if !approximate {
		// What an ellipsis left out may be the very difference, so show it.
		runs = x.closeShortGaps(runs)
	}
	anchor := x.anchor(schemas.MatchApproximate, runs)
	for _, passage := range anchor.Passages {
		wordings = append(wordings, x.paper.Blocks[passage.Block].Text[passage.Start:passage.End])
	}
	if !approximate {
		anchor = schemas.Anchor{Match: schemas.MatchNotFound}
	}
	return Finding{Anchor: anchor, Nearest: strings.Join(wordings, " … ")}
}

func (x *Index) closeShortGaps(runs []run) []run {
	closed := runs[:1]
	for _, next := range runs[1:] {
		if last := &closed[len(closed)-1]; hidesNegation(x.tokens[last.end:next.first]) {
			last.end = next.end
		} else {
			closed = append(closed, next)
		}
	}
	return closed
}

// nearestRun returns the run at or after from that the fewest token edits turn into the fragment.
// Of equally good ones it prefers one on the page.
func (x *Index) nearestRun(fragment []token, from int, page schemas.OptionalInt) (nearest run, edits int) {
	stretches := []run{{from, len(x.tokens)}}
	if x.long != nil {
		stretches = x.long.stretchesFor(fragment, stretches[0])
	}
	edits = len(fragment)
	for _, stretch := range stretches {
		nearest, edits = x.improve(nearest, edits, fragment, stretch, page)
	}
	return nearest, edits
}

// improve looks within a stretch for a run that is nearer than the one given.
func (x *Index) improve(nearest run, edits int, fragment []token, stretch run, page schemas.OptionalInt) (run, int) {
	// column[i] is the cheapest way to match the fragment's first i tokens, ending at the current token.
	type cell struct{ edits, first int }
	column := make([]cell, len(fragment)+1)
	for i := range column {
		column[i] = cell{i, stretch.first}
	}
	for at := stretch.first; at < stretch.end; at++ {
		diagonal := column[0]
		column[0] = cell{0, at + 1}
		for i, want := range fragment {
			best := diagonal
			if !strings.EqualFold(want.text, x.tokens[at].text) {
				best.edits++
			}
			for _, gap := range [2]cell{column[i], column[i+1]} {
				if gap.edits+1 < best.edits {
					best = cell{gap.edits + 1, gap.first}
				}
			}
			diagonal, column[i+1] = column[i+1], best
		}
		// On a tie the longer run wins, so that a differing last word is compared and not dropped.
		last := column[len(fragment)]
		if last.edits < edits || last.edits == edits &&
			(last.first == nearest.first && at == nearest.end || x.pageOf(at) == page && x.pageOf(nearest.first) != page) {
			nearest, edits = run{last.first, at + 1}, last.edits
		}
	}
	return nearest, edits
}

func (x *Index) pageOf(token int) schemas.OptionalInt {
	return x.paper.Blocks[x.tokens[token].Block].PageAt(x.tokens[token].Start)
}

// sameMeaning reports whether two wordings agree in everything that could reverse or move a result.
func sameMeaning(a, b []token) bool {
	return slices.Equal(decisive(a), decisive(b)) && !negatesByPrefix(a, b) && !negatesByPrefix(b, a)
}

// decisive lists the numbers, operators, negations and words of direction, apart from those in citations.
func decisive(tokens []token) (found []string) {
	for i := 0; i < len(tokens); i++ {
		if length := citationLength(tokens[i:]); length > 0 && (i == 0 || tokens[i-1].kind != number && tokens[i-1].text != "CI") {
			i += length - 1
			continue
		}
		text := strings.ToLower(tokens[i].text)
		isMinus := text == "-" && i+1 < len(tokens) && tokens[i+1].kind == number
		switch {
		case tokens[i].kind == number, isMinus, strings.ContainsAny(text, "<>=≤≥≠≈±+×^%"+string(schemas.Unreadable)):
			found = append(found, text)
		case isNegation(tokens, i):
			found = append(found, "not")
		default:
			if direction := slices.IndexFunc(directions, func(stem string) bool { return strings.HasPrefix(text, stem) }); direction >= 0 {
				found = append(found, directions[direction])
			}
		}
	}
	return found
}

var directions = strings.Fields("increas decreas reduc rais higher lower more less fewer greater smaller larger better worse " +
	"improv positiv negativ above below longer shorter faster slower before after")

// citationLength is how many tokens a leading "[3, 7-9]" takes up, or zero.
func citationLength(tokens []token) int {
	if len(tokens) < 3 || tokens[0].text != "[" || tokens[1].kind != number {
		return 0
	}
	for i, token := range tokens[1:] {
		if token.text == "]" {
			return i + 2
		}
		if strings.Trim(token.text, "0123456789,-") != "" {
			break
		}
	}
	return 0
}

var negations = strings.Fields("not no non none never neither nor without cannot nothing failed fails fail lack lacked lacks")

func isNegation(tokens []token, i int) bool {
	text := strings.ToLower(tokens[i].text)
	return slices.Contains(negations, text) || text == "t" && i > 1 && tokens[i-1].text == "'" && strings.HasSuffix(tokens[i-2].text, "n")
}

// negatesByPrefix reports whether a has a word such as "unlikely" where b has only "likely".
func negatesByPrefix(a, b []token) bool {
	has := func(tokens []token, text string) bool {
		return slices.ContainsFunc(tokens, func(t token) bool { return strings.EqualFold(t.text, text) })
	}
	for _, token := range a {
		for _, prefix := range []string{"un", "in", "im", "ir", "non", "dis", "ab", "a"} {
			if stem, ok := strings.CutPrefix(strings.ToLower(token.text), prefix); ok && len(stem) > 3 && has(b, stem) && !has(b, token.text) {
				return true
			}
		}
	}
	return false
}

// hidesNegation reports whether the tokens that an ellipsis skips end in a
// negation that governs what follows, as in "did … improve".
func hidesNegation(skipped []token) bool {
	const reach = 4 // "no statistically significant between-group"
	for i := len(skipped) - 1; i >= max(0, len(skipped)-1-reach); i-- {
		if isNegation(skipped, i) {
			return true
		}
		if skipped[i].kind == sign && strings.ContainsAny(skipped[i].text, ".;:,)") {
			break
		}
	}
	return false
}
