package corrections

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/pairing"
	"paperaudit/pipeline/internal/suggest"
	"paperaudit/schemas"
)

// shelf is a record's items of one kind. Those that read exactly alike, as two cells of a row may, share an entry.
type shelf struct {
	items   []pairing.Item
	targets []schemas.Target
	ids     [][]string
	entryOf map[schemas.Target]int
}

func newShelf() *shelf { return &shelf{entryOf: map[schemas.Target]int{}} }

func (s *shelf) add(id string, target schemas.Target) {
	entry, known := s.entryOf[target]
	if !known {
		entry, s.entryOf[target] = len(s.items), len(s.items)
		s.ids, s.items, s.targets = append(s.ids, nil), append(s.items, itemOf(target)), append(s.targets, target)
	}
	s.ids[entry] = append(s.ids[entry], id)
}

// find returns the id that the target has now, or "".
func (s *shelf) find(target schemas.Target) string {
	alike := target
	alike.SharesPlace, alike.Repeat = false, 0
	entry, unchanged := s.entryOf[alike]
	if !unchanged {
		entry = pairing.Find(itemOf(target), target.SharesPlace, s.items)
	}
	if entry == pairing.None || target.Repeat >= len(s.ids[entry]) {
		return ""
	}
	return s.ids[entry][target.Repeat]
}

func shelves(record *schemas.Record) map[schemas.TargetKind]*shelf {
	claims, issues, checks := newShelf(), newShelf(), newShelf()
	for _, c := range record.Claims {
		claims.add(c.ID, schemas.Target{Kind: schemas.TargetClaim, Text: c.Statement, Quote: c.Quote, Page: c.Location.Page})
	}
	for _, i := range record.Issues {
		issues.add(i.ID, schemas.Target{Kind: schemas.TargetIssue, Name: i.Category, Text: i.Title, Quote: i.Quote, Page: i.Location.Page})
	}
	for _, c := range record.VerificationChecks {
		checks.add(c.ID, schemas.Target{Kind: schemas.TargetCheck, Name: c.Check, Scope: c.Scope, Text: c.Reported, Quote: c.Quote, Page: c.Location.Page})
	}
	return map[schemas.TargetKind]*shelf{schemas.TargetClaim: claims, schemas.TargetIssue: issues, schemas.TargetCheck: checks}
}

func itemOf(target schemas.Target) pairing.Item {
	location := schemas.Location{Page: target.Page}
	switch target.Kind {
	case schemas.TargetClaim:
		return pairing.Claim(schemas.Claim{Statement: target.Text, Quote: target.Quote, Location: location})
	case schemas.TargetIssue:
		return pairing.Issue(schemas.Issue{Category: target.Name, Title: target.Text, Quote: target.Quote, Location: location})
	default:
		scope := cmp.Or(target.Scope, schemas.ScopeInternal)
		return pairing.Check(schemas.Check{Check: target.Name, Scope: scope, Reported: target.Text, Quote: target.Quote, Location: location})
	}
}

// IsItem is false for a score and for the whole paper, which every audit has.
func IsItem(target schemas.Target) bool {
	return target.Kind != schemas.TargetPaper && target.Kind != schemas.TargetScore
}

// Find returns the id that a claim, an issue or a check has in the record, or "" if it is not surely there.
func Find(record *schemas.Record, target schemas.Target) string {
	if s := shelves(record)[target.Kind]; s != nil {
		return s.find(target)
	}
	return ""
}

// Describe turns what a person calls something today into a target that will outlast the numbering.
// The name is an item's id, a dimension of the rubric, or empty for the whole paper.
func Describe(record *schemas.Record, name string) (schemas.Target, error) {
	if name == "" {
		return schemas.Target{Kind: schemas.TargetPaper}, nil
	}
	if dimension := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(name)); slices.Contains(dimensions(), dimension) {
		return schemas.Target{Kind: schemas.TargetScore, Name: dimension}, nil
	}
	var known []string
	for _, s := range shelves(record) {
		for entry, ids := range s.ids {
			known = append(known, ids...)
			if repeat := slices.Index(ids, strings.ToUpper(name)); repeat >= 0 {
				target := s.targets[entry]
				target.SharesPlace, target.Repeat = pairing.SharesPlace(s.items, entry), repeat
				return target, nil
			}
		}
	}
	return schemas.Target{}, fmt.Errorf("the audit of %s has no claim, issue, check or score %.40q. %s", record.ID, name, remedyFor(name, known))
}

// remedyFor gives the range of a kind of id: the nearest number is another item altogether, and no guess at what was meant.
func remedyFor(name string, known []string) string {
	kind := strings.ToUpper(name[:1])
	known = slices.DeleteFunc(known, func(id string) bool { return !strings.HasPrefix(id, kind) })
	if len(known) == 0 || !strings.ContainsAny(name, "0123456789") {
		return suggest.Remedy(name, dimensions(), "Give an id from the paper's page, such as C1, I1 or V1, or one of: "+strings.Join(dimensions(), ", ")+".")
	}
	slices.SortFunc(known, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	if meant := kind + strings.TrimLeft(name[1:], "0-_ ."); slices.Contains(known, meant) {
		return suggest.Remedy(meant, []string{meant}, "")
	}
	return fmt.Sprintf("It has %s; the paper's page says which is which.", strings.Join(slices.Compact([]string{known[0], known[len(known)-1]}), " to "))
}
