package view

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Measure is an average as shown: never without what it rests on.
type Measure struct {
	// Href leads from the site's root to the definition.
	Name, Href string
	// Value is "n/a" unless Known.
	Value, Scale, Basis string
	// Share is the basis in brief, such as "4 of 6".
	Share string
	Known bool
}

// Measures are the core index, the support index and the rubric score, in that order.
func Measures(core, support, rubric schemas.Mean) []Measure {
	measure := func(name string, mean schemas.Mean, decimals int, scale, basis string) Measure {
		m := Measure{Name: name, Value: NotAvailable, Scale: scale, Share: fmt.Sprintf("%d of %d", mean.Counted, mean.Total), Known: mean.Known()}
		m.Basis, m.Href = m.Share+" "+basis, MethodFile+"#"+strings.ReplaceAll(strings.ToLower(name), " ", "-")
		if m.Known {
			m.Value = strconv.FormatFloat(RoundTo(mean.Value, decimals), 'f', decimals, 64)
		}
		return m
	}
	return []Measure{
		measure("Core index", core, 0, "100", wording.Plural(core.Total, "core claim rated", "core claims rated")),
		measure("Support index", support, 0, "100", wording.Plural(support.Total, "claim rated", "claims rated")),
		measure("Rubric score", rubric, 1, "5", "scored"),
	}
}

// RoundTo rounds a half up, as a reader who checks the mean would; formatting alone rounds it to even.
func RoundTo(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale) / scale
}

// PointsOf is what a rating adds to the indices.
func PointsOf(rating schemas.Rating) string {
	if points, counted := rating.Points(); counted {
		return strconv.Itoa(points)
	}
	return "not counted"
}

// Dimension is one of the rubric's six. Short heads its column in the matrix.
type Dimension struct {
	Name, Short, Question string
}

var dimensionWording = map[string]Dimension{
	"conceptual_clarity":   {Short: "Clarity", Question: "Does each key term have one stated meaning throughout?"},
	"logical_coherence":    {Short: "Coherence", Question: "Does each step of the argument follow, without gap or contradiction?"},
	"evidential_support":   {Short: "Evidence", Question: "Is there enough evidence, to the point and reported without error?"},
	"methodological_rigor": {Short: "Rigor", Question: "Can this sample, measurement and analysis answer the question?"},
	"transparency":         {Short: "Transparency", Question: "Is enough disclosed for someone else to retrace the work?"},
	"proportionality":      {Short: "Proportion", Question: "Do the conclusions claim no more than was shown?"},
}

// DescribeDimension puts a dimension into words.
func DescribeDimension(d schemas.Dimension) Dimension {
	described := dimensionWording[d.Name]
	described.Name = Label(d.Name)
	return described
}
