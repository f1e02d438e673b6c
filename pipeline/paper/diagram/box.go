package diagram

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/schemas"
)

// Entry is a count in a box, with the words that say of what.
type Entry struct {
	In prose.Sentence
	N  int
	// Printed is N as it stands there.
	Printed string
	// Parts are the entries listed under it, such as the reasons for an exclusion.
	Parts []*Entry

	// indent is in points. bulleted is set for an item of a list.
	indent   int
	bulleted bool
}

// Box is a framed text, or some words between frames.
type Box struct {
	Block *schemas.Block
	// Entries are those that are no part of another. A label has none.
	Entries []*Entry
	// Label is the words of the box before it in its column, if that has no count: often an arm's name.
	Label string
	// Stage is what the first entry says of those it counts. It is empty for a loss, and unspecified if it says nothing that we know.
	Stage schemas.FlowStage
	// Parent is the box that it follows from, and Children those that follow from it. A loss has neither.
	Parent   *Box
	Children []*Box
	// Confirmed is set when its count takes part in a step that adds up.
	Confirmed bool

	left, top, right, bottom int
}

// N is the first count of the box.
func (b *Box) N() int { return b.Entries[0].N }

const bullets = "•●○◦▪■□►▶➢♦◆∙·*-–—¨\uFFFD "

var (
	number = `(\d{1,3}(?:[, \x{2009}\x{202F}]\d{3})+|\d{1,9})`
	// The three ways to print a count: "Excluded (n = 12)", "12 excluded" and "Excluded: 12".
	labelled = pattern.MustCompile(`\b[nNk] ?[=:] ?` + number + `\b(?:[,;]? ?\(?[\d.]+ ?%)?[)\]]*`)
	leading  = pattern.MustCompile(`^` + number + `(?:$| (?:\([\d.]+ ?%\) ?)?(\pL*))`)
	trailing = pattern.MustCompile(`(?:[:=(] ?|\pL,? )` + number + `\)?$`)
	// endsOpen is the end of a line whose next starts with a number that counts nobody.
	endsOpen = pattern.MustCompile(`(?i)(?:[=<>≤≥]|\b(?:n|at|of|than|within|last|week|month|day|visit|type|stage|grade|age|aged|and|to|in))$`)
	numbered = pattern.MustCompile(`(?i)\b(?:week|month|day|year|visit|group|arm|phase|stage|wave|period|study|cohort|t)s? \d+$`)
)

// line is a line of a box, without its bullet.
type line struct {
	start, end, indent int
	bulleted           bool
}

func linesOf(block *schemas.Block) (lines []line) {
	for i, at := range block.Shape.Lines {
		l := line{start: at[0], end: len(block.Text), indent: at[1]}
		if i+1 < len(block.Shape.Lines) {
			l.end = block.Shape.Lines[i+1][0]
		}
		if l.start < 0 || l.start > l.end || l.end > len(block.Text) {
			return nil // The text was edited.
		}
		text := strings.TrimLeftFunc(block.Text[l.start:l.end], func(r rune) bool { return strings.ContainsRune(bullets, r) || r >= 0xE000 && r <= 0xF8FF })
		l.bulleted, l.start = l.end-len(text) > l.start, l.end-len(text)
		l.end = l.start + len(strings.TrimRight(text, " "))
		lines = append(lines, l)
	}
	return lines
}

func readBox(block *schemas.Block) *Box {
	frame := block.Shape.Frame
	box := &Box{Block: block, left: frame[0], top: frame[1], right: frame[2], bottom: frame[3]}
	lines := linesOf(block)
	var entries []*Entry
	for _, read := range []func(*schemas.Block, []line) []*Entry{labelledEntries, leadingEntries, trailingEntries} {
		if entries == nil && lines != nil {
			entries = read(block, lines)
		}
	}
	if box.Entries = nest(entries); entries != nil {
		box.Stage = stageOf(entries[0].In.Text)
	}
	return box
}

func newEntry(block *schemas.Block, lines []line, start, end int, printed string) *Entry {
	text := strings.TrimLeft(block.Text[start:end], bullets+",;:.)")
	entry := &Entry{In: prose.Sentence{Block: block, Start: end - len(text), Text: strings.TrimRight(text, bullets+",;:")}, Printed: printed}
	entry.N, _ = notation.ParseCount(strings.Join(strings.Fields(printed), ""))
	if at := slices.IndexFunc(lines, func(l line) bool { return l.end > entry.In.Start }); at >= 0 {
		// What runs on in a line is listed under the entry that opens it.
		entry.indent, entry.bulleted = lines[at].indent, lines[at].bulleted || entry.In.Start > lines[at].start
	}
	return entry
}

