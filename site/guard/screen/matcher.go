package screen

// matcher is an Aho-Corasick automaton: it finds any number of keys at one table look-up for each byte.
type matcher struct {
	// class numbers the bytes that the keys use from 1, which keeps the table narrow.
	class [256]int32
	width int32
	// next has a row for each state, and a column for each class.
	next []int32
	// ends lists, for each state, the keys that end there.
	ends [][]int
}

func newMatcher(keys [][]byte) *matcher {
	m := &matcher{width: 1, ends: make([][]int, 1)}
	for _, key := range keys {
		for _, b := range key {
			if m.class[b] == 0 {
				m.class[b] = m.width
				m.width++
			}
		}
	}
	m.next = make([]int32, m.width)
	for i, key := range keys {
		state := int32(0)
		for _, b := range key {
			at := state*m.width + m.class[b]
			if m.next[at] == 0 {
				m.next[at] = int32(len(m.ends))
				m.next, m.ends = append(m.next, make([]int32, m.width)...), append(m.ends, nil)
			}
			state = m.next[at]
		}
		m.ends[state] = append(m.ends[state], i)
	}
	m.link()
	return m
}

// link lets each state go on as the longest of its suffixes would, wherever it has no way of its own.
func (m *matcher) link() {
	suffix := make([]int32, len(m.ends))
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		for class := range m.width {
			at, fallback := state*m.width+class, int32(0)
			if state != 0 {
				fallback = m.next[suffix[state]*m.width+class]
			}
			if child := m.next[at]; child == 0 {
				m.next[at] = fallback
			} else {
				suffix[child], m.ends[child] = fallback, append(m.ends[child], m.ends[fallback]...)
				queue = append(queue, child)
			}
		}
	}
}

// find gives the index of each key in text, and the offset just after it.
func (m *matcher) find(text []byte, found func(key, end int)) {
	state := int32(0)
	for i, b := range text {
		state = m.next[state*m.width+m.class[b]]
		for _, key := range m.ends[state] {
			found(key, i+1)
		}
	}
}
