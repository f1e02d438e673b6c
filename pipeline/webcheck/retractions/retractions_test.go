package retractions

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// sample is fiction, in the list's own shape.
const sample = `Record ID,Title,Journal,Author,RetractionDate,RetractionDOI,OriginalPaperDate,OriginalPaperDOI,OriginalPaperPubMedID,RetractionNature,Notes,
1,Moss "tea" and sleep,Fiction,Ada Quill,2/6/2023 0:00,10.5555/GONE,6/1/2015 0:00,10.5555/Moss,123,Retraction,"Two
lines",
2,Crème of lichen,Fiction,Unavailable,10/28/2021 0:00,Unavailable,0:00,,0,Expression of concern,,
`

func dated(first, second string) string {
	return strings.NewReplacer("2/6/2023 0:00", first, "10/28/2021 0:00", second).Replace(sample)
}

func TestAListSavedAgainGivesTheSameEntries(t *testing.T) {
	want := []Entry{
		{DOI: "10.5555/moss", PMID: "123", Title: `Moss "tea" and sleep`, FirstAuthor: "Ada Quill", Journal: "Fiction", Year: 2015, Nature: "retraction", NoticeDOI: "10.5555/gone", Date: "2023-02-06"},
		{Title: "Crème of lichen", Journal: "Fiction", Nature: "expression_of_concern", Date: "2021-10-28"},
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(sample, ",", "\t"))
	for name, text := range map[string]string{
		"as served": sample, "UTF-16 with tabs": wide, "twice its header": sample + strings.SplitAfter(sample, "\n")[0],
		"by Excel":          "\ufeffsep=;\r\n" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(sample) + ";;;\r\n",
		"old line ends":     strings.ReplaceAll(sample, "\n", "\r"),
		"under a title":     "Downloaded today\n\n" + strings.Replace(sample, "OriginalPaperDOI", " original paper doi", 1),
		"DOIs as addresses": strings.ReplaceAll(sample, "10.5555", "https://doi.org/10.5555"),
		"day first":         dated("06.02.2023 00:00", "28.10.2021 00:00"), "ISO": dated("2023-02-06T00:00:00", "2021/10/28"),
		"short years": dated("2/6/23 12:00 AM", "10/28/21"), "named months": dated("6-Feb-23", `"October 28, 2021"`), "serial days": dated("44963", "44497.0"),
	} {
		list, err := Read(strings.NewReader(text))
		if err != nil || !reflect.DeepEqual(list.Entries, want) || list.Latest != "2023-02-06" || list.Warnings != nil {
			t.Errorf("%s: got %+v, %v", name, list, err)
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for want, text := range map[string]string{
		"no row names the column OriginalPaperDOI": "<html>Sign in</html>", "not Retraction Watch's list": "", "save the list in it as CSV": "PK\x03\x04",
		"no column RetractionNature": strings.Replace(sample, "RetractionNature", "Kind", 1), "no row below its header": strings.SplitAfter(sample, "\n")[0],
		"line 4 has 5 cells": strings.Split(sample, "28/2021")[0], "line 4 has 15 cells": strings.Replace(sample, "Crème of", "Crème, of, the, old", 1),
		"line 2 has the day first (26/2/2023), and line 4 the month": dated("26/2/2023", "10/28/2021"),
		"either the day or the month may come first in 06.02.2023":   dated("06.02.2023", ""),
		"first on line 4, RetractionDate is no date":                 dated("", "31/31/2021"),
		"first on line 4, some letters are not UTF-8":                strings.Replace(sample, "è", "\xe8", 1),
	} {
		list, err := Read(strings.NewReader(text))
		if got := fmt.Sprint(list, err); !strings.Contains(got, want) {
			t.Errorf("want %q, got %s", want, got)
		}
	}
}

// BenchmarkAListOfRealSize reads 70,000 rows, of 65 MB.
func BenchmarkAListOfRealSize(b *testing.B) {
	header, _, _ := strings.Cut(sample, "1,Moss")
	rows := strings.Repeat("1,Moss tea and sleep,Fiction,Ada Quill,2/6/2023 0:00,10.5555/n,6/1/2015 0:00,10.5555/m,0,Retraction,"+strings.Repeat("note ", 162)+",\n", 70_000)
	for b.Loop() {
		if _, err := Read(io.MultiReader(strings.NewReader(header), strings.NewReader(rows))); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if list, err := Read(strings.NewReader(text)); err == nil && len(list.Latest) != 0 && len(list.Latest) != len("2023-02-06") {
			t.Errorf("the latest date is %q", list.Latest)
		}
	})
}
