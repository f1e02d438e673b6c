package workspace

import (
	"bytes"
	"cmp"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/model/ground"
	"paperaudit/schemas"
)

// StoreRecord adds what only code can, and returns the hash of the file. A protected record that it replaces is kept.
func (c *Contents) StoreRecord(record *schemas.Record, paper *schemas.Paper) (hash string, err error) {
	id := paper.PaperID
	ground.ReportPlantedText(record, paper)
	if found := stored.Open(c.files, id).Load(paper); found.Current {
		evidence.Link(record, found.Findings)
	}
	record.Provenance.SourceSHA256, record.Provenance.TextSHA256 = paper.Source.SHA256, TextHash(paper)
	record.Provenance.SupplementsSHA256 = SupplementsHash(paper.Supplements)
	record.Provenance.Rubric = cmp.Or(record.Provenance.Rubric, schemas.RubricVersion)
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		if record.Provenance.Seal, err = sealOf(*record); err != nil {
			return "", err
		}
	}
	data, err := schemas.Encode(record)
	if err != nil {
		return "", err
	}
	// Asking only now also saves an edit made while the analyst was at work.
	if c.IsProtected(id) && c.files.Hash(paths.Record(id)) != folder.Sum(data) {
		if err := c.KeepCopy(paths.Record(id), func(hash string) string { return paths.KeptRecord(id, hash) }); err != nil {
			return "", err
		}
	}
	write := c.files.Keep
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		write = c.files.Write
	}
	_, err = write(paths.Record(id), data)
	return folder.Sum(data), err
}

// KeepCopy saves a file that is about to be replaced, under a name made from its hash.
func (c *Contents) KeepCopy(name string, copyName func(hash string) string) error {
	data, err := c.files.Read(name)
	if err == nil {
		err = c.files.KeepCopy(c.files.Path(name), copyName(folder.Sum(data)), data)
	}
	return err
}

// IsProtected reports whether there is a record that holds anyone's work but the built-in analyst's.
func (c *Contents) IsProtected(id string) bool {
	data, err := c.files.Read(paths.Record(id))
	if err != nil {
		return c.files.Exists(paths.Record(id))
	}
	return !IsSealed(data)
}

// sealPointer is where a record holds its seal, which cannot cover itself.
var sealPointer = []string{"provenance", "seal"}

func sealOf(record schemas.Record) (string, error) {
	data, err := schemas.Encode(&record)
	if err != nil {
		return "", err
	}
	content, _, err := jsonfile.Canonical(data, sealPointer...)
	return folder.Sum(content), err
}

// IsSealed looks at the file's content and not its bytes, since a formatter or
// a change of line endings is no edit; and not at the Go type, since an added field is one.
func IsSealed(data []byte) bool {
	content, seal, err := jsonfile.Canonical(data, sealPointer...)
	return err == nil && seal == folder.Sum(content)
}

// Resealed keeps a record that was the built-in analyst's own from counting as edited, now that it has been trimmed.
func Resealed(trimmed, original []byte) []byte {
	if bytes.Equal(trimmed, original) || !IsSealed(original) {
		return trimmed
	}
	content, _, _ := jsonfile.Canonical(trimmed, sealPointer...) // It parses as the original did.
	return jsonfile.Rewritten(validate.ReadRecord("", trimmed).Source, map[string]string{"/" + strings.Join(sealPointer, "/"): folder.Sum(content)})
}
