package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/schemas"
)

// link joins two items that both sides have, by their ids in the head. A concept goes by its term.
type link struct{ from, to string }

// names gives, for each side, the name of every item that stands on both.
func (c *comparison) names() (base, head map[string]string) {
	base, head = map[string]string{}, map[string]string{}
	for was, now := range c.headID {
		if !c.base.dismissed[was] && !c.head.dismissed[now] {
			base[was], head[now] = now, now
		}
	}
	for _, was := range c.base.record.Concepts {
		for _, now := range c.head.record.Concepts {
			if strings.EqualFold(was.Term, now.Term) {
				base[was.ID], head[now.ID] = strings.ToLower(now.Term), strings.ToLower(now.Term)
			}
		}
	}
	return base, head
}

// relations reports the edges that differ between items of both sides. Those of an added or removed claim go without saying.
func (c *comparison) relations() {
	edges := func(record schemas.Record, names map[string]string) map[link]string {
		all := map[link][]string{}
		for _, r := range record.Relations {
			if ends := (link{names[r.From], names[r.To]}); ends.from != "" && ends.to != "" {
				all[ends] = append(all[ends], string(r.Type)+" ("+string(r.Strength)+")")
			}
		}
		joined := map[link]string{}
		for ends, kinds := range all {
			joined[ends] = strings.Join(asSet(kinds), ", ")
		}
		return joined
	}
	baseNames, headNames := c.names()
	was, now := edges(c.base.record, baseNames), edges(c.head.record, headNames)
	either := maps.Clone(was)
	maps.Copy(either, now)
	for _, ends := range slices.SortedFunc(maps.Keys(either), func(a, b link) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) }) {
		c.add(schemas.Change{Kind: schemas.ChangeRelation, Text: ends.from + " to " + ends.to, Before: was[ends], After: now[ends]})
	}

	if !maps.Equal(citations(c.base.record, baseNames), citations(c.head.record, headNames)) {
		c.Reworded = append(c.Reworded, "which items cite which")
	}
	for _, change := range c.Changes {
		// A new rating may take a claim off these lists, which is no second change.
		if change.Kind == schemas.ChangeRating {
			delete(baseNames, change.BaseID)
			delete(headNames, change.HeadID)
		}
	}
	if !maps.Equal(standing(c.base.record, baseNames), standing(c.head.record, headNames)) {
		c.Reworded = append(c.Reworded, "robust and fragile claims")
	}
}

type linkSet map[link]bool

func (s linkSet) add(from string, ids []string, names map[string]string) {
	for _, id := range ids {
		if from != "" && names[id] != "" {
			s[link{from, names[id]}] = true
		}
	}
}

func citations(record schemas.Record, names map[string]string) linkSet {
	links := linkSet{}
	for _, claim := range record.Claims {
		links.add(names[claim.ID], slices.Concat(claim.EvidenceIDs, claim.IssueIDs), names)
	}
	for _, issue := range record.Issues {
		links.add(names[issue.ID], slices.Concat(issue.ClaimIDs, issue.CheckIDs), names)
	}
	for _, criterion := range record.Assessment.Criteria {
		links.add(schemas.CriterionAnchor(criterion.ID), criterion.ItemIDs, names)
	}
	if primary := record.Assessment.PrimaryResult; primary != nil {
		links.add("primary result", append([]string{primary.EvidenceID}, primary.CheckIDs...), names)
	}
	return links
}

func standing(record schemas.Record, names map[string]string) linkSet {
	links := linkSet{}
	links.add("robust", record.Assessment.RobustClaimIDs, names)
	links.add("fragile", record.Assessment.FragileClaimIDs, names)
	return links
}
