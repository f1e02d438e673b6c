package prose

import (
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestAnEndlessSentenceIsCutBetweenClauses(t *testing.T) {
	const clause = "and it grew, t(43) = 1.21, p = .031, "
	if whole := Sentences(&schemas.Block{Text: strings.Repeat(clause, maxSentence/len(clause))}); len(whole) != 1 {
		t.Errorf("a long sentence became %d", len(whole))
	}
	for _, sentence := range Sentences(&schemas.Block{Text: strings.Repeat(clause, 500)}) {
		if len(sentence.Text) > maxSentence+len(clause) || !strings.HasSuffix(sentence.Text, "p = .031,") {
			t.Fatalf("a part of %d bytes ends in %q", len(sentence.Text), sentence.Text[len(sentence.Text)-20:])
		}
	}
}
