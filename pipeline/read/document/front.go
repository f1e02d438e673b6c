package document

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

var (
	// afterAbstract matches the folded opening of what follows an abstract.
	afterAbstract = pattern.MustCompile(`^(?:key ?words?|k e y w o r d s|index terms|palavras chave|palabras clave|mots cles|schlusselworter|jel|subjects?|ccs concepts|citation|abbreviations|` +
		`(?:plain language|plain english|lay|author|editors?(?: s)?) (?:summary|abstract)|key (?:points|messages)|highlights|graphical abstract|(?:public )?(?:significance|impact) statement)\b`)
	// imprint matches what a publisher prints on a first page.
	imprint     = pattern.MustCompile(`^(?i:[*†‡✉ ]*(?:correspond\w+|e-?mail|received|accepted|published|copyright|citation|cite this|to cite|how to cite|key ?words|index terms|contact|doi|https?://)\b|©)`)
	articleType = pattern.MustCompile(`^(?i:(?:(?:original|research|review|short|brief|case|clinical|regular|full|length|systematic) ){1,3}(?:article|paper|report|study|research|review|communication|investigation)s?)$`)
)

// FollowsAbstract reports whether text opens like what comes after an abstract, such as the keywords.
func FollowsAbstract(text string) bool { return afterAbstract.MatchString(words.Fold(text)) }

// IsImprint reports whether text opens like a publisher's note on a first page.
func IsImprint(text string) bool { return imprint.MatchString(text) }

// IsArticleType reports whether text is the label that journals print over a title.
func IsArticleType(text string) bool { return articleType.MatchString(text) }

// IsKeywords reports whether text opens with the label of a list of keywords.
func IsKeywords(text string) bool { return strings.HasPrefix(words.Letters(text), "keyword") }
