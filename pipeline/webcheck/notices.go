package webcheck

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// kindOf evens out how sources spell a type.
func kindOf(notice schemas.Notice) string { return words.Fold(notice.Type) }

const (
	retractionWatch = "Retraction Watch"
	// byTitle ends the source of a notice that only a title shows.
	byTitle = " (a mark on the title)"

	noticeWords = `(?:(?:notice of |author |publisher )?(?:retraction|correction)(?: note| notice)?|erratum|corrigendum|expression of concern)(?: to| of| for)?`
)

var (
	// standingMark is what a publisher puts on the title of a work that it has taken back.
	standingMark = pattern.MustCompile(`(?i)^\W*(retracted|withdrawn|removed)(?: article| chapter)?\s*[:\]]|\[(retracted|withdrawn)\]\W*$`)

	startsAsNotice = pattern.MustCompile(`(?i)^` + noticeWords + `\s*[:—–“"‘]`)
	endsAsNotice   = pattern.MustCompile(`(?i)(?:^|[.,)“"]\s*)` + noticeWords + `\s*[:—–“"‘][\s“"‘]*$`)
)

// markOnTitle is the notice that a title such as "RETRACTED: …" amounts to.
func markOnTitle(title, catalogue string) []schemas.Notice {
	match := standingMark.FindStringSubmatch(title)
	if match == nil {
		return nil
	}
	word := match[1] + match[2]
	kind := map[string]string{"retracted": "retraction", "withdrawn": "withdrawal", "removed": "removal"}[strings.ToLower(word)]
	// A sound work may well be called "Withdrawn: …".
	if kind != "retraction" && word != strings.ToUpper(word) && !strings.Contains(match[0], "]") {
		return nil
	}
	return []schemas.Notice{{Type: kind, Source: catalogue + byTitle}}
}

// isFlag reports whether a notice is only a sign, which has no date and which a retraction's own notice often bears too.
func isFlag(n schemas.Notice) bool {
	return n.Source == openAlex || strings.HasSuffix(n.Source, byTitle)
}

func isWatched(n schemas.Notice) bool { return strings.Contains(n.Source, retractionWatch) }

func hasDOI(notices []schemas.Notice, doi string) bool {
	return slices.ContainsFunc(notices, func(n schemas.Notice) bool { return n.DOI == doi })
}

// isNotice reports whether a work is a notice on another, whose title and authors it often repeats.
//
// Some publishers deposit each link in both directions. Retraction Watch's links point the right way.
// Without one, the title decides, or else the dates: each link bears that of the work that claims to be the notice.
func isNotice(work schemas.Work) bool {
	given := slices.DeleteFunc(slices.Clone(work.Updates), func(n schemas.Notice) bool { return n.DOI == work.DOI || strings.HasPrefix(kindOf(n), "new ") })
	returned := slices.DeleteFunc(slices.Clone(work.UpdatedBy), func(n schemas.Notice) bool { return !hasDOI(given, n.DOI) })
	latest := func(notices []schemas.Notice) string {
		return slices.MaxFunc(notices, func(a, b schemas.Notice) int { return cmp.Compare(a.Date, b.Date) }).Date
	}
	switch {
	case len(given) == 0:
		return false
	case slices.ContainsFunc(given, isWatched):
		return true
	case slices.ContainsFunc(work.UpdatedBy, isWatched):
		return false
	case len(returned) == 0 || startsAsNotice.MatchString(work.Title):
		return true
	}
	return markOnTitle(work.Title, "") == nil && latest(given) >= latest(returned)
}

// withoutReversed drops what is reported on a work only because a link was deposited backwards.
func withoutReversed(reported []schemas.Notice, work schemas.Work) []schemas.Notice {
	notice := isNotice(work)
	return slices.DeleteFunc(slices.Clone(reported), func(n schemas.Notice) bool {
		if notice {
			return isFlag(n) || n.DOI == work.DOI || !isWatched(n) && hasDOI(work.Updates, n.DOI)
		}
		// Of two works that each claim to retract the other on one day, Retraction Watch knows better.
		return !isWatched(n) && slices.Contains(work.Updates, n) &&
			slices.ContainsFunc(reported, func(w schemas.Notice) bool { return isWatched(w) && kindOf(w) == kindOf(n) && w.DOI != n.DOI })
	})
}

// noticesAmong returns what the listed works say of the work with this DOI.
func noticesAmong(works []schemas.Work, doi string) (notices []schemas.Notice) {
	for _, work := range works {
		for _, update := range work.Updates {
			if update.DOI == doi && (work.DOI == doi || isNotice(work) || strings.HasPrefix(kindOf(update), "new ")) {
				update.DOI = work.DOI
				notices = append(notices, update)
			}
		}
	}
	return notices
}

// withoutExplainedFlags keeps a flag only if no notice says more exactly what it stands for.
func withoutExplainedFlags(reported []schemas.Notice) []schemas.Notice {
	isExplained := slices.ContainsFunc(reported, func(n schemas.Notice) bool {
		kind := kindOf(n)
		return !isFlag(n) && (takesBack(kind) || kind == "partial retraction" || kind == "reinstatement")
	})
	return slices.DeleteFunc(reported, func(n schemas.Notice) bool { return isExplained && isFlag(n) })
}

// settle classes the notices reported on a work, gives each once, and puts the gravest first.
func settle(doi string, reported []schemas.Notice) (notices []schemas.Notice) {
	for _, notice := range reported {
		kind := kindOf(notice)
		if kind == "new version" && notice.DOI == doi {
			continue
		}
		notice.Retracts = takesBack(kind) && !slices.ContainsFunc(reported, func(later schemas.Notice) bool {
			return kindOf(later) == "reinstatement" && (later.Date >= notice.Date || later.Date == "")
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
	slices.SortStableFunc(notices, func(a, b schemas.Notice) int {
		return cmp.Or(gravity(b)-gravity(a), cmp.Compare(cmp.Or(a.Date, "undated"), cmp.Or(b.Date, "undated")))
	})
	return notices
}

func takesBack(kind string) bool {
	return kind == "retraction" || kind == "withdrawal" || kind == "removal"
}

func gravity(notice schemas.Notice) int {
	ascending := []string{"corrigendum", "erratum", "correction", "expression of concern", "partial retraction"}
	if notice.Retracts {
		return len(ascending)
	}
	return slices.Index(ascending, kindOf(notice))
}
