package pdfium

import (
	"slices"

	"github.com/tetratelabs/wazero/experimental"
)

// usualMemory is enough for most papers with all their pages loaded.
const usualMemory = 64 << 20

// memories hands one instance's memory on to the next, wiped, since new pages from the system cost several times as much.
type memories struct{ spare []byte }

// Allocate implements [experimental.MemoryAllocator].
func (m *memories) Allocate(_, _ uint64) experimental.LinearMemory {
	taken := &memory{m, m.spare}
	if m.spare == nil {
		taken.bytes = make([]byte, 0, usualMemory) // Unlike growing, this touches no page until it is used.
	}
	m.spare = nil
	return taken
}

// memory is zero beyond its length.
type memory struct {
	from  *memories
	bytes []byte
}

// Reallocate implements [experimental.LinearMemory].
func (m *memory) Reallocate(size uint64) []byte {
	m.bytes = slices.Grow(m.bytes, int(size)-len(m.bytes))[:size]
	return m.bytes
}

// Free implements [experimental.LinearMemory].
func (m *memory) Free() {
	if cap(m.bytes) == usualMemory {
		clear(m.bytes)
		m.from.spare = m.bytes[:0]
	}
	m.bytes = nil
}
