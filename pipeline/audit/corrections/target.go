package corrections

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/suggest"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/schemas"
)

// IsItem is false for a score and for the whole paper, which every audit has.
func IsItem(target schemas.Target) bool {
	return target.Kind != schemas.TargetPaper && target.Kind != schemas.TargetScore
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
	if target, has := pairing.NewFinder(record).Describe(strings.ToUpper(name)); has {
		return target, nil
	}
	var known []string
	for _, item := range record.Items() {
		if strings.ContainsAny(item.ID, "CIV") {
			known = append(known, item.ID)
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
