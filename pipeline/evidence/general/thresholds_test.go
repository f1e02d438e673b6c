package general

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// The site may not import this package, so its method page words the thresholds itself.
func TestTheMethodPageStatesTheThresholdsInForce(t *testing.T) {
	spelt := map[int]string{2: "two", 3: "three", 4: "four", 5: "five"}
	for file, statements := range map[string][]string{
		"render/corpus/method.go": {
			fmt.Sprintf("At least %d papers and %d studies, of which %d%% agree, with half", strongPapers, strongStudies, forStrongResult),
			fmt.Sprintf("At least %d papers and %d studies, of which %d%% agree.", moderatePapers, moderateStudies, forConsensus),
			fmt.Sprintf("At least %d papers, and %d%% of the studies agree.", weakPapers, forConsensus),
			fmt.Sprintf("Fewer than %d%% of the studies agree", forConsensus),
			fmt.Sprintf("Fewer than %d papers cast a vote.", weakPapers),
		},
		"templates/method.html": {
			fmt.Sprintf("A direction leads with %d%% of the votes.", toDominate),
			fmt.Sprintf("Where %s papers give the same kind of effect", spelt[fewestToPool]),
		},
	} {
		text, err := os.ReadFile("../../../../" + file)
		if err != nil {
			t.Fatal(err)
		}
		for _, statement := range statements {
			if !strings.Contains(string(text), statement) {
				t.Errorf("%s does not say %q; change it, and the manual's page on evidence, along with the code", file, statement)
			}
		}
	}
}
