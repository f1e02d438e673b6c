package schemas

// Study is what was understood of one paper: study.json. What was not found is left out, which never means that the paper lacks it.
type Study struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	Design        Design  `json:"design"`
	// Sample has the sizes of the whole study.
	Sample []GroupSize `json:"sample"`
	// Arms run from the main exposure to the main comparator.
	Arms       []Arm            `json:"arms"`
	Outcomes   []StudyOutcome   `json:"outcomes"`
	Tables     []StudyTable     `json:"tables"`
	Results    []StudyResult    `json:"results"`
	Analysis   []StatedAnalysis `json:"analysis"`
	References []Reference      `json:"references"`
}

// Basis says how sure a value is. Only stated values can make an error.
type Basis string

// The bases.
const (
	// BasisStated is a value that its quote gives in so many words.
	BasisStated Basis = "stated"
	// BasisInferred is a value that was worked out from its quote.
	BasisInferred Basis = "inferred"
)

// StudySource is the sentence or the row that a value was read from.
type StudySource struct {
	Basis    Basis    `json:"basis"`
	Location Location `json:"location"`
	Quote    string   `json:"quote,omitempty"`
}

// Fact is a few words with their source.
type Fact struct {
	Value  string      `json:"value"`
	Source StudySource `json:"source"`
}

// Design is how the study was set up.
type Design struct {
	// Kind is in snake case, such as "randomised_trial", and Name is the same in words.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Source is missing where the kind follows from the paper's sections.
	Source *StudySource `json:"source,omitempty"`
	// Layout is "parallel", "crossover", "cluster" or "factorial".
	Layout *Fact `json:"layout,omitempty"`
	// Allocation, Concealment and Blinding are in our words, such as "sealed envelopes".
	Allocation    *Fact             `json:"allocation,omitempty"`
	Concealment   *Fact             `json:"concealment,omitempty"`
	Blinding      *Fact             `json:"blinding,omitempty"`
	Conduct       *Period           `json:"conduct,omitempty"`
	Registrations []Registration    `json:"registrations,omitempty"`
	Funders       []Fact            `json:"funders,omitempty"`
	Power         *PowerCalculation `json:"power,omitempty"`
}

// Period is when a study was carried out. Dates are as exact as the paper: "2019", "2019-03" or "2019-03-14".
type Period struct {
	From   string      `json:"from"`
	To     string      `json:"to"`
	Source StudySource `json:"source"`
}

// Registration is the study's entry in a registry.
type Registration struct {
	Registry string `json:"registry"`
	Number   string `json:"number"`
	// Date has the form of those of a period.
	Date   string      `json:"date,omitempty"`
	Source StudySource `json:"source"`
}

// PowerCalculation is how the size of the sample was chosen.
type PowerCalculation struct {
	// Power and Alpha are from 0 to 1.
	Power float64 `json:"power,omitempty"`
	Alpha float64 `json:"alpha,omitempty"`
	// N is the first size that it is said to need, in all or for each arm.
	N      int         `json:"n,omitempty"`
	PerArm bool        `json:"per_arm,omitempty"`
	Source StudySource `json:"source"`
}

// Arm is one of the groups or conditions that a study compares.
type Arm struct {
	// Name is unique in the study. Tables and results refer to the arm by it.
	Name    string `json:"name"`
	Dose    string `json:"dose,omitempty"`
	Control bool   `json:"control,omitempty"`
	// Wordings are all that the paper calls the arm.
	Wordings []string     `json:"wordings"`
	Sizes    []GroupSize  `json:"sizes"`
	Source   *StudySource `json:"source,omitempty"`
}

// FlowStage is how far through a study its subjects were when they were counted.
type FlowStage string

// The stages, in order.
const (
	StageScreened   FlowStage = "screened"
	StageEnrolled   FlowStage = "enrolled"
	StageRandomised FlowStage = "randomised"
	// StageBaseline is a count over a table of the groups as they began.
	StageBaseline  FlowStage = "baseline"
	StageTreated   FlowStage = "treated"
	StageCompleted FlowStage = "completed"
	StageAnalysed  FlowStage = "analysed"
	// StageUnspecified is a count of which the paper does not say when it was taken.
	StageUnspecified FlowStage = "unspecified"
)

// GroupSize is how many an arm or the sample had at one stage.
type GroupSize struct {
	Stage FlowStage `json:"stage"`
	N     int       `json:"n"`
	// Clusters is set when N counts schools, villages or the like, and not their people.
	Clusters bool        `json:"clusters,omitempty"`
	Source   StudySource `json:"source"`
}

