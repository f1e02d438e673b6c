package pdfium

import (
	"bytes"
	"compress/zlib"
	"io"
	"strings"

	"paperaudit/pipeline/read/pdf/glyph"
)

// info reads the standard keys of the information dictionary, and those under which publishers put a DOI.
func (d *Document) info() map[string]string {
	const keyBytes = 32
	const room = scratchBytes - keyBytes
	info := map[string]string{}
	for _, key := range []string{"Title", "Author", "Subject", "Keywords", "Creator", "Producer", "CreationDate", "ModDate", "doi", "DOI", "WPS-ARTICLEDOI"} {
		copy(d.bytes(d.scratch+room, keyBytes), key+"\x00")
		length := d.callInt("FPDF_GetMetaText", d.handle, d.scratch+room, d.scratch, room)
		if value := strings.Trim(d.wideString(length, room), " \t\r\n\x00"); value != "" {
			info[key] = value
		}
	}
	return info
}

func (d *Document) bookmarks() []glyph.Bookmark {
	const deepest = 16
	var found []glyph.Bookmark
	// A damaged outline can loop.
	seen := map[uint64]bool{0: true}
	var walk func(parent uint64, depth int)
	walk = func(parent uint64, depth int) {
		for mark := d.call("FPDFBookmark_GetFirstChild", d.handle, parent); !seen[mark]; mark = d.call("FPDFBookmark_GetNextSibling", d.handle, mark) {
			seen[mark] = true
			title := d.wideString(d.callInt("FPDFBookmark_GetTitle", mark, d.scratch, scratchBytes), scratchBytes)
			bookmark := glyph.Bookmark{Title: strings.Trim(title, " \t\r\n\x00"), Depth: depth}
			if target := d.call("FPDFBookmark_GetDest", d.handle, mark); target != 0 {
				bookmark.Page = d.callInt("FPDFDest_GetDestPageIndex", d.handle, target) + 1
			}
			found = append(found, bookmark)
			if depth < deepest {
				walk(mark, depth+1)
			}
		}
	}
	walk(0, 0)
	return found
}

// findXMP searches the file for the document's metadata stream, which PDFium does not offer.
// Figures and fonts bring streams of their own; of the likeliest, the last is the newest.
func findXMP(data []byte) []byte {
	// Each stream may be inflated, so their number is bounded.
	const mostStreams = 200
	var best []byte
	bestScore := 0
	for range mostStreams {
		_, after, found := bytes.Cut(data, []byte("/XML"))
		if !found {
			break
		}
		var packet []byte
		packet, data = nextPacket(after)
		if score := documentLikeness(packet); score > 0 && score >= bestScore {
			best, bestScore = packet, score
		}
	}
	return bytes.Clone(best)
}

// nextPacket reads the stream whose dictionary data begins inside.
func nextPacket(data []byte) (packet, rest []byte) {
	const longestDictionary, longestPacket = 256, 1 << 20
	start := bytes.Index(data[:min(len(data), longestDictionary)], []byte("stream"))
	if start < 0 {
		return nil, data
	}
	packet, rest, _ = bytes.Cut(data[start+len("stream"):], []byte("endstream"))
	packet = bytes.TrimLeft(packet, "\r\n")
	if inflater, err := zlib.NewReader(bytes.NewReader(packet)); err == nil {
		packet, _ = io.ReadAll(io.LimitReader(inflater, longestPacket)) // What inflates before an error still serves.
	}
	return packet, rest
}

// documentLikeness is zero for what is no XMP, or describes an illustration.
func documentLikeness(packet []byte) int {
	has := func(text string) bool { return bytes.Contains(packet, []byte(text)) }
	switch {
	case !has("rdf:RDF"):
		return 0
	case has(":doi"), has("doi:"), has("prism:"):
		return 3
	case has("Illustrator"), has("Photoshop"), has(">image/"), has("application/postscript"):
		return 0
	case has("Producer"):
		return 2
	}
	return 1
}
