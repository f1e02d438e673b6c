package rights

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

const (
	attribution = `attribution|atribuicao|atribucion|reconocimiento|namensnennung|attribuzione|paternite|naamsvermelding`
	licenceWord = `licen[cs]e[sd]?|licenca|licencia|licenza|licentie|lizenz`
	shareAlike  = `sa|share alike|compartilha igual|compartir igual|weitergabe unter gleichen bedingungen|partage dans les memes conditions`
	nonCommerce = `nc|(?:non?|nao|nicht|niet|pas d utilisation) [ck]omm?er[cz]i\w+`
	noChanges   = `nd|no deriv\w*(?: works)?|(?:sem|sin) (?:obras? )?deriva\w+|keine bearbeitung\w*|pas de modification|non opere derivate`
	ccOpening   = `(?:https? )?(?:www )?creative commons org (?:licenses by|publicdomain)|cc by|cc0|cc zero|` +
		`creative commons (?:(?:` + licenceWord + `|de|do|tipo|cc|\d|international) )*(?:` + attribution + `|by|cc0|zero|` +
		`public domain|` + nonCommerce + `)`
	// nameRest is whatever else may be part of a licence's name or address.
	nameRest = `(?: (?:` + attribution + `|` + licenceWord + `|` + shareAlike + `|` + nonCommerce + `|` + noChanges + `|v?\d|version|cc|` +
		`by|cc0|zero|` +
		`interna[tcz]ional\w*|unported|generic|universal|igo|public|domain|dedication|declaration|waiver|mark|open access|` +
		`https?|www|creative|commons|org|legalcode|deed(?: \w\w\b){0,2}))*\b`

	// paperNoun names the paper in the languages that are understood.
	paperNoun = `article|paper|manuscript|pre print|chapter|artigo|articulo|artikel|beitrag|articolo|manuscrito?|manuskript`
	// workNoun may name the paper, or something that came with it.
	workNoun = `work|study|report|publication|document|text|content|obra|trabalho|trabajo|werk|oeuvre|œuvre|opera`
)

var (
	ccName      = phrases(`\b(?:` + ccOpening + `)` + nameRest)
	licenceName = phrases(`\b(?:` + ccOpening + `|(?:` + attribution + `) (?:\d \d|` + shareAlike + `|` + nonCommerce + `|` + noChanges + `)|public domain)` + nameRest)
	version     = pattern.MustCompile(`(?:\b|[vy])([1-4]) ([05])\b`)
	waiver      = phrases(`cc0|zero`)
	attributed  = phrases(`by|` + attribution)
	terms       = []struct {
		code    string
		wording *pattern.Pattern
	}{{"NC", term(nonCommerce)}, {"ND", term(noChanges)}, {"SA", term(shareAlike)}}

	namesPaper = phrases(`\b(?:` + paperNoun + `)\b`)
	namesWork  = phrases(`\b(?:` + workNoun + `)\b`)
	thisPaper  = phrases(`^(?:this|the present|est[ea]|diese[rs]|cet?) (?:is an )?(?:open access )?(?:` + paperNoun + `|` + workNoun + `)\b`)
	// other matches what may have terms of its own. It excuses restrictions, and never makes a grant.
	other = phrases(`\b(?:data(?: sets?|bases?)?|metadata|dados|datos|daten|donnees|code|software|scripts?|packages?|fig|figures?|images?|` +
		`photo\w*|pictures?|` +
		`illustrations?|icons?|logos?|maps?|tables?|videos?|stimuli|materials?|supplement\w*|appendix|questionnaires?|instruments?|scales?|` +
		`records|patients?|participants?|samples|responses|abstracts? (?:is|are|of|only)|(?:accepted|author) manuscripts?|` +
		`(?:earlier|previous|preprint|accepted) version|review reports?|adapted from|reprinted|` +
		`(?:a|the) preprint is|preprint of|original (?:article|paper) is|open access articles)\b`)

	// borrowing matches a credit line, after which "this article" is the one that was borrowed from.
	borrowing = phrases(`\b(?:reprinted|reproduced|adapted|redrawn|taken|translated|modified) (?:with permission |in part )?from\b`)
	copula    = pattern.MustCompile(`\b(?:is|are|was|were|has|have)\b`)

	// leadWords are all that may stand before the name in a grant. None makes a negation, a condition, a past or a future.
	leadWords = words.Set(`pre print this the present a an it is are has been and of in on to by for as at with under from its may be can used use reuse re
		open access openaccess journal research original all published distributed licensed licenced made freely available released provided shared
		permitted covered dedicated placed subject accordance according terms conditions copyright rights author authors s c
		except unless where otherwise noted stated indicated view see copy visit more information
		creative commons articles papers retain grant right first simultaneously hereby online you free share adapt extent possible law have waived
		este esta e es um uma un una o el la los las os de do da em en sob bajo com con se acesso acceso aberto abierto termos terminos
		publicado publicada distribuido distribuida distribuye publica licenciado licenciada
		dieser dieses ist wird steht unter der einer den bedingungen lizenziert veroffentlicht
		cet cette ce est mis mise disposition selon sous les termes publie distribue diffuse libre acces
		quest questo questa distribuito distribuita pubblicato rilasciato sotto dit gepubliceerd onder een valt`)
	leadNoun  = phrases(`^(?:` + paperNoun + `|` + workNoun + `|` + licenceWord + `)$`)
	publisher = pattern.MustCompile(`^(?:©|(?i:\(c\)|copyright|published by|licensee)\b)`)
	// understoodTail matches what may follow the name: the end, or a clause that explains the licence.
	understoodTail = phrases(`^(?:veroffentlicht|lizenziert)? (?:$|` +
		`(?:(?:which|that|que|qui|che|welche|die|and|so|where|whereby|under which)\b (?:\w+\b ){0,20})?` +
		`(?:permit|permet|consent|allow|lets|mean|stipulat|enabl|grant|autoris|erlaub|gestatt|may\b|can\b|free|shared alike)|` +
		`(?:provided|as long as) (?:\w+\b ){0,12}(?:cit|credit|attribut|acknowledg)|` +
		`under (?:the |a )?(?:cc|creative)|(?:as described|unless|except where|see|to view|a copy|for (?:more|further|details)|` +
		`(?:available )?at https?|https?|doi)\b)`)
	// inclusion matches words that would name something else, were they not said of this very paper.
	inclusion = phrases(`^this (?:author )?accepted\b|\bincluding (?:\w+\b ){1,8}is\b`)
	// condition matches what puts a licence off, or confines it.
	condition = phrases(`\b(?:will be(?:come)?|shall be|would be|(?:if|once|when|upon|on|after) (?:accept|publi)\w+|embargo\w*|until|` +
		`(?:from|after|as of|starting|effective|beginning) (?:on )?(?:\d|january|february|march|april|may \d|june|july|august|september|` +
		`october|november|december)\w*|` +
		`(?:to|may|might) be (?:published|licensed|released|made)|revoked|withdrawn|no longer|expire[sd])\b`)
)

