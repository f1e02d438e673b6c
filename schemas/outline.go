package schemas

// Outline is as much of a study as a paper's page shows. Its sources have no quotes, since their anchors lead to the words.
type Outline struct {
	Study Study `json:"study"`
	// Anchors are in the order of [Outline.Sources].
	Anchors []Anchor `json:"anchors"`
	// Omitted counts the arms, outcomes, tables and statements for which there was no room.
	Omitted int `json:"omitted"`
}

// Sources points at the source of every value that is shown.
func (o *Outline) Sources() (sources []*StudySource) {
	study, design := &o.Study, &o.Study.Design
	add := func(source *StudySource) {
		if source != nil {
			sources = append(sources, source)
		}
	}
	addFacts := func(facts ...*Fact) {
		for _, fact := range facts {
			if fact != nil {
				add(&fact.Source)
			}
		}
	}
	addSizes := func(sizes []GroupSize) {
		for i := range sizes {
			add(&sizes[i].Source)
		}
	}
	add(design.Source)
	addSizes(study.Sample)
	for _, arm := range study.Arms {
		addSizes(arm.Sizes)
		add(arm.Source)
	}
	addFacts(design.Layout, design.Allocation, design.Concealment, design.Blinding)
	if design.Conduct != nil {
		add(&design.Conduct.Source)
	}
	if design.Power != nil {
		add(&design.Power.Source)
	}
	for i := range design.Registrations {
		add(&design.Registrations[i].Source)
	}
	for i := range study.Analysis {
		add(&study.Analysis[i].Source)
	}
	for i, outcome := range study.Outcomes {
		add(&study.Outcomes[i].Source)
		if addFacts(outcome.Rank, outcome.Scale); outcome.Range != nil {
			add(&outcome.Range.Source)
		}
	}
	for i := range study.Tables {
		add(&study.Tables[i].Source)
	}
	return sources
}
