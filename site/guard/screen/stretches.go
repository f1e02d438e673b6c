package screen

import (
	"cmp"
	"slices"
	"sort"
)

// stretch is the bytes from start up to end.
type stretch struct{ start, end int }

// stretches must be in order, with ends that never fall, before they can cover anything.
type stretches []stretch

// prepare puts them so. Together they cover no more than one of them did.
func (s stretches) prepare() {
	slices.SortFunc(s, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(s); i++ {
		s[i].end = max(s[i].end, s[i-1].end)
	}
}

func (s stretches) cover(inner stretch) bool {
	after := sort.Search(len(s), func(i int) bool { return s[i].start > inner.start })
	return after > 0 && s[after-1].end >= inner.end
}
