package pipeline

import (
	"fmt"
	"reflect"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// registrationsOf reads the entries that are at hand of a paper's own numbers, and notes in seen which files it looked for.
func (w *Workspace) registrationsOf(study *paper.Study, seen written) (entries []*schemas.RegistryStudy, err error) {
	for _, number := range study.TrialNumbers() {
		name := paths.Registration(number)
		if seen[name] = w.files.Hash(name); !w.files.Exists(name) {
			continue
		}
		entry, err := jsonfile.Load[schemas.RegistryStudy](w.files, name)
		if err != nil {
			return nil, err
		}
		if reflect.ValueOf(entry.Protocol).IsZero() {
			return nil, fmt.Errorf("%s has no protocolSection; save one study as the registry's v2 API serves it, or delete the file", w.files.Path(name))
		} else if own := entry.Protocol.Identification.Number; own != "" && own != number && !slices.Contains(entry.Protocol.Identification.Aliases, number) {
			return nil, fmt.Errorf("%s is the entry of %.20q; give it that name, or delete it", w.files.Path(name), own)
		}
		entry.Protocol.Identification.Number = number
		entries = append(entries, entry)
	}
	return entries, nil
}
