package study

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
)

// Topic is something that a paper may declare.
type Topic string

// The topics.
const (
	DataAvailability Topic = "data_availability"
	CodeAvailability Topic = "code_availability"
	Registration     Topic = "registration"
	Ethics           Topic = "ethics"
	Funding          Topic = "funding"
	Conflicts        Topic = "conflicts_of_interest"
	PowerAnalysis    Topic = "power_analysis"
	Randomisation    Topic = "randomisation"
	Blinding         Topic = "blinding"
)

// Answer is what a paper says on a topic.
type Answer int

// The answers.
const (
	NotFound Answer = iota
	// Yes means that the thing was done, shared or declared.
	Yes
	// Restricted means that it is offered with a catch, such as data on request.
	Restricted
	// No means that the paper itself says that it was not done or is not shared.
	No
	NotApplicable
)

// Statement is what was found on one topic.
type Statement struct {
	Topic  Topic
	Answer Answer
	// Note says in a few words what was read.
	Note  string
	Shown *Sentence
	// Cue is the words of Shown that gave the answer. It is empty where the heading did.
	Cue cue.Match
}

// reading is one thing that a sentence may say on a topic.
type reading struct {
	answer  Answer
	note    string
	phrases *cue.List
}

type topicRule struct {
	topic Topic
	parts Part
	// about must be in the sentence as well, unless the heading has one of headed. Either may be nil.
	about, headed *cue.List
	// readings are tried in order. One that answers Yes must not be negated.
	readings []reading
	applies  func(Kind) bool
}

var (
	onRequest = cue.Of(`available|obtained|accessible|shared|provided|access|supplied|share|provide ~9 request|requests|application|permission|approval|agreement, request|requests ~9 available|directed|sent|addressed|submitted|made|considered,
		available|obtained from ?the ?corresponding|first|lead|senior author*, request ~2 from|to ?the ?corresponding author*, by contacting|emailing`)
	withheld = cue.Of(`not|cannot ~2 publicly|openly available|shared|accessible, cannot|not be ~1 shared|released, no additional data ~1 available, not ~1 permi* to share, are|is not available for|to|due|because|owing`)
	inOpen   = cue.Of(`available|accessible|deposited|found|accessed|archived|shared|downloaded|hosted|released|uploaded|provided|stored|submitted ~9 osf|github|gitlab|zenodo|dryad|figshare|dataverse|repository|genbank|geo|accession|http|https|www|doi|framework|archive|ncbi,
		publicly|openly|freely available|accessible|released|shared, accession number*|code*|no, github|gitlab com`)
	promised = cue.Of(`will be ~2 available|shared|deposited|released`)
	inPaper  = cue.Of(`all|relevant|supporting|underlying ~9 within|in ?the|this|its ?published paper|article|manuscript, included|contained|available in|within|as ?the|this ?published|electronic article|paper|manuscript|supplementary|supporting`)
	// borrowed marks data and programs that the authors used, as against those that they offer.
	borrowed = cue.Of(`we ~1 used|obtained|downloaded|retrieved|searched, was|were ~1 obtained|downloaded|retrieved|extracted|performed|used|taken|collected|analysed|analyzed|calculated, using, creative commons, supplementary data|material ~5 article`)
	// urged marks what others ought to do, which is no statement on this work.
	urged  = cue.Of(`should be ~1 allocated|provided|given|offered|increased`)
	asides = cue.Of(`further details|information, it should be noted`)

	always      = func(Kind) bool { return true }
	hasSubjects = func(k Kind) bool { return k != Essay && k != Computational && k != Laboratory && !k.Synthesises() }
	testsGroups = func(k Kind) bool { return hasSubjects(k) && k != CaseReport && k != Qualitative }
	allocates   = func(k Kind) bool { return k.Intervenes() || k == Protocol || k == Empirical }
	hasData     = func(k Kind) bool { return k.HasResults() && k != CaseReport }
)

const declaredParts = Statements | Methods | Unlabelled | Conclusion

