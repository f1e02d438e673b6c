package schemas

// Trial is what pooling must know of a paper besides its row.
type Trial struct {
	// Registration is its number in a registry, by which two reports of one trial are known.
	Registration string `json:"registration,omitempty"`
	// Observational is set only where the paper says so, and not for want of a design.
	Observational bool `json:"observational,omitempty"`
	// Units are those of the row's outcome.
	Units string `json:"units,omitempty"`
}

// Pooling is a meta-analysis of the rows that answer a question. Intervals are at 95%.
type Pooling struct {
	// Label says that nobody has checked it. Show it wherever an estimate is shown.
	Label string `json:"label"`
	// Measure is empty if none was asked for and no row gives one.
	Measure EffectMeasure  `json:"measure"`
	Units   OptionalString `json:"units"`
	// Random is by REML with the interval of Hartung and Knapp, and Fixed by inverse variance. Both are nil short of two studies.
	Random *Estimate `json:"random"`
	Fixed  *Estimate `json:"fixed"`
	// MantelHaenszel is for a risk or odds ratio whose studies all give their events.
	MantelHaenszel *Estimate `json:"mantel_haenszel"`
	// Prediction is where the effect of a further study would lie. It needs three.
	Prediction    *Estimate      `json:"prediction"`
	Heterogeneity *Heterogeneity `json:"heterogeneity"`
	Studies       []StudyEffect  `json:"studies"`
	// LeftOut are the papers that have a row, but no vote.
	LeftOut []LeftOut `json:"left_out"`
}

// Estimate is an effect with its interval. A ratio is not a logarithm here.
type Estimate struct {
	Value float64 `json:"estimate"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
}

// Heterogeneity is how much the studies differ. TauSquared is on the log scale for a ratio, and ISquared in per cent.
type Heterogeneity struct {
	TauSquared float64 `json:"tau_squared"`
	ISquared   float64 `json:"i_squared"`
	Q          float64 `json:"q"`
	P          float64 `json:"p"`
}

// StudyEffect is one study's part in a [Pooling].
type StudyEffect struct {
	Paper string `json:"paper"`
	Estimate
	// Yi is the effect, or its logarithm for a ratio, and Vi the variance of that.
	Yi float64 `json:"yi"`
	Vi float64 `json:"vi"`
	// Weight is in per cent, under random effects.
	Weight float64 `json:"weight"`
	// AsPrinted is set where the effect is the paper's own, and not from its arms.
	AsPrinted bool     `json:"as_printed"`
	Notes     []string `json:"notes"`
}

// LeftOut is a paper that is not pooled, with the reason in words.
type LeftOut struct {
	Paper  string `json:"paper"`
	Detail string `json:"detail"`
}
