package guard

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"strings"

	"paperaudit/site/guard/screen"
)

func (in *inspection) lookInPDF(p part, data []byte) error {
	if in.workspace == nil {
		return errors.New("it holds a PDF")
	}
	text, err := in.workspace.Readers.Transcript(in.ctx, data)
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
