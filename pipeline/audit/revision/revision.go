// Package revision compares the texts of two versions of a paper, which may have come in different formats.
//
// Sentences and rows are paired by their words. A number has changed where another stands in its place, and only if the old one
// is gone from its surroundings: two readings of one text break it up differently, but keep its numbers.
package revision

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Revision is two versions of a paper, with their passages paired.
type Revision struct {
	before, after text
	// became has the later version of each passage that has one.
	became map[*passage]*passage
	// Changes are the numbers that changed: sizes first, and then in the order of the paper.
	Changes []Change
}

// Change is a passage in which some numbers changed.
type Change struct {
	// Size says whose size changed, such as "the sample, randomised". It is empty for other numbers.
	Size string
	// Before and After are the numbers, as printed.
	Before, After []string
	Was, Now      schemas.Wording

	was, now *passage
	swaps    []swap
}

// swap is a number and the one that took its place.
type swap struct{ was, now token }

// Compare pairs the passages of two versions, and finds the numbers that changed.
func Compare(before, after *schemas.Paper) *Revision {
	r := &Revision{before: readText(before), after: readText(after)}
	r.became = align(r.before.passages, r.after.passages)
	for _, was := range r.before.passages {
		if now := r.became[was]; now != nil && now.key != was.key && was.isOfStudy() && now.isOfStudy() {
			r.add(was, now, r.swapsIn(was, now))
		}
	}
	r.compareSizes(before, after)
	slices.SortStableFunc(r.Changes, func(a, b Change) int { return lists.OneIf(a.Size == "") - lists.OneIf(b.Size == "") })
	return r
}

func (r *Revision) add(was, now *passage, swaps []swap) {
	if len(swaps) == 0 {
		return
	}
	olds, news := lists.Map(swaps, func(s swap) token { return s.was }), lists.Map(swaps, func(s swap) token { return s.now })
	r.Changes = append(r.Changes, Change{
		Before: lists.Map(olds, was.printed), After: lists.Map(news, now.printed), Was: was.around(olds), Now: now.around(news), was: was, now: now, swaps: swaps,
	})
}

func (p *passage) printed(t token) string { return p.Text[t.start:t.end] }

// around quotes some numbers with the words on either side. A row is quoted from its label on.
func (p *passage) around(numbers []token) schemas.Wording {
	const reach = 7 // tokens
	from, to := slices.Index(p.tokens, numbers[0])-reach, slices.Index(p.tokens, numbers[len(numbers)-1])+reach
	quote := p.Text
	if to < len(p.tokens)-1 {
		quote = quote[:p.tokens[to].end] + " …"
	}
	if from > 0 && !p.isRow() {
		quote = "… " + quote[p.tokens[from].start:]
	}
	at := p.location()
	at.Page = p.Block.PageAt(p.Start + numbers[0].start)
	return schemas.Wording{Quote: strings.ReplaceAll(strings.TrimSpace(quote), "\t", " | "), Location: at}
}

// swapsIn looks between the tokens that two passages share, for stretches that have as many numbers in each.
func (r *Revision) swapsIn(was, now *passage) (swaps []swap) {
	if r.after.hasNumbersOf(was) || r.before.hasNumbersOf(now) {
		return nil
	}
	if olds, news := was.numbers(), now.numbers(); slices.EqualFunc(was.tokens, now.tokens, func(a, b token) bool { return a.shape() == b.shape() }) {
		return r.differing(was, now, olds, news)
	}
	const mostWordsBetween = 6
	i, j := 0, 0
	for _, shared := range append(common(was.tokens, now.tokens, token.value), [2]int{len(was.tokens), len(now.tokens)}) {
		a, b := passage{tokens: was.tokens[i:shared[0]]}, passage{tokens: now.tokens[j:shared[1]]}
		if olds, news := a.numbers(), b.numbers(); len(olds) == len(news) && max(len(a.tokens), len(b.tokens))-len(olds) <= mostWordsBetween {
			swaps = append(swaps, r.differing(was, now, olds, news)...)
		}
		i, j = shared[0]+1, shared[1]+1
	}
	return swaps
}

// differing keeps the pairs whose old number has left its surroundings, and whose new one was not there before.
func (r *Revision) differing(was, now *passage, olds, news []token) (swaps []swap) {
	for i, old := range olds {
		if old.text != news[i].text && was.isLegible(old) && now.isLegible(news[i]) && !was.isRespacedIn(now, old) &&
			r.before.outnumbers(r.after, was.setting(old)) && r.after.outnumbers(r.before, now.setting(news[i])) {
			swaps = append(swaps, swap{old, news[i]})
		}
	}
	return swaps
}

