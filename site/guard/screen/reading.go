package screen

import (
	"bytes"
	"path"
	"strings"
)

// format is what decides which parts of a text are shown.
type format int

const (
	prose format = iota
	latex
	// quoted shows only its strings, as JSON and DOT do.
	quoted
	// wordIndex is a shard of the search index with single words, which have lost the phrases that they stood in.
	wordIndex
	table
	// code shows nothing.
	code
)

// formatWords are words of SVG, DOT, LaTeX, PDF and the search index that the program's own files need not hold.
const formatWords = ` svg xmlns xlink http www w3 org tspan polygon polyline ellipse circle rect path points transform translate scale rotate
 viewbox anchor middle stroke dasharray opacity helvetica sans serif digraph graph node edge cluster nodesep ranksep shape filled fillcolor
 fontname fontsize arrowsize arrowhead penwidth ratio compress documentclass usepackage begin end picture tabular textbf emph bibliography
 stream endstream endobj xref trailer length filter flatedecode font descriptor subtype catalog pages parent resources contents mediabox annots
 border producer creator adobe purl rdf description receivesearchshard context badge tone`

func formatOf(name, text string) format {
	switch shard, isShard := strings.CutPrefix(text, `receiveSearchShard("`); {
	case isShard && strings.HasPrefix(shard, "entries"):
		return quoted
	case isShard:
		return wordIndex
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".tex", ".sty", ".cls":
		return latex
	case ".json", ".jsonl", ".ipynb", ".sarif", ".dot":
		return quoted
	case ".csv", ".tsv":
		return table
	case ".css", ".js":
		return code
	}
	return prose
}

// asWritten is all of a text, with its escapes undone.
func asWritten(text string) []byte {
	reading := []byte(text)
	unescape(reading, requoted)
	return reading
}

// asShown is what a reader sees of a text. Markup of every kind goes, since one format often holds another.
func asShown(f format, text string) []byte {
	if f == code {
		return nil
	}
	reading, backslashes := []byte(text), unquoted
	switch f {
	case quoted, wordIndex:
		keepStrings(reading)
		backslashes = quotedOnce
	case table:
		fill(reading[:bytes.IndexByte(reading, '\n')+1], ' ')
	case latex:
		dropComments(reading)
	default:
	}
	dropTags(reading)
	if unescape(reading, backslashes) {
		dropTags(reading)
	}
	dropCommands(reading)
	dropEmphasis(reading)
	return reading
}

func fill(text []byte, with byte) {
	for i := range text {
		text[i] = with
	}
}

// keepStrings blanks all but the strings that are not the keys of an object.
func keepStrings(text []byte) {
	for at := 0; at < len(text); at++ {
		if text[at] != '"' {
			text[at] = ' '
			continue
		}
		start := at
		for at++; at < len(text) && text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
		if at+1 < len(text) && text[at+1] == ':' {
			fill(text[start:at], ' ')
		}
	}
}
