package guard

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"paperaudit/internal/folder"
	"paperaudit/internal/textenc"
	"paperaudit/schemas"
	"paperaudit/site/guard/screen"
	"paperaudit/site/report"
)

const (
	// deepest is how many containers may lie within one another, and mostUnpacked what one file's may come to, in bytes.
	deepest, mostUnpacked = 6, 256 << 20
	// mostPerFile is how many places of one file are reported.
	mostPerFile = 20
	// tablePiece is how much of a CSV file is screened at once, since that takes ten times its size in memory.
	tablePiece = 4 << 20
)

type kind int

const (
	textual kind = iota
	pdf
	zipped
	gzipped
	binary
)

func kindOf(data []byte) kind {
	head := data[:min(len(data), 1<<10)]
	has := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case has("%PDF-") || bytes.Contains(head, []byte("%PDF-")) && bytes.Contains(data, []byte("\nendobj")):
		return pdf
	case has("PK\x03\x04"):
		return zipped
	case has("\x1f\x8b\x08"):
		return gzipped
	case bytes.IndexByte(head, 0) >= 0 && !has("\xff\xfe") && !has("\xfe\xff"):
		return binary
	}
	return textual
}

// decoded reads a file of no known encoding as Windows would, since whoever gets it must find no term that way.
func decoded(data []byte) string {
	if text, err := textenc.Decode(data); err == nil {
		return text
	}
	western, _ := charmap.Windows1252.NewDecoder().Bytes(data) // It replaces what it cannot read.
	return string(western)
}

// inspection is the look into one outgoing file.
type inspection struct {
	*Guard
	ctx      context.Context
	file     string
	room     int64
	problems []schemas.Diagnostic
}

// part is the file itself, or something within it.
type part struct {
	name  string
	depth int
	// within says in words where it lies, and line is that of the file.
	within string
	line   int
}

func (p part) inner(name, within string) part { return part{name, p.depth + 1, within, p.line} }

// inspect returns an error for each term in a file, and a warning for each that an exception protects. They are not masked.
func (g *Guard) inspect(ctx context.Context, name string, data []byte) []schemas.Diagnostic {
	in := &inspection{Guard: g, ctx: ctx, file: name, room: mostUnpacked}
	if err := in.look(part{name: name}, data); err != nil {
		in.problems = append(in.problems, problem(ruleUnscreened, name, "it cannot be screened: "+err.Error(), "Save it anew, or take it out."))
	}
	schemas.SortDiagnostics(in.problems)
	return slices.Compact(in.problems)
}

func (in *inspection) look(p part, data []byte) error {
	if p.depth > deepest {
		return errors.New("it is packed too deeply")
	}
	if p.depth > 0 && in.barredContent[folder.Sum(data)] {
		in.problems = append(in.problems, in.barred(in.file))
	}
	switch kindOf(data) {
	case pdf:
		return in.lookInPDF(p, data)
	case zipped:
		return in.lookInZip(p, data)
	case gzipped:
		stream, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return err
		}
		return in.unpack(p.inner(strings.TrimSuffix(p.name, ".gz"), " in its packed content"), stream)
	case binary:
		in.lookInBinary(p, data)
		return nil
	}
	if text, err := textenc.Decode(data); err == nil {
		return in.lookInText(p, text)
	}
	// It may also be UTF-8 but for a stray byte.
	return errors.Join(in.lookInText(p, decoded(data)), in.lookInText(p, string(data)))
}

func (in *inspection) lookInText(p part, text string) error {
	places := report.NewPlaces(text)
	for start := 0; start < len(text); {
		end := len(text)
		if path.Ext(p.name) == ".csv" {
			end = endOfRow(text, start, start+tablePiece)
		}
		for _, s := range in.screens() {
			in.report(p, s.Terms(p.name, text[start:end]), func(offset int) (int, int) { return places.Of(start + offset) })
		}
		for offset, data := range screen.Base64(text[start:end]) {
			inner := p.inner("", " in base64")
			if p.depth == 0 {
				inner.line, _ = places.Of(start + offset)
			}
			if err := in.look(inner, data); err != nil {
				return err
			}
		}
		start = end
	}
	return nil
}

// endOfRow is the first line break from the given offset that is not within quotes.
func endOfRow(text string, start, from int) int {
	quoted := false
	for at := start; at < len(text); at++ {
		if quoted = quoted != (text[at] == '"'); text[at] == '\n' && !quoted && at >= from {
			return at
		}
	}
	return len(text)
}

// report notes the hits in a part. Only in the file itself can they be placed.
func (in *inspection) report(p part, hits []screen.Hit, place func(offset int) (line, column int)) {
	counts := map[bool]int{}
	for _, hit := range hits {
		if counts[hit.Excepted]++; counts[hit.Excepted] > mostPerFile {
			continue
		}
		d := problem(RuleTerm, in.file, fmt.Sprintf("it holds term %d of the IP policy%s", hit.Number, p.within),
			"Reword it, or add the longer phrase that it stands in to redline_exceptions.")
		if hit.Excepted {
			d.Severity, d.Rule, d.Remedy = schemas.LevelWarning, ruleException, "Make sure that the exception was meant for this place."
			d.Message += ", which an exception protects"
		}
		if p.depth == 0 {
			d.Line, d.Column = place(hit.Start)
		} else if p.line > 0 {
			d.Line, d.Column = p.line, 1
		}
		in.problems = append(in.problems, d)
	}
}
