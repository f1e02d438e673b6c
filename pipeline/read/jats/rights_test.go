package jats

import (
	"testing"

	"paperaudit/schemas"
)

func TestOnlyTheArticlesOwnLicenceInForceOpensIt(t *testing.T) {
	const address = "https://creativecommons.org/licenses/by/4.0/"
	permit := func(terms string) string { return "<permissions>" + terms + "</permissions>" }
	reference := func(attributes string) string {
		return permit("<license><ali:license_ref " + attributes + ">" + address + "</ali:license_ref></license>")
	}
	worded := func(text string) string {
		return permit(`<license xlink:href="` + address + `"><license-p>` + text + "</license-p></license>")
	}
	for meta, want := range map[string]bool{
		reference(""):                        true,
		reference(`start_date="2021-03-04"`): true,
		reference(`start_date="2021-03-05"`): false,
		reference(`applies_to="am"`):         false,
		reference(`specific-use="am"`):       false,
		worded("Anyone may reuse it."):       true,
		worded("For teaching use only."):     false,
		worded("The data may be reused."):    false,
		"<supplementary-material>" + reference("") + "</supplementary-material>":                 false,
		permit("<copyright-statement>All rights reserved</copyright-statement>") + reference(""): false,
	} {
		doc, err := Read([]byte(`<article><front><article-meta><pub-date pub-type="collection"><year>2020</year></pub-date>
			<pub-date><day>4</day><month>3</month><year>2021</year></pub-date>` + meta + `</article-meta></front><body><p>Naps.</p></body></article>`))
		if err != nil || (doc.Metadata.Rights.Status == schemas.RightsOpen) != want || (doc.Metadata.Licence != "") != want {
			t.Errorf("%s: got %+v, %v", meta, doc.Metadata, err)
		}
	}
}
