package guard

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/internal/checksum"
	"paperaudit/site/internal/report"
	"paperaudit/site/internal/screen"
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

func decoded(data []byte) string {
	if text, err := pipeline.DecodeText(data); err == nil {
		return text
	}
	return string(data)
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
	if p.depth > 0 && in.barredContent[checksum.Of(data)] {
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
	default:
		return in.lookInText(p, decoded(data))
	}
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

func (in *inspection) lookInPDF(p part, data []byte) error {
	if in.workspace == nil {
		return errors.New("it holds a PDF")
	}
	text, err := in.workspace.Transcript(in.ctx, data)
	if err != nil {
		return err
	}
	for _, s := range in.screens() {
		page, counted, pages := 1, 0, strings.Count(text, "\f")
		for _, hit := range s.Terms("", text) {
			page, counted = page+strings.Count(text[counted:hit.Start], "\f"), hit.Start
			where := fmt.Sprintf(" on page %d", page)
			if page > pages {
				where = " in its metadata"
			}
			in.report(p.inner("", where), []screen.Hit{hit}, nil)
		}
	}
	// Links, notes and fields are objects, which may be packed in streams of their own.
	objects := p.inner("", " in its metadata")
	in.lookInBinary(objects, data)
	for rest, found := data, true; found && in.room > 0; {
		if _, rest, found = bytes.Cut(rest, []byte("/ObjStm")); found {
			_, rest, found = bytes.Cut(rest, []byte("stream"))
		}
		if stream, err := zlib.NewReader(bytes.NewReader(bytes.TrimLeft(rest, "\r\n"))); err == nil {
			packed, _ := in.read(stream) // PDFium has accepted the file, so what can be unpacked is all there is.
			in.lookInBinary(objects, packed)
		}
	}
	return nil
}

func (in *inspection) lookInBinary(p part, data []byte) {
	text := screen.Strings(data)
	for _, s := range in.screens() {
		in.report(p.inner("", p.within), s.TermsInBinary(text), nil)
	}
}

func (in *inspection) lookInZip(p part, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, member := range archive.File {
		stream, err := member.Open()
		if err != nil {
			return err
		}
		within := " in its part " + member.Name
		err = errors.Join(in.lookInText(p.inner("", within), member.Name), in.unpack(p.inner(member.Name, within), stream), stream.Close())
		if err != nil {
			return err
		}
	}
	return nil
}

func (in *inspection) unpack(p part, stream io.Reader) error {
	data, err := in.read(stream)
	if err != nil {
		return err
	}
	return in.look(p, data)
}

func (in *inspection) read(stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, in.room))
	if in.room -= int64(len(data)); in.room == 0 {
		err = fmt.Errorf("it unpacks to more than %d MB", mostUnpacked>>20)
	}
	return data, err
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
