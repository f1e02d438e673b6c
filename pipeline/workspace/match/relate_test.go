package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestRelate(t *testing.T) {
	const title = "Mulch and weeds in small town gardens"
	header := func(doi, title string, authors ...string) schemas.Header {
		return schemas.Header{DOI: doi, Title: title, Authors: authors}
	}
	trial := func(doi, title string, shift int) schemas.Header {
		paper := &schemas.Paper{Metadata: schemas.Metadata{DOI: doi, Title: title, Authors: []string{"Ada Quill"}}}
		for plot := range 20 {
			text := fmt.Sprintf("The plot took %d minutes to weed.", 100*plot+shift)
			paper.Blocks = append(paper.Blocks, schemas.Block{ContentKind: schemas.KindParagraph, Text: text})
		}
		return HeaderOf(paper)
	}
	full, plain := header("10.5555/a", title, "Ada van Quill", "Bo Reed"), header("", title, "Ada van Quill", "Bo Reed")
	for name, c := range map[string]struct {
		a, b schemas.Header
		want Relation
	}{
		"retitled":              {full, header("https://doi.org/10.5555/A", "Bark chips save labour", "Quill AV", "Reed, B."), Same},
		"misread authors":       {full, header("10.5555/a", title, "Cy Thorn"), Same},
		"preprint":              {full, header("10.5555/pre", strings.ToUpper(title), "A. van Quill", "Reed Bo", "Cy Thorn"), Same},
		"subtitle added":        {plain, header("", title+": a randomised trial", "Ada van Quill"), Same},
		"title alone":           {header("", title), plain, Likely},
		"short title alone":     {header("", "Editorial"), header("", "Editorial"), Alike},
		"protocol":              {plain, header("", title+": study protocol", "Ada van Quill"), Related},
		"next of a series":      {plain, header("", "Mulch and weeds in small village gardens", "Ada van Quill", "Bo Reed"), Related},
		"DOI alone":             {full, header("10.5555/a", "Bark chips save labour"), Related},
		"nothing to go by":      {plain, header("", "Bark chips save labour", "Ada van Quill"), Unknown},
		"empty":                 {header("", ""), header("", ""), Unknown},
		"other DOI":             {full, header("10.5555/b", "Mulch and weeds in small village gardens", "Ada van Quill", "Bo Reed"), Other},
		"other authors":         {plain, header("", title, "Cy Thorn"), Other},
		"only a surname shared": {header("", title, "Li Wang"), header("", title, "Ming Wang"), Other},
		"only a given name":     {header("", title, "Ada Quill"), header("", title, "Ada Thorn"), Other},
		"a letter on it":        {full, header("10.5555/a", title+" were miscounted", "Cy Thorn"), Other},
		"an unsigned comment":   {full, header("10.5555/a", "Comment on “"+title+"”"), Other},
		"a new title and DOI":   {trial("10.5555/pre", title, 0), trial("10.5555/a", "Bark chips save labour", 0), Same},
		"the team's next trial": {trial("", title, 0), trial("", "Bark chips save labour", 7), Unknown},
		"its erratum":           {full, header("10.5555/a", "Correction: "+title, "Ada van Quill"), Other},
	} {
		if got, back := Relate(c.a, c.b), Relate(c.b, c.a); got != c.want || back != c.want {
			t.Errorf("%s: got %d and %d, want %d", name, got, back, c.want)
		}
		if c.want >= Likely && (!finds(c.a, c.b) || !finds(c.b, c.a)) {
			t.Errorf("%s: no key is shared", name)
		}
	}
}

func finds(wanted, known schemas.Header) bool {
	filed, _ := Keys(known)
	_, sought := Keys(wanted)
	return slices.ContainsFunc(sought, func(key string) bool { return slices.Contains(filed, key) })
}

func TestTheTitlesOfASeriesAreNotAllComparedWithEachOther(t *testing.T) {
	if finds(schemas.Header{Title: "Garden notes: mulch"}, schemas.Header{Title: "Garden notes: straw"}) {
		t.Error("a shared main title is a key")
	}
}