var topicRules = []topicRule{
	{DataAvailability, declaredParts, cue.Of(`data|dataset|datasets|sequences|reads|transcripts`), cue.Of(`data ~2 availab*|sharing|access*, availability of data`), []reading{
		{Restricted, "On request, which is not open.", onRequest},
		{No, "The paper says that the data are not public.", withheld},
		{Restricted, "Promised for later.", promised},
		{Yes, "Said to be openly available.", inOpen},
		{Yes, "Said to be in the paper or its supplement.", cue.Of(`data|datasets ~9 are|is ~2 within|in ?the|this|its ?published paper|article|manuscript`)},
		{NotApplicable, "The paper says that it has no data to share.", cue.Of(`no ?new data|datasets ~2 generated|created|used|analysed|analyzed|produced, sharing ~1 not applicable`)},
	}, hasData},
	{CodeAvailability, declaredParts | Introduction, cue.Of(`^code, the|our|all|and|analysis|source|computer|statistical|custom|matlab|python|stata|r code|codes !of, scripts|script|syntax|notebooks, our software|implementation|package`), nil, []reading{
		{Restricted, "On request, which is not open.", onRequest},
		{No, "The paper says that the code is not public.", withheld},
		{Restricted, "Promised for later.", promised},
		{Yes, "Said to be openly available.", inOpen},
		{Yes, "Said to be in the paper or its supplement.", inPaper},
	}, func(k Kind) bool { return hasData(k) && k != Qualitative }},
	{Registration, declaredParts | Introduction, nil, nil, []reading{
		{No, "The paper says that it was not registered.", cue.Of(`not ?been|pre|prospectively|formally preregistered, study|trial|protocol|review|analyses|analysis|experiment* ~2 not ?been ?pre|prospectively registered`)},
		{Restricted, "Registered after the study began.", cue.Of(`retrospectively registered, registered retrospectively|after`)},
		{Yes, "Registered. The registry was not consulted.", cue.Of(`nct0*|isrctn*|actrn*|chictr*|crd42*|drks0*|umin0*|ctri|irct2*|eudract|tctr2*|pactr*|ntr1*|ntr2*|ntr3*|ntr4*|ntr5*, preregistered|preregistration, pre registered|registration,
			trial|study|protocol|review ~4 registered ~1 at|in|with|on|before|under|prospectively|as, trial|trials|prospero registration, clinicaltrials gov ~1 identifier|number`)},
	}, func(k Kind) bool { return k != Essay && k != CaseReport && k != Laboratory && k != Computational }},
	{Ethics, declaredParts, nil, nil, []reading{
		{NotApplicable, "The paper says that approval does not apply.", cue.Of(`ethics|ethical ?approval ?and ?consent ?to ?participate ?was|is not applicable`)},
		{Yes, "Approval is stated.", cue.Of(`approv*|reviewed|granted|authori*|permission|clearance ~9 ethic*|irb|iacuc|bioethic*, approv*|reviewed ~9 review|care board*|committee*|and, ethic*|irb|iacuc|bioethic* ~9 approv*|clearance|granted, review board* ~9 approv*, animal care ~9 approv*`)},
		{Yes, "The paper says that approval was not needed.", cue.Of(`ethic*|irb ~6 not ~1 required|needed|necessary, ethic*|irb|board ~9 exempt*|waived, exempt* ~9 ethic*|irb|review, not|no ~1 require*|need* ~2 ethic*`)},
		{Yes, "Consent or an ethical code is stated.", cue.Of(`informed|written consent, declaration of helsinki, helsinki declaration, care and use of ?laboratory animals`)},
	}, hasSubjects},
	{Funding, Statements | Conclusion | Unlabelled | Methods, nil, nil, []reading{
		{Yes, "The paper says that it had no specific funding.", cue.Of(`no ~2 funding|grant|grants, no financial support, not receive* ~3 funding|grant|grants|support, funding none|nil, not ?externally funded`)},
		{Yes, "A source of funding is stated.", cue.Of(`work|study|research|trial|project|cohort|review|paper|article|publication|authors|author ~5 funded|financed|sponsored, work|study|research|trial|project|review|paper|article ~4 supported ~3 by|through,
			supported|funded ~3 by ~9 grant*|foundation|fellowship*|council|fund|funds|award|scholarship|ministry|institute*|program*, ^funded|supported by, financial support|assistance, financially supported, funding ~5 provided|from|received, grant|grants no|number*|from|agreement, ^funding !for|of|and`)},
	}, always},
	{Conflicts, Statements | Conclusion | Unlabelled | Discussion | Methods, nil, nil, []reading{
		{Yes, "Some authors declare interests.", cue.Of(`other|remaining authors ~9 interest*|disclose|disclosures`)},
		{Yes, "The authors declare none.", cue.Of(`no|not|none|without ~7 conflict|conflicts|competing|conflicting ~3 interest*, nothing to disclose|declare, no ~3 disclosures, interest|interests|disclosures none, absence of any commercial, no ~2 financial ~2 interest*|relationship*`)},
		{Yes, "Interests are declared.", cue.Of(`received|receives|reports|reported ~6 fees|honoraria|honorarium|royalties, consultant|consultancy|consulted for|to, advisory board*, is|are ~2 employee|employees|shareholder* of, competing interest*, conflict|conflicts of interest*`)},
	}, always},
	{PowerAnalysis, Methods | Unlabelled | Results | Discussion, nil, nil, []reading{
		{No, "The paper says that none was done.", cue.Of(`no|not|without ~4 power|size calculation*|analysis|estimation, power|size calculation*|analysis ~1 not`)},
		{Yes, "A calculation of power or sample size is stated.", cue.Of(`power calculation*|analysis|analyses, sample size ~4 calculat*|estimat*|computed, calculat*|estimat* ~3 sample size, # % ?statistical power, power of|was|at ~2 #, g power, powered to|for, power ~3 to detect`)},
	}, testsGroups},
	{Randomisation, Methods | Unlabelled | Results, nil, nil, []reading{
		{No, "The paper says that allocation was not random.", cue.Of(`non randomised|randomized, nonrandomi*, was|were not randomi*|randomly`)},
		{Yes, "Random allocation is stated.", randomAllocation},
		{Yes, "Random allocation is stated.", cue.Of(`randomised|randomized ~6 trial|study|design, randomisation|randomization`)},
	}, allocates},
	{Blinding, Methods | Unlabelled | Results | Discussion, nil, nil, []reading{
		{Yes, "Blinding is stated for at least one party.", cue.Of(`double|single|triple|assessor|observer|investigator blind*|masked, was|were|remained|kept|are|is|be ~1 blind|blinded|masked|unaware, blinded|blind|masked to|assess*|observer*|investigator*|examiner*|rater*|manner|fashion`)},
		{No, "The paper says that there was no blinding, or that some party was not blinded.", cue.Of(`open label, unblinded|unmasked|nonblind*, not|no|non|neither|nor|without|impossible ~4 blind|blinded|blinding|masked|masking, blinding|masking ~5 not|impossible`)},
	}, allocates},
}

