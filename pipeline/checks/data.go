package checks

import (
	"cmp"
	"fmt"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/measured"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/rawdata"
	"paperaudit/schemas"
)

var dataSizeCheck = check{
	id: "data_size", title: "Size, from the raw data", scope: schemas.ScopeReplication,
	doc: "Counts the subjects of each arm in a supplement's raw data. A number that the paper prints nowhere, and that no missing value or marked exclusion " +
		"explains, is a query.",
	run:     func(s *subject) []finding { return s.replicated().sizes },
	meaning: Meaning{Question: "Why do the raw data hold another number of subjects?", OfStudy: true},
}

var dataValueCheck = check{
	id: "data_value", title: "Mean or count, from the raw data", scope: schemas.ScopeReplication,
	doc: "Recomputes the means, SDs and counts that the paper gives of its arms, or of all, from a supplement's raw data. A mismatch is a query only where the column is surely " +
		"the same variable at the same time, the data have as many subjects as the paper, and other values are reproduced. No code is run, and no row is shown.",
	run:     func(s *subject) []finding { return s.replicated().values },
	meaning: Meaning{Question: "Why do the raw data give another value?"},
}

// replication is what all of a paper's raw data come to.
type replication struct{ sizes, values []finding }

// fewestInData is the smallest group of which anything is said. The mean of fewer would come close to showing their rows.
const fewestInData = 5

// tying is one table of data, read with one key to its groups.
type tying struct {
	*rawdata.Set
	study *paper.Study
	key   rawdata.Key
	// tries has the best attempt at each of the paper's values, and agreeing counts those that succeed.
	tries    []attempt
	agreeing int
}

// replicate gives each value to the table that does best by it.
func replicate(s *paper.Study, tables []schemas.DataTable) (found replication) {
	var tyings []*tying
	for _, table := range tables {
		if set := rawdata.Read(table, rawdata.Reader{Arms: s.Arms(), Dictionary: s.Dictionary()}); set != nil {
			tyings = append(tyings, tie(s, set))
		}
	}
	if len(tyings) == 0 {
		return found
	}
	for i := range s.Measured() {
		best := slices.MaxFunc(tyings, func(a, b *tying) int { return a.tries[i].compare(b.tries[i]) })
		if f, isTied := best.onValue(i); isTied {
			found.values = append(found.values, best.sourced(f))
		}
	}
	for _, arm := range append([]*arms.Arm{nil}, s.Arms().Arms...) {
		var own []finding
		for _, t := range tyings {
			if f, isTied := t.onSize(arm); isTied {
				own = append(own, t.sourced(f))
			}
		}
		if len(own) > 0 {
			found.sizes = append(found.sizes, own[max(0, slices.IndexFunc(own, func(f finding) bool { return f.Status == schemas.Consistent }))])
		}
	}
	return found
}

// tie reads codes for groups in the one way that reproduces most of the paper's values, and twice as many as any other. Failing that, no arm is tied.
func tie(s *paper.Study, set *rawdata.Set) *tying {
	with := func(key rawdata.Key) *tying {
		t := &tying{Set: set, study: s, key: key}
		t.tries = lists.Map(s.Measured(), t.try)
		t.agreeing = lists.Count(t.tries, func(a attempt) bool { return a.agrees })
		return t
	}
	if set.Group == nil {
		return with(nil)
	} else if set.Group.Named {
		return with(set.Group.Keys[0])
	}
	tyings, ofAll := lists.Map(set.Group.Keys, with), with(nil)
	slices.SortStableFunc(tyings, func(a, b *tying) int { return b.agreeing - a.agreeing })
	// With more than two arms, a key that is wrong in two of them is right in the rest.
	if lead := tyings[0].agreeing - tyings[1].agreeing; lead < 2 || lead*len(s.Arms().Arms) < tyings[0].agreeing-ofAll.agreeing {
		return ofAll
	}
	return tyings[0]
}

func (t *tying) sourced(f finding) finding {
	if f.Against.File = t.File; t.key != nil && !t.Group.Named {
		f.Assumption = "The data's codes for the groups are read in the one way that reproduces the paper's values."
	}
	return f
}

var fromAModel = cue.Of(`adjusted|imputed|imputation|locf|estimated|marginal|geometric|weighted|transformed|trimmed|winsori*, least squares|square, carried forward`)

func isFromAModel(v measured.Value) bool {
	return fromAModel.In(cue.Split(v.In.Text)) || v.Table != nil && fromAModel.In(cue.Split(v.Table.Notes))
}

