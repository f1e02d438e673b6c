package report

// Places turns offsets in a text into lines and columns. It goes on from the last, so offsets in order cost one pass in all.
type Places struct {
	text                 string
	offset, line, column int
}

// NewPlaces starts at the top of a text.
func NewPlaces(text string) *Places { return &Places{text: text, line: 1, column: 1} }

// Of returns the place of an offset in bytes. Both count from 1, columns in characters.
func (p *Places) Of(offset int) (line, column int) {
	if offset < p.offset {
		*p = *NewPlaces(p.text)
	}
	for _, r := range p.text[p.offset:offset] {
		if p.column++; r == '\n' {
			p.line, p.column = p.line+1, 1
		}
	}
	p.offset = offset
	return p.line, p.column
}