func term(wording string) *pattern.Pattern {
	return phrases(`(?:\b|by|attribution|nc)(?:` + wording + `)(?:\b|nd|sa|no)`)
}

func isAboutOther(folded string) bool {
	return other.MatchString(folded) && !thisPaper.MatchString(folded)
}

// mention is the first licence that a sentence names. It is zero if there is none.
type mention struct {
	// name is short, such as "CC BY-NC 4.0".
	name string
	span []int
}

func (s sentence) mention() mention {
	spans := licenceName.FindAllStringIndex(s.folded, -1)
	if spans == nil {
		return mention{}
	}
	first, all := s.folded[spans[0][0]:spans[0][1]], ""
	for _, span := range spans {
		all += s.folded[span[0]:span[1]] + " "
	}
	name := "CC BY"
	for _, term := range terms {
		if term.wording.MatchString(all) {
			name += "-" + term.code
		}
	}
	switch number := version.FindStringSubmatch(all); {
	case name == "CC BY" && !attributed.MatchString(first) && waiver.MatchString(all):
		name = "CC0 1.0"
	case name == "CC BY" && !attributed.MatchString(first):
		name = "Public domain"
	case number != nil:
		name += " " + number[1] + "." + number[2]
	}
	return mention{name, spans[0]}
}

// isOwn reports whether the sentence gives the licence to the paper: by naming it, or as a bare line where the paper speaks of itself.
func (m mention) isOwn(s sentence) bool {
	if m.span == nil || strings.IndexAny(s.Text, `"“‘'«`) == 0 {
		return false
	}
	lead := inclusion.ReplaceAllStringFunc(s.folded[:m.span[0]], blank)
	switch {
	case s.afterCredit, !s.isUnderstood(lead), other.MatchString(lead):
		return false
	case thisPaper.MatchString(lead) && namesPaper.MatchString(lead):
		return true
	case s.afterOther:
		return false
	case namesPaper.MatchString(lead), namesWork.MatchString(lead):
		return s.Place <= backMatter || thisPaper.MatchString(lead) && s.Place != credit
	}
	return s.Place == Imprint && !s.afterProse || s.Place == backMatter && publisher.MatchString(s.Text) && strings.Contains(lead, "author")
}

// isUnderstood reports whether the sentence's opening has only words that a grant may have, and the names of its authors and publisher.
func (s sentence) isUnderstood(lead string) bool {
	isNotice, inName := publisher.MatchString(s.Text), false
	for i, word := range strings.Fields(lead) {
		isName := (isNotice || inName && word[0] > '9') && (!words.StartsLower(s.from(i)) || word == "et" || word == "al" || word == "behalf")
		if !leadWords()[word] && !leadNoun.MatchString(word) && !isName && word[0] != '_' || word == "not" {
			return false
		}
		inName = inName || word == "by" || word == "journal"
	}
	return true
}

// isWhole reports whether the name is understood to its end, and nothing after it narrows the grant.
func (m mention) isWhole(s sentence) bool {
	tail := strings.TrimSpace(s.folded[m.span[1]:])
	if understoodTail.MatchString(tail) {
		return true
	}
	// Another line of the imprint may follow without a full stop, but a term is joined to the name.
	const longestTerm = 3
	name, next := s.folded[m.span[0]:m.span[1]], s.wordAt(m.span[1])+1
	isComplete := document.IsImprint(s.from(next)) ||
		(version.MatchString(name) || strings.Contains(name, "licen")) && len(s.words)-next > longestTerm
	gap := s.Text[s.words[next-1][1]:s.words[next][0]]
	return isComplete && !strings.ContainsAny(gap, "-–—(:") && !words.StartsLower(s.from(next)) && !other.MatchString(tail)
}

func (m mention) grants(s sentence) bool {
	return s.Place != Aside && schemas.IsOpenLicence(m.name) && m.isOwn(s) && m.isWhole(s)
}

// limits reports whether the licence has NC or ND terms and may be the paper's.
func (m mention) limits(s sentence) bool {
	return m.span != nil && !schemas.IsOpenLicence(m.name) && (m.isOwn(s) || s.mayBeAboutPaper(m.span))
}
