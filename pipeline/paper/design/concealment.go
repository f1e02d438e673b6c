package design

import (
	"cmp"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

const (
	theList    = `list|lists|schedule|sequence|table|chart|sheet`
	remote     = `central|centralised|centralized|telephone|phone|remote|web|internet|online|automated`
	containers = `containers|bottles|packs|packets|packages|boxes|vials|kits|syringes|bags|sachets`

	// These are how allocation was concealed where the paper does not say enough.
	unsaidEnvelopes = "envelopes"
	unsaidMeans     = "said to be concealed"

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
			enrol*|recruit* ~5 knew|know|see|foresee|tell which|what ~3 next,
			allocation*|assignment* ~3 known ~6 advance|beforehand, allocation*|assignment* ~3 known ~6 before|prior ~2 enrol*|recruit*|consent*,
			generated|prepared|held ~3 ` + theList + ` also enrolled|recruited,
			knew|aware ~5 allocation*|assignment* ~3 before|prior|when ~2 enrol*|recruit*|consent*|approach*`)},
	}
	ofPost    = cue.Of(`questionnaire*|stamped|prepaid|paid|postage|mail*|addressed|emergency|unblind*|viral|virus|protein*, code break*`)
	concealed = []way{
		{name: "sealed opaque envelopes", unless: ofPost, words: cue.Of(`sealed ~4 opaque ~4 envelop*, opaque ~4 sealed ~4 envelop*, snose,
			envelop* ~3 opaque|sealed ~3 opaque|sealed`)},
		{name: "sealed envelopes", unless: ofPost, words: cue.Of(`sealed|opaque|closed|concealed ~5 envelop*, envelop* ~4 sealed|opaque`)},
		{name: "by the means that it names", with: allocates, spans: true, unless: fromSubjects, words: cue.Of(`conceal* ~9 by|using|via|through|with|in|until|from,
			ensure*|maintain*|achieve*|preserve*|guarantee* ~3 conceal*, to conceal`)},
		{name: "central allocation", with: allocates, spans: true, words: cue.Of(remote + ` ~2 randomi*|allocation, randomi* website|server|service|centre|center|office|hotline,
			 interactive ~3 response|voice|web, ivrs|iwrs|ixrs,
			centrally ~1 randomi*|allocated|assigned, randomi*|randomly|allocat*|assign* ~5 centrally|remotely,
			randomi*|randomly|allocat*|assign* ~9 by|via|through|using|with ~3 ` + remote + ` ~3 system|service|site|server|program*|tool|platform|database|process|
			procedure|application|call|office|facility|interface, randomi*|allocat* ~4 by|via|over ?the telephone|phone|fax|internet,
			telephon*|rang|phoned|phoning|called|calling|contact*|fax* ~6 randomi*|coordinating|data|trials ~1 centre|center|office|service|unit|line,
			randomi* ~9 at|by ~4 coordinating|data|trials|statistical ~1 centre|center|office|unit, web based ~6 system ~9 ~6 randomly|randomi*,
			randomi* ~9 centralised|centralized,
			allocation*|assignment* ~3 from|via|through ~4 website|server|telephone|database`)},
		{name: "numbered containers", words: cue.Of(`numbered|coded|prenumbered ~4 ` + containers + `, ` + containers + ` ~5 numbered|coded|prenumbered,
			` + containers + ` ~5 labelled|labeled ~4 randomi*|code|codes|number|numbers`),
			unless: cue.Of(`blood|urine|sample|samples|specimen*|serum|saliva|stool`)},
		{name: "by the pharmacy", with: cue.Of(`randomi*|randomly|allocation|assignment*, code|codes ~2 held|kept`), spans: true, unless: cue.Of(`community pharmac*`),
			words: cue.Of(`pharmacy|pharmacist* ~9 randomi*|allocat*|list|code*|assignment*|packaged,
			randomi*|allocat*|list|code* ~9 by|at|in|to ?the|a|an ~2 pharmacy|pharmacist*`)},
		{name: "kept from those who enrolled", denies: true, spans: true, with: allocates, words: cue.Of(
			theList + `|code|codes ~6 kept|held|stored|retained|locked|maintained ~4 by|secure*|locked|confidential*|off|central*|secret,
			` + theList + `|code|codes|allocation* ~3 not accessible|available|known|revealed|disclosed ~9 until|enrol*|recruit*|investigator*|researcher*,
			no access to ~3 ` + theList + `|code|codes, enrol*|recruit* ~6 unaware|blind*|masked ~4 sequence|list|schedule|next|upcoming,
			allocation*|assignment* ~3 revealed|disclosed|released ?only after ~4 enrol*|consent*|baseline|recruit*`)},
		{name: "by somebody outside the study", spans: true, words: cue.Of(
			`randomi*|allocation|assignment* ~2 performed|done|conducted|carried|made|undertaken|managed ~9 by ~2 independent|third|external,
			randomi*|allocation|assignment* ~2 performed|done|conducted|carried|made ~2 by ~5 not ~1 involved|associated|connected,
			independent|external ~2 performed|conducted|did|carried ~3 randomi*|allocation,
			independent|external ~6 assigned|allocated|randomised|randomized participants|patients|subjects|women`)},
		{name: unsaidEnvelopes, unless: ofPost, words: cue.Of(`numbered|randomi*|allocat*|assign* ~9 envelope*, envelope* ~5 allocat*|assign*|randomi*|numbered`)},
		{name: unsaidMeans, unless: fromSubjects, words: cue.Of(`allocation|sequence|list|assignment*|randomi* ~3 concealed|concealment, concealed ~1 allocation|randomi*`)},
	}
	// fromSubjects is a matter of blinding.
	fromSubjects = cue.Of(`conceal* ~3 from|to ?the|all|both participants|patients|parents|subjects|therapist*|surgeon*|assessor*|outcome,
		conceal* ~2 taste|smell|identity|purpose|hypothes*`)
)

// Concealment answers whether the next subject's group was kept from whoever enrolled them.
func Concealment(paper *study.Paper) *Said {
	if !assigns(paper) || paper.Design.Kind == study.Empirical {
		return nil
	}
	return cmp.Or(find(paper, lookingBack, study.No, unconcealed...), find(paper, settingOut, study.Yes, concealed...))
}
