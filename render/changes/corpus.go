package changes

import (
	"cmp"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func consensusRow(change schemas.ConsensusChange) changeRow {
	row := changeRow{topic: topicConsensus, groupKey: change.GroupKey, Label: change.Question}
	answer := func(a *schemas.Answer) (shown view.Badge, pooled string) {
		if a == nil {
			return view.Unknown.Badge("No paper"), "none"
		}
		level, direction := view.ConsensusBadge(a.Consensus), strings.TrimLeft(view.DirectionBadge(a.Direction).Label, "↑↓↕ ")
		label := level.Label + ": " + strings.ToLower(direction) + ", " + wording.Count(a.Papers, "paper")
		return level.Tone.Badge(label), cmp.Or(a.Pooled, "none")
	}
	var was, now string
	row.Before, was = answer(change.Before)
	if row.After, now = answer(change.After); was != now {
		row.Note = "Exploratory pooled estimate: " + was + " → " + now
	}
	return row
}

// corpusRows are those of the synthesis and the settings.
func corpusRows(corpus *schemas.CorpusDiff) []changeRow {
	if corpus == nil {
		return nil
	}
	return append(lists.Map(corpus.Changes, corpusRow), editRows(corpus.Edits)...)
}

var synthesisStates = map[string]view.Badge{
	"none": view.Unknown.Badge("None written"), "valid": view.Neutral.Badge("Shown"), "invalid": view.Middling.Badge("Has errors, so not shown"),
}

func corpusRow(change schemas.CorpusChange) changeRow {
	row := changeRow{topic: topicSynthesis, anchor: change.HeadID, Text: change.Text}
	if change.Before != change.After {
		row.Before, row.After = plainBadge(change.Before), plainBadge(change.After)
	}
	gained, lost := "Now cites ", "No longer cites "
	switch change.Kind {
	case schemas.CorpusChangeSynthesis:
		row.Label, row.Before, row.After = "Synthesis", synthesisStates[change.Before], synthesisStates[change.After]
	case schemas.CorpusChangeAnalyst:
		row.Label, row.Before.Label, row.After.Label = "Analyst of the synthesis", change.Before, change.After
	case schemas.CorpusChangeFindingAdded:
		row.Label, gained = "New finding", "Cites "
	case schemas.CorpusChangeFindingRemoved:
		row.Label, lost = "Removed finding", "Cited "
	case schemas.CorpusChangeFinding:
		row.Label = "Finding"
	case schemas.CorpusChangePooled:
		row.topic, row.Label, row.Before.Label, row.After.Label = topicConsensus, "Pooled estimate", change.Before, change.After
	case schemas.CorpusChangeSynonyms:
		row.Label, gained, lost = "Synonyms", "Added: ", "Removed: "
	}
	sentence := func(start string, names []string) string {
		if len(names) == 0 {
			return ""
		}
		const named = 30
		return start + wording.Some(lists.Map(names, func(name string) string { return wording.Shorten(name, view.PreviewLength) }), named) + "."
	}
	row.Label = wording.Join(" ", row.Label, itemName(schemas.Change{BaseID: change.BaseID, HeadID: change.HeadID}))
	row.Note = wording.Join(" ", sentence(gained, change.Added), sentence(lost, change.Removed))
	return row
}
