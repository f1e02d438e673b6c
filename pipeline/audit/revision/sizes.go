package revision

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/schemas"
)

func groupOf(size flow.Size) string {
	if size.Arm == nil {
		return "the sample"
	}
	return cmp.Or(size.Arm.Label(), "the comparator")
}

func nameOf(size flow.Size) string {
	if size.Stage == schemas.StageUnspecified {
		return groupOf(size)
	}
	return groupOf(size) + ", " + string(size.Stage)
}

// compareSizes names the changes that are of a group's size, and adds those whose sentence was rewritten past recognition.
func (r *Revision) compareSizes(before, after *schemas.Paper) {
	if r.before.numbers == r.after.numbers {
		return
	}
	olds, news := paper.Read(before).GroupSizes(), paper.Read(after).GroupSizes()
	for i := range r.Changes {
		r.Changes[i].nameSize(olds)
	}
	for _, old := range olds {
		isSame := func(size flow.Size) bool { return nameOf(size) == nameOf(old) }
		later := lists.Filter(news, isSame)
		if len(later) == 0 || slices.ContainsFunc(later, func(size flow.Size) bool { return size.N == old.N }) {
			continue
		}
		was, oldN, found := r.before.locate(old)
		now, newN, isFound := r.after.locate(later[0])
		isListed := slices.ContainsFunc(r.Changes, func(c Change) bool { return c.was == was || c.now == now })
		if found && isFound && !isListed && r.FateOf(was.Text, was.Location()) != Unchanged &&
			r.before.outnumbers(r.after, keyOf([]token{oldN})) && r.after.outnumbers(r.before, keyOf([]token{newN})) {
			r.add(was, now, []swap{{oldN, newN}})
			r.Changes[len(r.Changes)-1].Size = nameOf(old)
		}
	}
}

// nameSize prefers a size that was read from the passage itself. Elsewhere a number is taken for one only if it is too large to agree by chance.
func (c *Change) nameSize(sizes []flow.Size) {
	const telling = 100
	for _, size := range sizes {
		if !slices.ContainsFunc(c.swaps, func(s swap) bool { return s.was.text == strconv.Itoa(size.N) }) {
			continue
		}
		if c.was.holds(size) {
			c.Size = nameOf(size)
			return
		}
		if size.N >= telling {
			c.Size = cmp.Or(c.Size, groupOf(size))
		}
	}
	if slices.ContainsFunc(c.swaps, func(s swap) bool { return c.was.looksLikeSize(s.was) }) {
		c.Size = cmp.Or(c.Size, "a group")
	}
}

// looksLikeSize is for an "n = 925" that the study has no place for.
func (p *passage) looksLikeSize(t token) bool {
	at := slices.Index(p.tokens, t)
	return at > 0 && p.tokens[at-1].text == "n" && strings.Contains(p.Text[p.tokens[at-1].end:t.start], "=")
}

func (p *passage) holds(size flow.Size) bool {
	return p.Block == size.In.Block && p.Start < size.In.Start+len(size.In.Text) && size.In.Start < p.Start+len(p.Text)
}

// locate finds the passage and the number that a size was read from.
func (t text) locate(size flow.Size) (in *passage, n token, found bool) {
	for _, p := range t.passages {
		if !p.holds(size) {
			continue
		}
		if at := slices.IndexFunc(p.tokens, func(t token) bool { return t.text == strconv.Itoa(size.N) }); at >= 0 && p.isLegible(p.tokens[at]) {
			return p, p.tokens[at], true
		}
	}
	return nil, token{}, false
}