var unspaced = strings.NewReplacer(" ", "", "−", "-", "–", "-")

// isRespacedIn reports whether the other passage has a number and the signs around it, with other spaces: "− 0.2", or "F2,95" for "F 2,95".
func (p *passage) isRespacedIn(other *passage, t token) bool {
	const reach = 4 // bytes
	before, after := unspaced.Replace(p.Text[:t.start]), unspaced.Replace(p.Text[t.end:])
	setting := before[max(0, len(before)-reach):] + unspaced.Replace(p.printed(t)) + after[:min(len(after), reach)]
	return before != "" && after != "" && strings.Count(unspaced.Replace(other.Text), setting) >= strings.Count(unspaced.Replace(p.Text), setting)
}

// isLegible is false for a number that was recognised from a scan, or stands by a sign that could not be read.
func (p *passage) isLegible(t token) bool {
	unread := string(schemas.Unreadable)
	return !p.Block.OCR && !strings.HasSuffix(p.Text[:t.start], ".") &&
		!strings.HasSuffix(strings.TrimRight(p.Text[:t.start], " "), unread) && !strings.HasPrefix(p.Text[t.end:], unread)
}

// setting is a number with its neighbours.
func (p *passage) setting(t token) string {
	const reach = 2
	at := slices.Index(p.tokens, t)
	return keyOf(p.tokens[max(0, at-reach):min(len(p.tokens), at+reach+1)])
}

func (t text) outnumbers(other text, key string) bool {
	return strings.Count(t.words, key) > strings.Count(other.words, key)
}

// hasNumbersOf reports whether a row's numbers all stand in the text in the same order, if under another label.
func (t text) hasNumbersOf(p *passage) bool {
	const fewest = 3
	numbers := p.numbers()
	return p.isRow() && len(numbers) >= fewest && strings.Contains(t.numbers, keyOf(numbers))
}

// Shared is the share of the earlier version's passages that the later one has, as they were or reworded.
func (r *Revision) Shared() float64 {
	return float64(len(r.became)) / float64(max(1, len(r.before.passages)))
}

// Fate is what became of a passage.
type Fate int

// The fates, from the best known.
const (
	Unchanged Fate = iota
	Reworded
	// Gone is a passage that was removed, wholly rewritten, or not read.
	Gone
)

// Reversed is the revision from the later version to the earlier, for asking where a passage came from.
func (r *Revision) Reversed() *Revision {
	back := &Revision{before: r.after, after: r.before, became: map[*passage]*passage{}}
	for was, now := range r.became {
		back.became[now] = was
	}
	return back
}

// holding finds the passages of a quote.
func (t text) holding(quote string, at schemas.Location) []*passage {
	quote = strings.TrimSpace(quote)
	return lists.Filter(t.passages, func(p *passage) bool {
		return quote != "" && p.Block.BlockID == at.BlockID && (strings.Contains(p.Text, quote) || strings.Contains(quote, strings.TrimSpace(p.Text)))
	})
}

// FateOf says what became of a quote from the earlier version.
func (r *Revision) FateOf(quote string, at schemas.Location) (fate Fate) {
	passages := r.before.holding(quote, at)
	if passages == nil {
		passages = []*passage{newPassage(prose.Sentence{Block: &schemas.Block{}, Text: quote})}
	}
	for _, was := range passages {
		switch now := r.became[was]; {
		case now != nil && (now.key == was.key || isRespelt(was, now)), now == nil && strings.Contains(r.after.words, was.key), r.after.hasNumbersOf(was):
		case now != nil:
			fate = max(fate, Reworded)
		default:
			fate = Gone
		}
	}
	return fate
}

// isRespelt reports whether two passages differ only in where their words break.
func isRespelt(was, now *passage) bool {
	return strings.ReplaceAll(was.key, " ", "") == strings.ReplaceAll(now.key, " ", "")
}

// Became reports whether a quote from the later version is what one from the earlier has become.
func (r *Revision) Became(was, now schemas.Wording) bool {
	later := r.after.holding(now.Quote, now.Location)
	return slices.ContainsFunc(r.before.holding(was.Quote, was.Location), func(p *passage) bool { return slices.Contains(later, r.became[p]) })
}
