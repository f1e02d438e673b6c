package render

import (
	"cmp"

	"paperaudit/schemas"
)

// noticeView is a retraction, correction or the like of the paper itself.
type noticeView struct {
	Kind         badge
	Date, Source string
	// Href is empty for a notice without a DOI.
	Href string
}

func noticeOf(notice schemas.Notice) noticeView {
	view := noticeView{Kind: badge{shorten(cmp.Or(label(notice.Type), "Notice"), maxSectionLength), toneMiddling}, Date: notice.Date, Source: notice.Source}
	if notice.Retracts {
		view.Kind.Tone = toneWorst
	}
	if notice.DOI != "" {
		view.Href = doiLink(notice.DOI)
	}
	return view
}

// gravestNotice goes wherever the paper is named. It has no label if there is none.
func (s Summary) gravestNotice() badge {
	if len(s.Notices) == 0 {
		return badge{}
	}
	notice := noticeOf(s.Notices[0])
	return badge{joinKnown(" ", notice.Kind.Label, shorten(notice.Date, maxSectionLength)), notice.Kind.Tone}
}
