package pairing

import (
	"slices"
	"strings"

	"paperaudit/schemas"
)

// Finder turns the ids of one record's claims, issues and checks into targets, and targets of any age into its ids.
type Finder struct {
	record  *schemas.Record
	shelves map[schemas.TargetKind]*shelf
}

// NewFinder reads the record as it is now.
func NewFinder(record *schemas.Record) Finder {
	return Finder{record, map[schemas.TargetKind]*shelf{
		schemas.TargetClaim: newShelf(claimsOf(record)), schemas.TargetIssue: newShelf(issuesOf(record)), schemas.TargetCheck: newShelf(checksOf(record)),
	}}
}

// Find returns the id of the one item that is surely the target, or "".
func (f Finder) Find(target schemas.Target) string {
	if s := f.shelves[target.Kind]; s != nil {
		return s.find(target)
	}
	return ""
}

// Merged returns the ids of the checks that an earlier issue reported, if all of them are now further places of other checks.
func (f Finder) Merged(issue schemas.Target) (ids []string) {
	checks := f.record.VerificationChecks
	for line := range strings.Lines(issue.Checks) {
		kind, reported, _ := strings.Cut(strings.TrimSpace(line), labelEnd)
		target := schemas.Target{Kind: schemas.TargetCheck, Name: kind, Text: reported, Page: issue.Page}
		if len(ids) == 0 {
			target.Quote, target.Inputs, target.HasTwin = issue.Quote, issue.Inputs, issue.HasTwin
		}
		id := f.Find(target)
		at := slices.IndexFunc(checks, func(check schemas.Check) bool { return check.ID == id })
		if at < 0 || !slices.ContainsFunc(checks, func(other schemas.Check) bool { return other.Covers(checks[at]) }) {
			return nil
		}
		ids = append(ids, id)
	}
	return ids
}

// Describe returns the target for an id, if the record has it.
func (f Finder) Describe(id string) (schemas.Target, bool) {
	for _, s := range f.shelves {
		for entry, ids := range s.ids {
			if repeat := slices.Index(ids, id); repeat >= 0 {
				return s.describe(entry, repeat), true
			}
		}
	}
	return schemas.Target{}, false
}

// shelf is a record's items of one kind. Those that read exactly alike, as two cells of a row may, share an entry.
type shelf struct {
	items   []Item
	ids     [][]string
	entryOf map[schemas.Target]int
	// index is made only once a target is not found word for word.
	index *index
}

// wording is a target less what tells apart those that read alike.
func wording(target schemas.Target) schemas.Target {
	return schemas.Target{Kind: target.Kind, Name: target.Name, Scope: target.Scope, Text: target.Text, Quote: target.Quote, Page: target.Page}
}

func newShelf(all list) *shelf {
	s := &shelf{entryOf: map[schemas.Target]int{}}
	for i, item := range all.items {
		entry, known := s.entryOf[wording(item.Target)]
		if !known {
			entry, s.entryOf[wording(item.Target)] = len(s.items), len(s.items)
			s.ids, s.items = append(s.ids, nil), append(s.items, item)
		}
		s.ids[entry] = append(s.ids[entry], all.ids[i])
	}
	return s
}

func (s *shelf) candidates(target schemas.Target) []candidate {
	if s.index == nil {
		s.index = newIndex(s.items, nil)
	}
	return s.index.candidates(0, Item{Target: target})
}

// describe notes which other items could be taken for this one, should it go.
func (s *shelf) describe(entry, repeat int) schemas.Target {
	target := s.items[entry].Target
	for _, c := range s.candidates(target) {
		switch own, other := s.index.readings[entry].quote, s.index.readings[c.after].quote; {
		case c.after == entry:
		case own.keepsSubject(other):
			target.SharesPlace = true
		default:
			target.HasTwin = true
		}
	}
	target.Repeat = repeat
	return target
}

func (s *shelf) find(target schemas.Target) string {
	entry, unchanged := s.entryOf[wording(target)]
	if unchanged {
		now := s.items[entry]
		unchanged = (target.Inputs == "" || target.Inputs == now.Inputs) && (target.Checks == "" || target.Checks == now.Checks)
	}
	if !unchanged {
		found := s.candidates(target)
		if len(found) == 0 || len(found) > 1 && !found[0].clearlyAbove(found[1].likeness) {
			return ""
		}
		entry = found[0].after
	}
	if target.Repeat >= len(s.ids[entry]) {
		return ""
	}
	return s.ids[entry][target.Repeat]
}
