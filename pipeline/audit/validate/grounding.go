package validate

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/schemas"
)

func needsText(p *pass) string {
	if p.Paper == nil {
		return "the paper's text is not at hand"
	}
	return ""
}

func needsPagedText(p *pass) string {
	if p.Paper != nil && p.Paper.Source.Pages == 0 {
		return "the source has no pages"
	}
	return needsText(p)
}

func (p *pass) pageCount() schemas.OptionalInt {
	if p.Paper != nil && p.Paper.Source.Pages > 0 {
		return p.Paper.Source.Pages
	}
	return p.record.Bibliographic.Pages
}

func needsPageCount(p *pass) string {
	if p.pageCount() <= 0 {
		return "the number of pages is not known"
	}
	return ""
}

func needsSourceHashes(p *pass) string {
	switch {
	case p.SourceSHA256 == "":
		return "the paper's file is not at hand"
	case p.record.Provenance.SourceSHA256 == "":
		return "the record does not say which file was analysed"
	}
	return ""
}

func pagesBeyondPaper(p *pass) {
	for _, item := range p.items {
		if item.location.Page > p.pageCount() && item.location.File == "" {
			p.report(item.pointer+"/location/page", "Count the pages of the file from 1, whatever numbers are printed on them.",
				"%s cites page %d, but the paper has %d", item.id, item.location.Page, p.pageCount())
		}
	}
}

// readAnew reports whether the record's own source now gives another text than
// its quotes were verified against, so that a miss may be our doing.
func (p *pass) readAnew() bool {
	then := p.record.Provenance
	return then.SourceSHA256 != "" && then.SourceSHA256 == p.SourceSHA256 &&
		then.TextSHA256 != "" && p.TextSHA256 != "" && then.TextSHA256 != p.TextSHA256
}

func (p *pass) quotesThatAre(match schemas.Match) []item {
	return slices.DeleteFunc(slices.Clone(p.items), func(item item) bool { return item.finding.Match != match })
}

func copyRemedy(item item) string {
	if item.finding.Nearest == "" {
		return schemas.RemedyCopyText
	}
	opening := "The paper has "
	if item.finding.IsNearRow() {
		opening = schemas.RemedyCopyRow
	}
	return fmt.Sprintf("%s“%.400s”. Copy its words.", opening, strings.ReplaceAll(item.finding.Nearest, "\t", " "))
}

func quotesNotFound(p *pass) {
	if p.readAnew() {
		return
	}
	for _, item := range p.quotesThatAre(schemas.MatchNotFound) {
		p.report(item.pointer+"/quote", copyRemedy(item), "the quote of %s is not in the paper", item.id)
	}
}

func lostQuotes(p *pass) {
	if !p.readAnew() {
		return
	}
	for _, item := range p.quotesThatAre(schemas.MatchNotFound) {
		p.report(item.pointer+"/quote", copyRemedy(item), "the quote of %s is not in the text as it is now read from the same file", item.id)
	}
}

func approximateQuotes(p *pass) {
	for _, item := range p.quotesThatAre(schemas.MatchApproximate) {
		p.report(item.pointer+"/quote", copyRemedy(item), "the quote of %s is only approximately in the paper", item.id)
	}
}

func quotesOnOtherPages(p *pass) {
	for _, item := range p.items {
		stated, found := item.location.Page, item.finding.Page
		if stated == 0 || found == 0 || stated > p.pageCount() && item.location.File == "" {
			continue
		}
		// A quote that runs over a page break stands on both pages.
		if stated != found && (stated < found || stated > item.finding.LastPage) {
			p.report(item.pointer+"/location/page", fmt.Sprintf("Set the page to %d.", found),
				"the quote of %s is on page %d, not %d", item.id, found, stated)
		}
	}
}

func uncheckedQuotes(p *pass) {
	if unchecked := p.quotesThatAre(schemas.MatchNotChecked); len(unchecked) > 0 {
		remedy := fmt.Sprintf("Put the paper in the workspace as pdf/%s.pdf.", p.PaperID)
		if p.Excerpts != nil {
			for _, item := range unchecked {
				p.report(item.pointer+"/quote", "Build where the paper is at hand, and keep the excerpts.json that this writes.",
					"the quote of %s was written after the paper's text left, so it was not checked", item.id)
			}
			return
		}
		if p.SourceSHA256 != "" {
			remedy = "Its file is there, but has not been read: see what `paperaudit extract` says."
		}
		p.report(unchecked[0].pointer+"/quote", remedy,
			"the paper's text is not at hand, so its quotes (%d) were not checked", len(unchecked))
	}
}

func sourceChanged(p *pass) {
	if p.record.Provenance.SourceSHA256 != p.SourceSHA256 {
		p.report("/provenance/source_sha256", fmt.Sprintf("Analyse the paper again; or, if the record still holds, set the hash to %s.", p.SourceSHA256),
			"the paper's file has changed since it was analysed")
	}
}
