package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

var (
	referenceLabel = pattern.MustCompile(`^(?:\[(\d{1,3})\]|\(?(\d{1,3})(?:[.)] ?\D|- ?\pL|\.? ?\pL|[.)] |\.?$))`)
	// isCitation matches what every reference has, and a stray note after the list lacks.
	isCitation = pattern.MustCompile(`\b(?:1[5-9]|20)\d\d|^\W?\d|(?i:in press|n\.d\.|forthcoming|http|www\.|submitted|unpublished)`)
	// ownCitation opens the note that some journals set straight after the last reference, under the paper's own DOI.
	ownCitation = pattern.MustCompile(`^(?i:(?:doi: ?\S+ )?(?:how to )?cite this (?:article|paper))`)
	citedYear   = pattern.MustCompile(`\b(?:19|20)\d\d[a-z]?\b`)
)

// labelOf is the number that opens a line, or 0.
func labelOf(line *lines.Line) int {
	match := referenceLabel.FindStringSubmatch(norm.NFKC.String(line.Text))
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1] + match[2]) // The pattern admits only digits.
	return number
}

// longestEntry is the most lines that references have on average.
const longestEntry = 10

// entry is a line of the reference list.
type entry struct {
	*lines.Line
	piece *piece
}

// splitReferences cuts the reference list into references: by their numbers,
// or else by hanging indents, or else by the space and short lines between them.
func splitReferences(pieces []*piece) [][]*lines.Line {
	var all []entry
	for _, p := range pieces {
		for _, line := range p.lines {
			all = append(all, entry{line, p})
		}
	}
	starts := numberedStarts(all)
	if starts == nil {
		starts = hangingStarts(all)
	}
	if starts == nil {
		starts = spacedStarts(all)
	}
	markOwnCitation(all, starts)
	var references [][]*lines.Line
	for i, e := range all {
		if i == 0 || starts[i] {
			references = append(references, nil)
		}
		references[len(references)-1] = append(references[len(references)-1], e.Line)
	}
	return references
}

// markOwnCitation makes the note on how to cite the paper an entry by itself.
func markOwnCitation(all []entry, starts []bool) {
	for i := range all {
		if ownCitation.MatchString(all[i].Text + " " + all[min(i+1, len(all)-1)].Text) {
			clear(starts[i:min(i+2, len(all))])
			starts[i] = true
			return
		}
	}
}

// numberedStarts marks the lines that carry the next number. It is nil for a list without numbers.
func numberedStarts(all []entry) []bool {
	const mostSkipped = 2
	starts := make([]bool, len(all))
	last, count := 0, 0
	for i, e := range all {
		label := labelOf(e.Line)
		if label <= last || label > last+1+mostSkipped && count > 0 {
			continue
		}
		// A number out of turn is a volume or a page, if the one that is due comes soon.
		if label > last+1 && slices.ContainsFunc(all[i:min(len(all), i+longestEntry)], func(later entry) bool { return labelOf(later.Line) == last+1 }) {
			continue
		}
		starts[i], last = true, label
		count++
	}
	if count*longestEntry < len(all) {
		return nil
	}
	return starts
}

// hangingStarts marks the lines that jut out to the left of their column. It is nil if few lines are indented.
func hangingStarts(all []entry) []bool {
	const fewShare = 0.2
	starts := make([]bool, len(all))
	indented := 0
	for from := 0; from < len(all); {
		to := from + 1
		for to < len(all) && all[to].Sheet == all[from].Sheet && all[to].Baseline > all[to-1].Baseline-all[to].Size {
			to++
		}
		indented += markFlush(all, starts, from, to)
		from = to
	}
	if float64(indented) < fewShare*float64(len(all)) {
		return nil
	}
	startsLower := 0
	for i, e := range all {
		if starts[i] && words.StartsLower(e.Text) {
			startsLower++
		}
	}
	if float64(startsLower) > fewShare*float64(len(all)-indented) {
		// It is the first lines that are indented.
		for i := range starts {
			starts[i] = !starts[i]
		}
	}
	return starts
}