// onValue is false for a value that no column can be said to hold.
func (t *tying) onValue(i int) (f finding, isTied bool) {
	values := t.study.Measured()
	v, best := values[i], t.tries[i]
	// The column is borne out by reproducing another arm's value beside this one, and taken by reproducing another of this arm's.
	isBorneOut, isTaken := false, false
	for j, other := range values {
		if t.tries[j].agrees && t.tries[j].variable == best.variable {
			isBorneOut = isBorneOut || other.Arm != v.Arm && other.Table == v.Table && other.When == v.When && measured.Same(other.Name, v.Name)
			isTaken = isTaken || other.Arm == v.Arm && (v.Form == observed.Mean || measured.Same(other.Own, v.Own))
		}
	}
	if best.variable == nil || !best.agrees && (isTaken || !best.isSure && !isBorneOut) {
		return f, false
	}
	f = onValue(v)
	f.recomputed(best.value)
	f.step("Column", "%s", schemas.ShortLabel(best.variable.Heading))
	f.step("Values", "%d of %d subjects", best.given, best.subjects)
	switch {
	case best.agrees && v.Form == observed.Count:
		f.decide(true, "Replicated: the raw data give %s. Only the count was compared, not a percentage.", best.result)
	case best.agrees && best.note == "":
		f.decide(true, "Replicated: the raw data give %s.", best.result)
	case best.agrees:
		f.decide(true, "Replicated: the raw data give %s, %s.", best.result, best.note)
	case best.isError:
		f.leaveOpen(fmt.Sprintf("The raw data give %s. The printed spread is their standard error, though it is called an SD.", best.result))
	case !best.isOfSame || t.agreeing == 0:
		f.leaveOpen(fmt.Sprintf("The raw data give %s, which may be of other subjects than the paper's.", best.result))
	case v.Form == observed.Mean && (isFromAModel(v) || isOtherScale(v.Value.Value, best.value)) && !isBorneOut:
		f.leaveOpen(fmt.Sprintf("The raw data give %s. The paper's may be from a model, or in other units.", best.result))
	default:
		f.ask("the file may be another version than was analysed", "The raw data give %s.", best.result)
	}
	return f, true
}

func (t *tying) onSize(arm *arms.Arm) (f finding, isTied bool) {
	const widestGap = 0.25
	stated := lists.Filter(flow.Of(t.study.GroupSizes(), arm), func(size flow.Size) bool { return !size.Clusters && size.Stage != schemas.StageScreened })
	tried := lists.Filter(t.tries, func(a attempt) bool { return a.agrees || a.isSure })
	if len(stated) == 0 || len(tried) == 0 || (arm == nil) != (t.key == nil) || arm != nil && t.key[arm] == "" {
		return f, false
	}
	all, whole := t.Sample(t.Variables[0], 0, t.key[arm]).Subjects, t.Sample(t.Variables[0], 0, "").Subjects
	var counts []int
	for subset := range t.Subsets {
		counts = append(counts, t.Sample(t.Variables[0], subset, t.key[arm]).Subjects)
	}
	for _, a := range tried {
		counts = append(counts, t.Sample(a.variable, 0, t.key[arm]).Given)
	}
	gap := func(size flow.Size) int { return max(size.N-all, all-size.N) }
	nearest := slices.MinFunc(stated, func(a, b flow.Size) int {
		return cmp.Or(lists.OneIf(slices.Contains(counts, b.N))-lists.OneIf(slices.Contains(counts, a.N)), gap(a)-gap(b))
	})
	f = onSize(nearest)
	if arm != nil {
		f.input("arm", cmp.Or(arm.Label(), "the comparator"))
	}
	f.recomputed(float64(all))
	switch {
	case nearest.N == all:
		f.decide(true, "Replicated: the raw data hold %d subjects.", all)
	case slices.Contains(counts, nearest.N):
		f.recomputed(float64(nearest.N))
		f.decide(true, "Replicated: the raw data hold %d subjects, and %d without those who are marked or lack a value.", all, nearest.N)
	case !t.Identified || float64(gap(nearest)) > widestGap*float64(nearest.N) || prints(t.study, all) || all > nearest.N && prints(t.study, whole):
		f.leaveOpen(fmt.Sprintf("The raw data hold %d, which need not count the same subjects.", all))
	default:
		f.ask("some subjects may have been left out of the file or of the analysis", "The raw data hold %d subjects, a number that was not found in the paper.", all)
	}
	return f, all >= fewestInData
}
