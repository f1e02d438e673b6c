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

// shelf is a record's items of one kind, with their ids in the same order.
type shelf struct {
	ids     []string
	items   []pairing.Item
	targets []schemas.Target
}

func (s *shelf) add(id string, target schemas.Target) {
	s.ids, s.items, s.targets = append(s.ids, id), append(s.items, itemOf(target)), append(s.targets, target)
}

func shelves(record *schemas.Record) map[schemas.TargetKind]*shelf {
	claims, issues, checks := new(shelf), new(shelf), new(shelf)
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

// Describe turns what a person calls something today into a target that will outlast the numbering.
// The name is an item's id, a dimension of the rubric, or empty for the whole paper.
func Describe(record *schemas.Record, name string) (schemas.Target, error) {
	if name == "" {
		return schemas.Target{Kind: schemas.TargetPaper}, nil
	}
	if dimension := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(name)); slices.Contains(dimensions(), dimension) {
		return schemas.Target{Kind: schemas.TargetScore, Name: dimension}, nil
	}
	for _, s := range shelves(record) {
		i := slices.Index(s.ids, strings.ToUpper(name))
		if i < 0 {
			continue
		}
		target := s.targets[i]
		target.SharesPlace = pairing.SharesPlace(s.items, i)
		if pairing.Find(s.items[i], target.SharesPlace, s.items) != i {
			return target, fmt.Errorf("%s has the same words and page as another %s, so a correction could not tell them apart; reword one of them in the record", s.ids[i], target.Kind)
		}
		return target, nil
	}
	return schemas.Target{}, fmt.Errorf("the audit of %s has no claim, issue, check or score %.40q. %s", record.ID, name,
		suggest.Remedy(name, dimensions(), "Give an id from the paper's page, such as C1, I1 or V1, or one of: "+strings.Join(dimensions(), ", ")+"."))
}