// markFlush marks the lines of one column that stand at its edge, and counts the others.
func markFlush(all []entry, starts []bool, from, to int) (indented int) {
	const (
		leastHang   = 0.4 // ems
		longestTail = 3   // lines
	)
	edge := slices.MinFunc(all[from:to], func(a, b entry) int { return cmp.Compare(a.Box.Left, b.Box.Left) }).Box.Left
	for i := from; i < to; i++ {
		if starts[i] = all[i].Box.Left < edge+leastHang*all[i].Size; !starts[i] {
			indented++
		}
	}
	// A column without indents may be the tail of one reference.
	for i := from; i < to && indented == 0; i++ {
		if lower := words.StartsLower(all[i].Text); lower || to-from <= longestTail {
			starts[i] = !lower && i > 0 && citedYear.MatchString(all[i].Text) && prose.EndsSentence(all[i-1].Text)
		}
	}
	return indented
}

var (
	authorStart     = pattern.MustCompile(`^(?:\p{Ll}{2,3} )*\p{Lu}[\pL'’-]+(?:, \p{Lu}\.| \p{Lu}{1,3}[,.])`)
	startsWithDigit = pattern.MustCompile(`^\d`)
)

// spacedStarts serves a list with neither numbers nor indents. It goes by the
// space between references where there is some, and otherwise by their wording.
func spacedStarts(all []entry) []bool {
	pitches := make([]float64, len(all))
	weights := map[float64]float64{}
	for i := 1; i < len(all); i++ {
		if all[i].Sheet == all[i-1].Sheet && all[i].Baseline > all[i-1].Baseline {
			pitches[i] = all[i].Baseline - all[i-1].Baseline
			if !prose.EndsSentence(all[i-1].Text) {
				weights[math.Round(pitches[i])]++
			}
		}
	}
	starts := make([]bool, len(all))
	spaced, usual := 0, commonest(weights)
	for i, e := range all {
		if starts[i] = pitches[i] > usual+paragraphSpace*e.Size; starts[i] {
			spaced++
		}
	}
	for i := 1; i < len(all); i++ {
		if pitches[i] == 0 || spaced*longestEntry < len(all) {
			above := all[i-1]
			short := above.piece.stack.column.Right-above.Box.Right > all[i].FirstWordWidth()+above.Size
			closed := strings.ContainsAny(above.Text[len(above.Text)-1:], ".0123456789")
			mayOpen := !words.StartsLower(all[i].Text) && !startsWithDigit.MatchString(all[i].Text)
			starts[i] = short && closed && mayOpen || (short || closed) && authorStart.MatchString(all[i].Text)
		}
	}
	return starts
}

// startsUntitledReferences reports whether a numbered list of dated works in small print starts at the piece.
func (p *paper) startsUntitledReferences(i int) bool {
	const fewest = 5
	first := p.pieces[i]
	if labelOf(first.first()) != 1 || first.size() > smallPrint*p.size || !citedYear.MatchString(first.text) {
		return false
	}
	next, years := 1, 0
	for _, current := range p.pieces[i:] {
		if current.role != undecided {
			continue
		}
		if !sameSize(current.size(), first.size()) || next > 2*fewest {
			break
		}
		years += len(citedYear.FindAllString(current.text, -1))
		for _, line := range current.lines {
			if labelOf(line) == next {
				next++
			}
		}
	}
	return next > fewest && years >= fewest
}

// endsReferences reports whether the piece is a table or a caption after which the list does not go on, as in a manuscript.
func (p *paper) endsReferences(i int) bool {
	const linesToAYear = 5
	isFloat := func(other *piece) bool {
		return other.role == table || other.role == caption || document.IsCaption(other.text)
	}
	if !isFloat(p.pieces[i]) {
		return false
	}
	count, years := 0, 0
	for _, later := range p.pieces[i:] {
		if count > 2*longestEntry || document.StandardHeading(later.text) != schemas.SectionUnknown {
			break
		}
		if later.role == undecided && !isFloat(later) {
			count, years = count+len(later.lines), years+len(citedYear.FindAllString(later.text, -1))
		}
	}
	return years*linesToAYear <= count
}