// labelledEntries end at each "n = 12", or start there if the box does. A count that opens the box heads them.
func labelledEntries(block *schemas.Block, lines []line) (entries []*Entry) {
	text, from := block.Text, 0
	matches := labelled.FindAllStringSubmatchIndex(text, -1)
	if matches == nil {
		return nil
	}
	if head := leadingEntries(block, lines[:1]); head != nil && head[0].Printed != text[matches[0][2]:matches[0][3]] {
		from = max(strings.LastIndexAny(text[:matches[0][0]], ":"), min(lines[0].end, matches[0][0]))
		entries = append(entries, newEntry(block, lines, 0, from, head[0].Printed))
	}
	countFirst := words.Letters(text[:matches[0][0]]) == ""
	for i, m := range matches {
		to := m[1]
		switch {
		case countFirst && i+1 < len(matches):
			to = matches[i+1][0]
		case countFirst, len(matches) == 1 && len(entries) == 0:
			to = len(text)
		}
		if !strings.HasPrefix(text[m[3]:], ".") || !startsWithDigit(text[m[3]+1:]) {
			entries = append(entries, newEntry(block, lines, from, to, text[m[2]:m[3]]))
		}
		from = to
	}
	return entries
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// leadingEntries start at each line that opens with a count. Words above the first belong to it.
func leadingEntries(block *schemas.Block, lines []line) (entries []*Entry) {
	var starts []int
	var counts []string
	for i, l := range lines {
		match := leading.FindStringSubmatch(block.Text[l.start:l.end])
		if match == nil || phrase.IsUnit(strings.ToLower(match[2])) || notation.OpenBrackets(block.Text[:l.start]) > 0 ||
			i > 0 && endsOpen.MatchString(block.Text[lines[i-1].start:lines[i-1].end]) {
			continue
		}
		starts, counts = append(starts, l.start), append(counts, match[1])
	}
	if len(starts) == 1 {
		starts[0] = 0
	}
	starts = append(starts, lines[len(lines)-1].end)
	for i, count := range counts {
		entries = append(entries, newEntry(block, lines, starts[i], starts[i+1], count))
	}
	return entries
}

func trailingEntries(block *schemas.Block, lines []line) (entries []*Entry) {
	from := 0
	for _, l := range lines {
		text := block.Text[l.start:l.end]
		if match := trailing.FindStringSubmatch(text); match != nil && !numbered.MatchString(text) {
			entries, from = append(entries, newEntry(block, lines, from, l.end, match[1])), l.end
		}
	}
	return entries
}

// nest puts each entry under the last one that it is set in from. A flat list goes under its first entry if it adds up to it.
func nest(entries []*Entry) (top []*Entry) {
	const leastIndent = 3 // points
	for i := 0; i < len(entries); {
		head, end := entries[i], i+1
		for end < len(entries) && (entries[end].bulleted && !head.bulleted || entries[end].indent >= head.indent+leastIndent) {
			end++
		}
		if rest := entries[i+1:]; i == 0 && len(rest) > 1 && sum(rest) == head.N {
			head.Parts = rest
			return entries[:1]
		}
		head.Parts = nest(entries[i+1 : end])
		top, i = append(top, head), end
	}
	return top
}

func sum(entries []*Entry) int { return lists.Total(entries, func(e *Entry) int { return e.N }) }

var (
	lossWords = cue.Of(`exclu*|ineligible|irrelevant|withdr*|dropped|dropout*|lost|loss|discontinu*|died|death*|declin*|refus*|failed|failure*|missing|
		removed|duplicate*|unable|unwilling|moved|not|no|never, drop out|outs`)
	// stayWords come before a loss that is over: "after duplicates removed".
	stayWords  = cue.Of(`after|remain*|without|with|included|eligible|analysed|analyzed|completed|allocated|assigned|randomi*`)
	stageWords = []struct {
		stage schemas.FlowStage
		words *cue.List
	}{
		{schemas.StageAnalysed, cue.Of(`analysed|analyzed|analysis|analyses|itt|evaluable|synthesis, intention to treat`)},
		{schemas.StageCompleted, cue.Of(`completed|completing|completers|completion|finished !baseline|screening|consent|the,
			completed|completing|finished the study|trial|follow|intervention, followed up`)},
		{schemas.StageRandomised, cue.Of(`randomi*|allocated|assigned|allocation`)},
		{schemas.StageScreened, cue.Of(`screened|screening|approached|invited|identified|eligibility`)},
		{schemas.StageEnrolled, cue.Of(`enrolled|recruited|included|consented|entered`)},
		{schemas.StageTreated, cue.Of(`received|treated|underwent`)},
	}
)

func stageOf(printed string) schemas.FlowStage {
	text := cue.Split(printed)
	if loss, found := lossWords.Find(text); found && !stayWords.In(text.Slice(0, loss.From)) || isExcluded.In(text) && !isOver.In(text) {
		return ""
	}
	for _, candidate := range stageWords {
		if candidate.words.In(text) {
			return candidate.stage
		}
	}
	return schemas.StageUnspecified
}

var isExcluded, isOver = cue.Of(`excluded`), cue.Of(`after|remain*|analysed|analyzed`)

func (e *Entry) isLoss() bool { return stageOf(e.In.Text) == "" }

// all lists the entries at every depth.
func all(entries []*Entry) (found []*Entry) {
	for _, entry := range entries {
		found = append(append(found, entry), all(entry.Parts)...)
	}
	return found
}
