package report

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/schemas"
	"paperaudit/site/guard/screen"
)

// Topics finds an intent's forbidden topics, by their words alone.
type Topics struct{ screen *screen.Screen }

// TopicsOf takes an intent, or nil.
func TopicsOf(intent *schemas.Intent) Topics {
	if intent == nil || len(intent.ForbiddenTopics) == 0 {
		return Topics{}
	}
	topics, _ := screen.New(schemas.IPPolicy{ForbiddenTerms: intent.ForbiddenTopics}, "") // Only a pattern can fail.
	return Topics{topics}
}

// In lists the places where a text names one, in whole words or their plural. The file's name, if any, tells its markup.
func (t Topics) In(name, text string) []screen.Hit {
	if t.screen == nil {
		return nil
	}
	return slices.DeleteFunc(t.screen.Terms(name, text), func(hit screen.Hit) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:hit.Start])
		after, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[hit.End:], "s"))
		return unicode.Is(unicode.Latin, before) || unicode.Is(unicode.Latin, after)
	})
}
