package rights

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// itself matches how a supplement speaks of itself. In a paper, the same words mean something with terms of its own.
var itself = pattern.MustCompile(`(?i)\b(?:this|these|the) (?:(?:online |electronic )?(?:supplementa(?:ry|l)|supporting|additional) ` +
	`(?:materials?|information|appendix|files?|data|tables?)|supplement|appendix)\b|\b(?:this|these) (?:file|workbook|spreadsheet|data ?set|data)\b`)

// AsSupplement judges a file again, now that it is known to be a supplement: what it says of "this supplement" opens or closes it.
func AsSupplement(header *schemas.Metadata, blocks []schemas.Block, besides []Passage) {
	const standIn = "this article"
	if status := header.Rights.Status; status == schemas.RightsRestricted || status == schemas.RightsSubmitted {
		return
	}
	passages := slices.Concat(passagesOf(blocks), besides)
	subjects := make([]string, len(passages))
	for i, passage := range passages {
		if subjects[i] = itself.FindString(passage.Text); subjects[i] != "" {
			passages[i].Text = strings.Replace(passage.Text, subjects[i], standIn, 1)
		}
	}
	licence, rights := judge(passages)
	for i, passage := range passages {
		isDecisive := rights.Status == schemas.RightsOpen || rights.Status == schemas.RightsRestricted
		if subjects[i] != "" && isDecisive && strings.Contains(passage.Text, strings.Trim(rights.Statement, "… ")) {
			rights.Statement = strings.Replace(rights.Statement, standIn, subjects[i], 1)
			header.Licence, header.Rights = licence, rights
			return
		}
	}
}
