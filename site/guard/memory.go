package guard

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
)

// memory has the contents that have passed, each as its hash and its extension.
type memory struct {
	mutex sync.Mutex
	// earlier passed in the last run, and current have been met in this one.
	earlier, current map[string]bool
}

func (m *memory) recalls(key string) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.earlier[key] {
		m.current[key] = true
	}
	return m.current[key]
}

func (m *memory) note(key string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.current != nil {
		m.current[key] = true
	}
}

// Remember spares the guard the contents that passed the last run of this name, under the same rules and the same program.
func (g *Guard) Remember(name string) (save func() error) {
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if !g.HasPolicy() || err != nil {
		return func() error { return nil }
	}
	files, file := g.workspace.Folder(), paths.Cache+"/screened-"+name
	heading := folder.Sum(fmt.Appendf(nil, "%s %d %d", g.Fingerprint(), info.Size(), info.ModTime().UnixNano())) + "\n"
	g.memory.earlier, g.memory.current = map[string]bool{}, map[string]bool{}
	data, _ := files.Read(file) // Without it, everything is screened.
	if keys, valid := strings.CutPrefix(string(data), heading); valid {
		for key := range strings.SplitSeq(keys, "\n") {
			g.memory.earlier[key] = true
		}
	}
	return func() error {
		_, err := files.Write(file, []byte(heading+strings.Join(slices.Sorted(maps.Keys(g.memory.current)), "\n")))
		return err
	}
}
