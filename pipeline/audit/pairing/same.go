package pairing

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// same reports whether an item of today's analysis can be the one that an earlier analysis had.
func same(was, now reading) bool {
	switch was.Kind {
	case schemas.TargetCheck:
		return cmp.Or(was.Scope, schemas.ScopeInternal) == cmp.Or(now.Scope, schemas.ScopeInternal) && sameArithmetic(was, now)
	case schemas.TargetIssue:
		return sameIssue(was, now)
	}
	return sameClaim(was, now)
}

func sameClaim(was, now reading) bool {
	if slices.Equal(was.quote.words, now.quote.words) && len(was.text.figures) != len(now.text.figures) {
		was.text.figures = nil // One paraphrase says "two in five", and another "40%".
	}
	saysTheSame := was.text.sameSubject(now.text) && !was.text.contradicts(now.text)
	if !samePlace(was, now) {
		// Another analyst may quote the conclusion for it, and not the abstract.
		revised := was.quote.resemblance(now.quote) >= rewritten && was.quote.contradicts(now.quote)
		return saysTheSame && was.text.resemblance(now.text) == 1 && !revised
	}
	switch {
	case was.text.sameSubject(now.text):
		return saysTheSame || was.text.restates(was.quote) && now.text.restates(now.quote)
	case was.SharesPlace:
		return false
	}
	// A sentence may make two claims, and each analysis pick another.
	drawsOnQuote := func(r reading) bool { return len(study.Shared(r.text.stems, r.quote.stems)) > 0 }
	return was.text.resemblance(now.text) > 0 || !drawsOnQuote(was) || !drawsOnQuote(now)
}

func sameIssue(was, now reading) bool {
	sameTitle := was.text.sameSubject(now.text) && !was.text.contradicts(now.text)
	switch {
	case len(was.statistics) > 0 && len(now.statistics) > 0:
		return !differ(was.complaint.fault, now.complaint.fault) && (sameTitle || !was.SharesPlace) && sameArithmetic(was, now)
	case was.complaint.excludes(now.complaint), !nested(was.named(), now.named()), !reportsNoMore(was, now):
		return false
	case !was.hasQuote() || !now.hasQuote():
		return sameTitle && was.text.resemblance(now.text) == 1
	}
	sameNumbers := len(was.named()) > 0 && slices.Equal(was.named(), now.named()) && sameInputs(was, now) && sameSetting(was, now, was.named())
	similarTitle := was.text.resemblance(now.text) >= rewritten && nested(was.text.stems, now.text.stems) && was.text.negations == now.text.negations
	sameComplaint := sameTitle || (similarTitle || was.complaint.matches(now.complaint)) && (!was.SharesPlace || sameNumbers)
	return sameComplaint && (sameNumbers || samePlace(was, now))
}

// samePlace reports whether both quote one sentence, which may have been reworded or moved.
func samePlace(was, now reading) bool {
	return was.quote.restates(now.quote) && (!was.HasTwin || was.quote.keepsSubject(now.quote))
}

// reportsNoMore holds an issue's checks to an earlier issue that lists none: that one quoted their numbers, or its title counted them.
func reportsNoMore(was, now reading) bool {
	unquoted := 0
	for i, s := range now.statistics {
		if !s.figures.within(was.quote.figures) && (i == 0 || !s.figures.startsLike(now.named())) {
			unquoted++
		}
	}
	if !was.hasQuote() {
		return now.named().within(was.text.figures) || len(now.statistics) <= was.counted()
	}
	return unquoted == 0 || unquoted < len(now.statistics) && len(now.statistics) <= was.counted()
}

// sameArithmetic reports whether each of today's statistics is an earlier one. An issue may lose some, but one that gains any is another.
func sameArithmetic(was, now reading) bool {
	// Where the paper's numbers have not changed, an analyst may report more or fewer of them, or in another order.
	unrevised := len(was.quote.figures) > 0 && slices.Equal(was.quote.figures, now.quote.figures)
	for _, s := range now.statistics {
		if !slices.ContainsFunc(was.statistics, func(old statistic) bool {
			overlaps := len(old.figures) > 0 && len(s.figures) > 0 && (old.figures.within(s.figures) || s.figures.within(old.figures))
			overlaps = overlaps && max(old.figures.timesIn(now.quote.figures), s.figures.timesIn(now.quote.figures)) <= 1
			sameKind := strings.Contains(old.kind, s.kind) || strings.Contains(s.kind, old.kind)
			return sameKind && (slices.Equal(old.figures, s.figures) || unrevised && overlaps)
		}) {
			return false
		}
	}
	lostOne := len(now.statistics) < len(was.statistics) && !slices.Equal(was.named(), now.named())
	return lostOne && now.named().telling() || sameInputs(was, now) && sameSetting(was, now, now.named())
}

// sameInputs looks at the numbers that a statistic does not print, such as the size of the sample behind a mean.
func sameInputs(was, now reading) bool {
	// An item that lists none still has its quote.
	revised := was.Inputs == "" && was.hasQuote() && !nested(was.quote.figures, now.quote.figures)
	for label, values := range now.inputs {
		if !nested(values, was.inputs[label]) || revised && values.within(now.quote.figures) && !values.within(was.quote.figures) {
			return false
		}
	}
	return true
}

// sameSetting reports whether numbers that both items have are those of one result, and not of two that happen to agree.
func sameSetting(was, now reading, numbers figures) bool {
	switch {
	case !was.hasQuote() || !now.hasQuote():
		return was.Page == now.Page || numbers.telling() && !was.HasTwin
	case numbers.timesIn(now.quote.figures) < numbers.timesIn(was.quote.figures) && numbers.timesIn(now.quote.figures) > 0:
		return false // Of two cells that read alike one was changed, and nothing says which.
	case was.SharesPlace && was.isRow() && !nested(was.quote.figures, now.quote.figures):
		return false // Tables repeat their rows' labels.
	case was.quote.keepsSubject(now.quote):
		return true
	case was.HasTwin, len(numbers) == 0:
		return false
	}
	sameLine := was.quote.figures.telling() && slices.Equal(was.quote.figures, now.quote.figures)
	if was.isRow() && now.isRow() {
		return sameLine && was.quote.resemblance(now.quote) >= edited
	}
	return numbers.telling() || sameLine || was.quote.resemblance(now.quote) >= edited
}