// StudyOutcome is something that the study measured.
type StudyOutcome struct {
	// Name is unique in the study. Results refer to the outcome by it.
	Name     string   `json:"name"`
	Wordings []string `json:"wordings,omitempty"`
	// Rank is "primary" or "secondary".
	Rank *Fact `json:"rank,omitempty"`
	// Scale is the instrument that measured it.
	Scale      *Fact       `json:"scale,omitempty"`
	Range      *ScaleRange `json:"range,omitempty"`
	Units      string      `json:"units,omitempty"`
	Timepoints []string    `json:"timepoints,omitempty"`
	Source     StudySource `json:"source"`
}

// ScaleRange is the lowest and the highest value of a scale.
type ScaleRange struct {
	Min    float64     `json:"min"`
	Max    float64     `json:"max"`
	Source StudySource `json:"source"`
}

// TableKind is what a table is for.
type TableKind string

// The kinds of table.
const (
	TableBaseline TableKind = "baseline"
	TableOutcome  TableKind = "outcome"
	TableModel    TableKind = "model"
	TableFlow     TableKind = "flow"
	TableStudies  TableKind = "studies"
	TableOther    TableKind = "other"
)

// StudyTable is what a table's caption and headings say of it.
type StudyTable struct {
	// Number is the "2" of "Table 2", or empty.
	Number  string        `json:"number"`
	Kind    TableKind     `json:"kind"`
	Columns []StudyColumn `json:"columns"`
	// Source quotes the caption.
	Source StudySource `json:"source"`
}

// ColumnRole is what a column holds.
type ColumnRole string

// The roles of a column.
const (
	ColumnLabel ColumnRole = "label"
	// ColumnGroup has the values of one group, which need not be an arm.
	ColumnGroup ColumnRole = "group"
	// ColumnTotal has those of the whole sample.
	ColumnTotal     ColumnRole = "total"
	ColumnSize      ColumnRole = "size"
	ColumnSpread    ColumnRole = "spread"
	ColumnEstimate  ColumnRole = "estimate"
	ColumnInterval  ColumnRole = "interval"
	ColumnStatistic ColumnRole = "statistic"
	ColumnP         ColumnRole = "p"
	ColumnOther     ColumnRole = "other"
)

// StudyColumn is one column of a table. Its heading is the source of the rest.
type StudyColumn struct {
	Heading string     `json:"heading"`
	Role    ColumnRole `json:"role"`
	Arm     string     `json:"arm,omitempty"`
	N       int        `json:"n,omitempty"`
	Time    string     `json:"time,omitempty"`
}

// ContrastKind is the shape of a comparison.
type ContrastKind string

// The kinds of contrast.
const (
	ContrastBetween ContrastKind = "between"
	// ContrastWithin compares a group with its own baseline.
	ContrastWithin      ContrastKind = "within"
	ContrastAssociation ContrastKind = "association"
	ContrastTrend       ContrastKind = "trend"
	// ContrastMargin tests non-inferiority or equivalence.
	ContrastMargin ContrastKind = "margin"
)

// StudyResult is one comparison on one outcome. Its numbers are as printed, so that they keep their digits.
type StudyResult struct {
	Outcome    string       `json:"outcome"`
	Kind       ContrastKind `json:"kind"`
	Exposure   string       `json:"exposure"`
	Comparator string       `json:"comparator,omitempty"`
	Time       string       `json:"time,omitempty"`
	Subgroup   string       `json:"subgroup,omitempty"`
	Direction  Direction    `json:"direction"`
	Groups     []GroupValue `json:"groups,omitempty"`
	// Estimate is with its interval.
	Estimate string `json:"estimate,omitempty"`
	P        string `json:"p,omitempty"`
	// Places are wherever the result is printed: abstract, text and tables.
	Places []StudySource `json:"places"`
}

// GroupValue is one group's numbers in a result.
type GroupValue struct {
	Group   string `json:"group"`
	Printed string `json:"printed"`
	N       int    `json:"n,omitempty"`
	Events  string `json:"events,omitempty"`
	Percent string `json:"percent,omitempty"`
	Mean    string `json:"mean,omitempty"`
	Median  string `json:"median,omitempty"`
	// SD and SE are given only where the paper says which its spread is.
	SD string `json:"sd,omitempty"`
	SE string `json:"se,omitempty"`
}

// StatedAnalysis is something that the paper says of how it analysed its data.
type StatedAnalysis struct {
	Topic string `json:"topic"`
	// AppliesTo is empty where the paper sets no limit.
	AppliesTo string      `json:"applies_to,omitempty"`
	Source    StudySource `json:"source"`
}

// Reference is an entry of the list of references.
type Reference struct {
	// Number is the one that it is printed with, if any.
	Number   int      `json:"number,omitempty"`
	Location Location `json:"location"`
	// CitedIn are the ids of the blocks that cite it.
	CitedIn []string `json:"cited_in,omitempty"`
}
