package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const (
	theList   = `list|lists|schedule|sequence|table|chart|sheet`
	nextGroup = `next|upcoming|forthcoming ~2 assignment*|allocation*|group|treatment|arm`
)

var (
	unconcealed = []way{
		// What is not kept from those who give or get the treatment is a matter of blinding.
		{name: "not concealed", lacks: true, with: cue.Of(`allocat*|assign*|randomi*|sequence`), words: cue.Of(`conceal|concealed|concealment`),
			unless: cue.Of(`conceal* ~3 from|to ?the participants|patients|parents|subjects|therapist*|surgeon*|assessor*, after allocation|randomi*|assignment`)},
		{name: "not concealed", with: allocates, words: cue.Of(`unconcealed`)},
		{name: "from an open list", spans: true, with: cue.Of(`randomi*|random|allocat*|assign*|sequence`), unless: cue.Of(`only|locked|after|emergency`),
			words: cue.Of(
				`open ?random|randomi*|allocation|assignment ?number|numbers|allocation ` + theList + `,
			` + theList + ` ~5 posted|displayed|pinned|taped|hung|visible|openly,
			` + theList + ` ~9 ~4 accessible|available|known|open to ~4 recruit*|enrol*, recruit*|enrol* ~5 had access to ~3 ` + theList)},
		{name: "in envelopes that could be read", denies: true, with: cue.Of(`randomi*|allocat*|assign*`),
			words: cue.Of(`unsealed|transparent|translucent ~2 envelope*, non opaque|sealed ~1 envelope*, envelope* ~2 not|neither sealed|opaque`)},
		{name: "known in advance", unless: cue.Of(`not|no|neither|nobody|none|unable|cannot|impossible|prevent*`), words: cue.Of(
			`knew|know|known|aware|see|foresee|predict ~4 ` + nextGroup + `,
			allocation*|assignment* ~3 known ~6 advance|beforehand, allocation*|assignment* ~3 known ~6 before|prior ~2 enrol*|recruit*|consent*,
			generated|prepared|held ~3 ` + theList + ` also enrolled|recruited,
			knew|aware ~5 allocation*|assignment* ~3 before|prior|when ~2 enrol*|recruit*|consent*|approach*`)},
	}
	concealed = []way{
		{name: "sealed opaque envelopes", with: allocates, words: cue.Of(`sealed ~4 opaque ~4 envelope*, opaque ~4 sealed ~4 envelope*`)},
		{name: "envelopes", words: cue.Of(`sealed|opaque|closed|numbered|randomi*|allocat*|assign* ~5 envelope*, envelope* ~5 allocat*|assign*|randomi*`)},
		{name: "central allocation", with: allocates, words: cue.Of(`central|centralised|centralized|telephone|remote ~2 randomi*|allocation,
			centrally ~1 randomi*|allocated|assigned, randomi*|allocated|assigned ~1 centrally, interactive ~3 response, ivrs|iwrs,
			web|internet based ~1 randomi*`)},
		{name: "by the pharmacy", with: allocates, words: cue.Of(`pharmacy|pharmacist ~6 randomi*|allocat*|list|code*,
			randomi*|allocat*|list|code* ~6 by|at|in ?the|a|an ~2 pharmacy|pharmacist`)},
		{name: "numbered containers", with: allocates, words: cue.Of(`numbered|coded ~2 containers|bottles|packs|boxes|vials`)},
		{name: "said to be concealed", words: cue.Of(`allocation|sequence|list|assignment* ~3 concealed, concealed allocation|randomi*`)},
	}
)

// Concealment answers whether the next subject's group was kept from whoever enrolled them.
func Concealment(paper *study.Paper) *Said {
	if !assigns(paper) || paper.Design.Kind == study.Empirical {
		return nil
	}
	return cmp.Or(find(paper, lookingBack, study.No, unconcealed...), find(paper, settingOut, study.Yes, concealed...))
}