// Statements looks for each topic. What a paper states is reported even where its design does not call for it.
func (p *Paper) Statements() []Statement {
	statements := make([]Statement, len(topicRules))
	for i, rule := range topicRules {
		statement := Statement{Topic: rule.topic}
		// Words on allocation in a review or a cohort are about other people's trials.
		if rule.applies(p.Design.Kind) || !slices.Contains([]Topic{Randomisation, Blinding, PowerAnalysis}, rule.topic) && p.Design.Kind != Essay {
			statement = p.find(rule)
		}
		if statement.Answer == NotFound && !rule.applies(p.Design.Kind) {
			statement.Answer, statement.Note = NotApplicable, "Not expected of this kind of paper ("+p.Design.Name+")."
		}
		statements[i] = statement
	}
	return statements
}

var sectionHeadings = map[Topic]*cue.List{
	Funding:   cue.Of(`funding, financial support, grant information`),
	Conflicts: cue.Of(`conflict|conflicts|competing ~2 interest*, declaration* of interest*, disclosure*`),
}

func (p *Paper) find(rule topicRule) Statement {
	// The body says more than the abstract, so it is asked first.
	sentences := Filter(slices.Concat(p.Body(rule.parts), p.Abstract(Anywhere)), func(s *Sentence) bool {
		if rule.headed != nil && rule.headed.In(s.Heading) {
			return !asides.In(s.Text)
		}
		return rule.about == nil || rule.about.In(s.Text) && !borrowed.In(s.Text) && !asides.In(s.Text)
	})
	for _, reading := range rule.readings {
		shown := First(sentences, func(s *Sentence) bool {
			return reading.fits(s.Text) && (s.Part == Statements || !stance.SpeaksOfOthers(s.Text) && !stance.IsFutureWork(s.Text) && !urged.In(s.Text))
		})
		if shown != nil {
			match, _ := reading.phrases.Find(shown.Text)
			return Statement{rule.topic, reading.answer, reading.note, shown, match}
		}
	}
	if heading := sectionHeadings[rule.topic]; heading != nil {
		if shown := First(p.Body(Statements), func(s *Sentence) bool { return heading.In(s.Heading) }); shown != nil {
			return Statement{rule.topic, Yes, "The paper has a statement under this heading.", shown, cue.Match{}}
		}
	}
	return Statement{Topic: rule.topic}
}

func (r reading) fits(text cue.Text) bool {
	if r.answer != Yes {
		return r.phrases.In(text)
	}
	return r.phrases.Affirms(text)
}
