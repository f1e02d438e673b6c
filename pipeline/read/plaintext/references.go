package plaintext

import (
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

var (
	referenceNumber = pattern.MustCompile(`^\s*\[?(\d{1,3})(?:[.\]]|\s)(?:\s*\pL|\s*$)`)
	// firstAuthor matches "Quill A,", "van Reed, B." and the like, perhaps after a number.
	firstAuthor = pattern.MustCompile(`^\s*(?:\[?\d{1,3}[.\]]\s*)?(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\pL'’-]+(?: \p{Lu}\pL+)?(?:, \p{Lu}\.| \p{Lu}{1,3}(?:[,.:]| \(| (?:and|et) ))`)
	citedYear   = pattern.MustCompile(`\b(?:19|20)\d\d`)
)

// references reads the list that starts at i, if it opens with a number or an author, and returns the index after it.
// A converter may have shuffled its columns, or torn the numbers from their entries.
func (s *scanner) references(i int) (references []Part, end int) {
	var own []line
	last, dated := 0, false
	for ; i < len(s.lines) && !s.endsReferences(i); i = s.nextPrinted(i) {
		text := s.lines[i].text
		number := 0
		if match := referenceNumber.FindStringSubmatch(text); match != nil {
			number, _ = strconv.Atoi(match[1]) // The pattern admits only digits.
		}
		if own == nil && number != 1 && !firstAuthor.MatchString(text) {
			break
		}
		starts := number == last+1 || own == nil || dated && s.opensReference(i, own[len(own)-1].text)
		if starts && number > 0 {
			last = number
		}
		if starts && own != nil && words.Letters(own[len(own)-1].text)+words.Letters(own[0].text) != "" {
			references, own, dated = append(references, Part{Block: paragraph(own, s.words.Joint)}), nil, false
		}
		own, dated = append(own, s.lines[i]), dated || citedYear.MatchString(text)
	}
	if own != nil {
		references = append(references, Part{Block: paragraph(own, s.words.Joint)})
	}
	return references, i
}

// opensReference reports whether the line at i starts an entry, after one that already has its year.
func (s *scanner) opensReference(i int, before string) bool {
	text, before := s.lines[i].text, words.Clean(before)
	ended := strings.LastIndexAny(before, ".)]0123456789") == len(before)-1 || strings.Contains(before, "/")
	return ended && (firstAuthor.MatchString(text) ||
		s.blankAt(i-1) && s.lines[i-1].page == s.lines[i].page && !words.StartsLower(text) && words.Letters(text) != "")
}

func (s *scanner) endsReferences(i int) bool {
	text := words.Clean(s.lines[i].text)
	return document.StandardHeading(text) != schemas.SectionUnknown || document.IsCaption(text) || hashHeading.MatchString(text) ||
		document.HeadsAnnex(text)
}

// isReference reports whether a paragraph opens with a number or an author, and has a year.
func isReference(text string) bool {
	return (referenceNumber.MatchString(text) || firstAuthor.MatchString(text)) && citedYear.MatchString(text)
}
