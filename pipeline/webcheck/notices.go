package webcheck

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// kindOf evens out how sources spell a type.
func kindOf(notice schemas.Notice) string { return words.Fold(notice.Type) }

// isNotice reports whether a work is a notice on another, whose title and authors it often repeats.
func isNotice(work schemas.Work) bool {
	return slices.ContainsFunc(work.Updates, func(n schemas.Notice) bool { return n.DOI != work.DOI && !strings.HasPrefix(kindOf(n), "new ") })
}

// noticesAmong returns what the listed works say of the work with this DOI.
func noticesAmong(works []schemas.Work, doi string) (notices []schemas.Notice) {
	for _, work := range works {
		for _, update := range work.Updates {
			if update.DOI == doi {
				update.DOI = work.DOI
				notices = append(notices, update)
			}
		}
	}
	return notices
}

// settle classes the notices reported on a work, gives each once, and puts the gravest first.
func settle(doi string, reported []schemas.Notice) (notices []schemas.Notice) {
	for _, notice := range reported {
		kind := kindOf(notice)
		if kind == "new version" && notice.DOI == doi || notice.Source == openAlex && slices.ContainsFunc(reported, explainsFlag) {
			continue
		}
		notice.Retracts = takesBack(kind) && !slices.ContainsFunc(reported, func(later schemas.Notice) bool {
			return kindOf(later) == "reinstatement" && later.Date >= notice.Date
		})
		again := slices.IndexFunc(notices, func(n schemas.Notice) bool {
			return kindOf(n) == kind && n.DOI == notice.DOI && (n.DOI != "" || n.Date == notice.Date)
		})
		if again < 0 {
			notices = append(notices, notice)
		} else if first := &notices[again]; !strings.Contains(first.Source, notice.Source) {
			first.Source, first.Date = first.Source+" and "+notice.Source, cmp.Or(first.Date, notice.Date)
		}
	}
	slices.SortStableFunc(notices, func(a, b schemas.Notice) int { return cmp.Or(gravity(b)-gravity(a), cmp.Compare(a.Date, b.Date)) })
	return notices
}

func takesBack(kind string) bool {
	return kind == "retraction" || kind == "withdrawal" || kind == "removal"
}

// explainsFlag reports whether a dated notice says more exactly what OpenAlex's bare flag stands for.
func explainsFlag(notice schemas.Notice) bool {
	kind := kindOf(notice)
	return notice.Source != openAlex && (takesBack(kind) || kind == "partial retraction" || kind == "reinstatement")
}

func gravity(notice schemas.Notice) int {
	ascending := []string{"corrigendum", "erratum", "correction", "expression of concern", "partial retraction"}
	if notice.Retracts {
		return len(ascending)
	}
	return slices.Index(ascending, kindOf(notice))
}
