package excerpt

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Anchored returns replies with their quotes found in the paper.
func Anchored(replies []schemas.Reply, paper *schemas.Paper) []schemas.Reply {
	lists.Edit(&replies, func(reply *schemas.Reply) {
		if reply.Row == nil {
			return
		}
		blocks := blocksByID(paper)
		reply.Anchors = lists.Map(reply.Row.Quotes, func(q schemas.AnswerQuote) schemas.Anchor {
			if index, known := blocks[q.Location.BlockID]; known {
				return anchorOfSource(paper, index, q.Quote)
			}
			return schemas.Anchor{Match: schemas.MatchNotFound}
		})
	})
	return replies
}

// addReplies keeps the numbers of every answer, as those of a check are kept, and as many of its words as may be shown.
func (m *maker) addReplies() {
	m.made.Replies = Anchored(m.Replies, m.Paper)
	for i := range m.made.Replies {
		reply := &m.made.Replies[i]
		if reply.Why = schemas.ShortQuote(reply.Why); reply.Row == nil {
			continue
		}
		row := shortened(*reply.Row)
		for j := range row.Quotes {
			q, at := &row.Quotes[j], &row.Quotes[j].Location
			reply.Anchors[j] = m.cutter.keep(reply.Anchors[j], false)
			q.Quote, at.Table, at.Row, at.Column = schemas.ShortQuote(q.Quote), schemas.ShortLabel(at.Table), schemas.ShortLabel(at.Row), schemas.ShortLabel(at.Column)
			if len(reply.Anchors[j].Passages) == 0 || reply.Anchors[j].IsWithheld() {
				q.Quote, at.Row, at.Column = "", "", ""
			}
		}
		reply.Row, reply.Trial.Units = &row, schemas.ShortLabel(reply.Trial.Units)
	}
}

func shortened(row schemas.AnswerRow) schemas.AnswerRow {
	row.Outcome, row.Time, row.Quotes = schemas.ShortLabel(row.Outcome), schemas.ShortLabel(row.Time), slices.Clone(row.Quotes)
	row.OtherTimes, row.Notes = lists.Map(lists.First(row.OtherTimes, maxListed), schemas.ShortLabel), lists.Map(row.Notes, schemas.ShortQuote)
	for _, arm := range []*schemas.ArmNumbers{&row.Exposure, &row.Comparator} {
		arm.Name = schemas.ShortLabel(arm.Name)
		lists.Edit(&arm.Sources, func(source *schemas.NumberSource) { source.Derived = schemas.ShortLabel(source.Derived) })
	}
	return row
}

// isSound reports whether each of a reply's numbers leads to a quote, and each quote to an anchor.
func isSound(reply schemas.Reply) bool {
	return reply.Row == nil || len(reply.Anchors) == len(reply.Row.Quotes) && reply.Row.IsSourced()
}
