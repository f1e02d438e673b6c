package study

import "paperaudit/internal/lang/cue"

const (
	offered         = `available|accessible|deposited|found|accessed|archived|shared|share|downloaded|hosted|released|release|uploaded|provided|stored|submitted|posted`
	archives        = `osf|github|gitlab|zenodo|dryad|figshare|dataverse|repository|genbank|geo|accession|http|https|www|doi|framework|archive|ncbi|mendeley|openneuro`
	committee       = `ethic*|irb|irbs|iacuc|bioethic*|ethik*|rec|hrec`
	registryNumbers = `nct0*|isrctn*|actrn*|chictr*|crd42*|drks0*|umin0*|ctri|irct1*|irct2*|eudract|tctr2*|pactr*|ntr1*|ntr2*|ntr3*|ntr4*|ntr5*|ntr6*|ntr7*|
		kct0*|jrct*|japiccti|slctr|inplasy*`
	theWork = `work|study|studies|research|trial|trials|project|cohort|review|investigation|survey|experiments|program*|analysis`
	grants  = `grant|grants|fellowship*|scholarship*|studentship*|award|awards|bursary|professorship|funds|funding|donation|endowment`
)

var (
	onRequest = cue.Of(`available|obtained|accessible|shared|provided|access|supplied|share|provide ~9 request|requests|application|permission|approval|agreement,
		request|requests ~9 available|directed|sent|addressed|submitted|made|considered, by contacting|emailing, upon|on ~2 request,
		subject to ~4 application|approval|agreement,
		available|obtained|had|requested|accessible from|through|via ~2 author*|investigator*, request ~2 from|to ?the ?corresponding author*`)
	withheld = cue.Of(`not|cannot ~2 publicly|openly available|shared|accessible, cannot|not be ~1 shared|released|deposited|placed|posted|published|distributed,
		cannot|not be made ~1 available|public|open, no additional data ~1 available, not ~1 permi*|allowed|able to share, unable to share,
		are|is not available for|to|due|because|owing`)
	inOpen = cue.Of(offered + ` ~9 ` + archives + `, publicly|openly|freely available|accessible|released|shared, accession number*|code*|no,
		github|gitlab com, osf io, we ?have ?publicly|openly shared|share|released|release|deposited ~5 data|code|dataset*`)
	// deposited outweighs an offer of more on request.
	deposited = cue.Of(`are|is|been ~2 available|deposited|archived ~6 osf|zenodo|dryad|figshare|dataverse|genbank|openneuro`)
	promised  = cue.Of(`will be ~2 available|shared|deposited|released`)
	inPaper   = cue.Of(`all|relevant|supporting|underlying ~9 within|in ?the|this|its ?published paper|article|manuscript,
		included|contained|available|supplied|provided|found|presented ?online in|within|as ?the|this|a ?published|electronic|online article|paper|manuscript|
		supplementary|supplemental|supporting|additional`)
	dataInPaper = cue.Of(`data|datasets ~9 are|is ~2 within|in ?the|this|its ?published paper|article|manuscript,
		raw|all|individual|source|underlying ~1 data|datasets ~9 available|supplied|provided|included ~4 supplementary|supplemental|supporting`)

	// borrowed marks data and programs that the authors used, as against those that they offer.
	borrowed = cue.Of(`we ~1 used|obtained|downloaded|retrieved|searched, using, creative commons, supplementary data|material ~5 article|online,
		was|were ~1 obtained|downloaded|retrieved|extracted|performed|used|taken|collected|analysed|analyzed|calculated, further details|information,
		was|were ?not available, it should be noted, data not shown`)
	// interests are what an author has had from others, who did not pay for this work.
	interests = `consult*|speaker*|honorari*|royalties, personal|lecture|received|receives ~2 fees, advisory board*, outside ?of the submitted, unrelated to, competing|conflict* ?of interest*`

	topicRules = []topicRule{
		{
			topic: DataAvailability, about: cue.Of(`data|dataset|datasets|sequences|reads|transcripts`), unless: borrowed, applies: hasData,
			headed: cue.Of(`data ~2 availab*|sharing|access*|deposit*|archiving, availability of ~1 data, open data|practices`),
			readings: []reading{
				{answer: Yes, note: "Said to be in a repository.", phrases: deposited},
				{answer: Restricted, note: "On request, which is not open.", phrases: onRequest},
				{answer: No, note: "The paper says that the data are not public.", phrases: withheld},
				{answer: Restricted, note: "Promised for later.", phrases: promised},
				{answer: Yes, note: "Said to be openly available.", phrases: inOpen},
				{answer: Yes, note: "Said to be in the paper or its supplement.", phrases: dataInPaper},
				{answer: NotApplicable, note: "The paper says that it has no data to share.", phrases: cue.Of(`sharing ~1 not applicable,
					no ?new data|datasets ~2 generated|created|used|analysed|analyzed|produced`)},
				{answer: Yes, note: "An address is given.", phrases: cue.Of(archives), isHeaded: true},
				{answer: Yes, note: "Said to be in the paper or its supplement.", phrases: inPaper, isHeaded: true},
				{answer: Restricted, note: "There is a statement, and no open source was found in it.", phrases: cue.Of(`availab*|shar*|obtain*`), isHeaded: true},
			},
		},
		{
			topic: CodeAvailability, unless: borrowed, applies: func(k Kind) bool { return hasData(k) && k != Qualitative },
			about: cue.Of(`^code, the|our|all|and|analysis|source|computer|statistical|custom|matlab|python|stata|r code|codes !of,
				scripts|script|syntax|notebooks, our software|implementation|package`),
			headed: cue.Of(`^code|software availability`),
			readings: []reading{
				{answer: Restricted, note: "On request, which is not open.", phrases: onRequest},
				{answer: No, note: "The paper says that the code is not public.", phrases: withheld},
				{answer: Restricted, note: "Promised for later.", phrases: promised},
				{answer: Yes, note: "Said to be openly available.", phrases: inOpen},
				{answer: Yes, note: "Said to be in the paper or its supplement.", phrases: inPaper},
				{answer: Yes, note: "An address is given.", phrases: cue.Of(archives), isHeaded: true},
			},
		},
		{
			topic: Registration, unless: cue.Of(`are ~1 ongoing|underway|recruiting, searched`),
			applies: func(k Kind) bool { return k != Essay && k != CaseReport && k != Laboratory && k != Computational },
			readings: []reading{
				{answer: No, note: "The paper says that it was not registered.", phrases: cue.Of(`not ?been|pre|prospectively|formally preregistered,
					study|trial|protocol|review|analyses|analysis|experiment* ~2 not ?been ?pre|prospectively registered, registration ~1 not applicable|registered`)},
				{answer: Restricted, note: "Registered after the study began.", phrases: cue.Of(`retrospectively registered, registered retrospectively|after`)},
				{answer: Yes, note: registered, despiteNo: true, phrases: cue.Of(`regist* ~9 ~9 ` + registryNumbers)},
				{answer: Yes, note: registered, despiteNo: true, phrases: cue.Of(registryNumbers + `, nct|ntr|umin|crd|rbr|actrn ?number #`)},
				{answer: Yes, note: registered, phrases: cue.Of(`preregistered|preregistration, pre registered|registration, trial|trials|prospero registration,
					trial|study|protocol|review ~4 registered ~1 at|in|with|on|before|under|prospectively|as, clinicaltrials gov ~1 identifier|number,
					registered ~6 clinicaltrials|prospero|aspredicted|osf, registered ~6 trial|trials registry|register`)},
			},
		},
		{
			topic: Ethics, unless: cue.Of(`^the|an|this amendment, right to informed`), applies: hasSubjects,
			readings: []reading{
				{answer: NotApplicable, note: "The paper says that approval does not apply.",
					phrases: cue.Of(`ethics|ethical ?approval ?and ?consent ?to ?participate ?was|is not applicable`)},
				{answer: Yes, note: "Approval is stated.", phrases: cue.Of(`approv*|reviewed|granted|authori*|permission|clearance|cleared ~9 ~9 ~5 ` + committee + `,
					approv*|reviewed ~9 review|care board*|committee*|and, ` + committee + ` ~9 ~9 approv*|clearance|granted|favourable|favorable,
					review board* ~9 ~5 approv*, animal care|use|welfare|research ~9 approv*, committee* ~6 approved ~3 protocol*|study|experiment*|procedures,
					protocol*|study|experiments|procedures|trial ~3 approved by ~9 committee*|board*, approved ~9 ~5 human subjects|research, home office licen*`)},
				{answer: Yes, note: "The paper says that approval was not needed.", despiteNo: true, phrases: cue.Of(`ethic*|irb ~9 not ~1 required|needed|necessary,
					ethic*|irb|board ~9 exempt*|waived, exempt* ~9 ethic*|irb|review, not|no ~1 require*|need* ~3 ethic*`)},
				{answer: Yes, note: "Consent or an ethical code is stated.", phrases: cue.Of(`informed|written|verbal|oral|parental consent, consented to participat*|take,
					gave|provided|signed ~2 consent, declaration of helsinki, helsinki declaration, care and use of ?laboratory animals, laboratory animal care,
					accordance|compliance|complied|conformed|according ~9 ethic*`)},
			},
		},
		{
			topic: Funding, unless: cue.Of(interests + `, obtained|secured ~1 funding $, funding acquisition,
				open access funding, funding was obtained by, writing|editorial assistance|support`),
			headed:  cue.Of(`funding|funders|financing|sponsorship, financial support, grant information|support, source|sources of support`),
			applies: func(Kind) bool { return true },
			readings: []reading{
				{answer: Yes, note: funded, phrases: cue.Of(theWork + ` ~7 funded|financed|sponsored|cofunded, financially supported,
					` + theWork + ` ~4 supported|possible ~4 by|through ~9 ~3 ` + grants + `|foundation|council|fund|ministry|institute*, ^funded|sponsored ~3 by`)},
				{answer: Yes, note: "The paper says that it had no specific funding.", despiteNo: true, phrases: cue.Of(`no ~3 funding|grant|grants|funds !bod*|agenc*,
					no ~1 financial support|assistance, not receive* ~4 funding|grant|grants|funds, not receive* ~2 financial, funding none|nil, not ?externally funded,
					unfunded, self funded`)},
				{answer: Yes, note: funded, isDeclared: true, phrases: cue.Of(theWork + `|paper|article ~4 supported ~4 by|through|with, ^supported ~3 by,
					funding|support ~9 provided|came|received|obtained by|from, financial support|assistance, funding from, for ~2 funding|financing|sponsoring|grant`)},
				{answer: Yes, note: funded, isDeclared: true, despiteNo: true, phrases: cue.Of(`supported|funded|financed|sponsored ~3 by, sponsorship, study sponsor,
					grant|grants|fellowship*|scholarship*|studentship*|bursary|professorship, funds from, paid for ?the|this ` + theWork + `,
					acknowledg* ~3 support of|from|by|through`)},
				{answer: Yes, note: headedSo, isHeaded: true},
			},
		},
		{
			topic: Conflicts, applies: func(Kind) bool { return true },
			headed: cue.Of(`conflict|conflicts|competing|duality ~2 interest*, declaration*|statement of interest*, ^disclosure*, author disclosure*`),
			readings: []reading{
				{answer: Yes, note: "Some authors declare interests.", despiteNo: true, phrases: cue.Of(`other|remaining authors ~9 interest*|disclose|disclosures`)},
				{answer: Yes, note: "The authors declare none.", despiteNo: true, phrases: cue.Of(`nothing to disclose|declare, no ~3 disclosures,
					no|not|none|without ~7 conflict|conflicts|competing|conflicting ~4 interest*, interest|interests|disclosures none, absence of any commercial,
					no ~2 financial|proprietary|commercial ~2 interest*|relationship*, no ~1 conflicts to, no duality`)},
				{answer: Yes, note: "Interests are declared.", isDeclared: true, phrases: cue.Of(`received|receives|reports|reported ~6 fees|honoraria|honorarium|royalties,
					consultant|consultancy|consulted for|to, served|serves|member|members ~4 advisory board*, is|are|was|were ~3 employee|employees|shareholder* of,
					holds|hold|owns|own ~2 stock*|shares|patent*|equity, competing interest*, conflict|conflicts of interest*`)},
				{answer: Yes, note: headedSo, isHeaded: true},
			},
		},
	}
)

const (
	registered = "Registered, as the paper says."
	funded     = "A source of funding is stated."
	headedSo   = "The paper has a statement under this heading."
)
