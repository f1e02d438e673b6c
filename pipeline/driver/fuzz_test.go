package driver

import (
	"bytes"
	"slices"
	"testing"
)

func FuzzJournal(f *testing.F) {
	f.Add(slices.Concat(record("a", seal{1}, []byte(`{}`)), record("b", seal{2}, nil), record("a", seal{3}, []byte(`7`))))
	f.Fuzz(func(t *testing.T, data []byte) {
		read := func(data []byte) *journal {
			j := &journal{places: map[string]place{}}
			j.scan(bytes.NewReader(data))
			return j
		}
		// Whatever the damage, a result that is appended after it must be found.
		mended := slices.Concat(data[:read(data).end], record("new", seal{9}, []byte("value")))
		j := read(mended)
		if at := j.places["new"]; string(mended[at.offset:at.offset+at.size]) != "value" || j.waste >= j.end {
			t.Errorf("%+v in %+v", at, j)
		}
	})
}
