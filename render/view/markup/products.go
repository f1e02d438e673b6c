package markup

import (
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// productParser keeps the asterisks of 2*3*4 and of group*time, which Markdown would take for emphasis and drop.
type productParser struct{}

func (productParser) Trigger() []byte { return []byte{'*'} }

func (productParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	stars := 0
	for stars < len(line) && line[stars] == '*' {
		stars++
	}
	before := block.PrecendingCharacter()
	after, _ := utf8.DecodeRune(line[stars:])
	endsOperand, startsOperand := unicode.IsDigit(before) || before == ')' || before == '%', unicode.IsDigit(after) || after == '('
	// In *R*2 and *t*(78) the asterisk closes a symbol's italics.
	endsOperand = endsOperand || isCased(before) && !closes(block, segment)
	if !endsOperand || !startsOperand && !isCased(after) {
		return nil
	}
	block.Advance(stars)
	return ast.NewTextSegment(segment.WithStop(segment.Start + stars))
}

// isCased is false in scripts without spaces, where emphasis has a letter on both sides.
func isCased(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }

// closes reports whether the word before an asterisk starts with one that opens emphasis.
func closes(block text.Reader, at text.Segment) bool {
	return opensWord.Match(block.Source()[max(0, at.Start-longestSymbol):at.Start])
}

// longestSymbol, in bytes, bounds the look back.
const longestSymbol = 40

var opensWord = regexp.MustCompile(`(?:^|[\s(\[])\*+\pL[\pL ]*$`)
