package rights

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

const (
	passOn   = `(?:re)?(?:distribut|circulat|cop[yi]|cit[ei]|citat|quot|shar|reproduc|disseminat|forward|post|publish|disclos)\w*`
	fileNoun = `(?:(?:` + paperNoun + `|work|report|publication|document|draft|file|version|submission|copy) )+`
	statuses = `confiden[tc]i[ae]l(?:le)?|vertraulich|riservato|vertrouwelijk|embargo(?:ed)?|sperrfrist|` +
		`(?:under|in) (?:peer |blind |double blind )?review|` +
		`under (?:consideration|submission)|for (?:peer )?review|review copy|privileged communication|manuscript draft|suggested reviewers|` +
		`(?:em|en) revis(?:ao|ion)|in begutachtung`
)

var (
	reservation = phrases(`\b(?:(?:all|other) rights (?:are )?reserved|all rights including[a-z ]*reserved|derechos reservados|` +
		`reservados todos los derechos|direitos reservados|droits reserves|rechte vorbehalten|diritti (?:sono )?riservati|rechten voorbehouden|` +
		`prawa zastrzezone|rattigheter forbehall\w+|hakki saklidir|haklari saklidir)\b|все права защищены|版权所有|版權所有|無断転載`)
	prohibition = phrases(`\b(?:for (?:peer )?review (?:purposes )?only|` +
		`(?:do not|don t|not to be|(?:must|may|should|shall|can) not(?: be| further)+) ` +
		passOn + `|not for (?:public |further |general |external )?(?:` + passOn + `|publication|release|resale)|` +
		`eyes only|keep (?:it|this|the) (?:\w+\b ){0,2}(?:to yourself|private|secret|confidential)|sole use of|no (?:re use|further ` + passOn + `)|no part of this|` +
		`(?:personal|internal|private|individual) use only|(?:only|solely) for (?:the |your )?(?:personal|internal|private) use|` +
		`(?:` + passOn + `|re use) (?:\w+\b ){0,6}(?:prohibited|forbidden|not (?:permitted|allowed)|requires (?:\w+\b ){0,3}permission)|` +
		`nicht zur (?:weitergabe|veroffentlichung)|ne pas (?:diffuser|citer|distribuer)|n(?:o|ao) (?:distribuir|citar|divulgar)|` +
		`(?:prohibida|proibida) (?:su|la|a) reprodu\w+)\b|机密|社外秘`)
	// useLimit matches non-commercial and no-derivatives terms in prose.
	useLimit = phrases(`(?:non?|nao|nicht|niet) [ck]omm?er[cz]i\w+ (?:\w+\b ){0,2}(?:use|purpose|re use|licen|distribution|reproduction|` +
		`zweck|nutzung)\w*|` +
		`(?:usos?|fin(?:e?s|i)|usage|utilisation) (?:non?|nao) comm?erci\w+|` +
		`\b(?:not|no|sin|sem) (?:be |used |for |fine?s )*comm?ercial(?:ly|es)? (?:use|purpose|re use|$)\w*|` +
		`not (?:permit|allow) (?:any )?commercial|\bnot (?:\w+\b ){0,6}for (?:any )?commercial|` +
		`commercial (?:(?:re )?use|exploitation) (?:\w+\b ){0,4}(?:prohibited|forbidden|not|requires)|\bno deriv\w+|` +
		`(?:derivative works|adaptations|modifications) (?:\w+\b ){0,4}(?:need|require|prohibited|forbidden|not (?:permitted|allowed))|` +
		`некоммерческ|без производных|非商[业業]|非営利|禁止演绎|改変禁止|비영리|변경금지`)
	// narrowing matches what a statement of an open licence has no reason to say.
	narrowing = phrases(`[ck]omm?er[czs][iycj]\w+|for profit|non profit|\b(?:nc|nd)\b|\bun(?:changed|altered|modified)|` +
		`without (?:any )?(?:modif|alter|chang)\w+|` +
		`\b(?:not|no|never) (?:be |been )?(?:changed|alter|modif|adapt|sold|transform)\w*|` +
		`(?:use|purposes?|research|teaching|readers|members|subscribers) only|` +
		`only (?:for|to)\b|(?:educational|academic|personal|scholarly) (?:use|purposes?)`)
	// aboutTerms matches a sentence that goes on with a licence's terms, where the next note of the imprint might have begun.
	aboutTerms = phrases(`\b(?:re)?us(?:e[sd]?|o|age)\b|licen|permi|prohib|allow|purpose|embargo|effect|nutzung|utilis|\bsold\b|alter|` +
		`modif|adapt|^(?:\w+\b ){1,4}$`)
	// harmless matches what only sounds like a restriction: leave for commercial use, the dates of a finished review,
	// and what typesetters print about page numbers or leave of a proof's running head.
	harmless = phrases(`page numbers? not for citation|\b20\d\d \d+ (?:x|\d+) (?:doi )?for peer review|` +
		`(?:received|sent|submitted|accepted) for (?:peer )?review|` +
		`(?:including|even|also|inclusive|incluso|mesmo|auch|meme|y compris) (?:for |para |con |fur |a des |fine?s )*[ck]omm?er[cz]i\w+|` +
		`(?:non )?commercial(?:ly)? (?:and|or) (?:non commercial\w*|commercial\w*|otherwise|not|financial)|` +
		`(?:work|permits|allows) (?:for )?commercial(?:ly| use| re use)`)

	// status matches words that restrict only when said of the paper, and not of its patients' records or of another study.
	status     = phrases(`\b(?:` + statuses + `|(?:manuscript|preprint|draft|paper) submitted (?:to|for))\b|конфиденциально`)
	statusSaid = phrases(`\b(?:this|the present|est[ea]|diese[rs]|cet?|^the) ` + fileNoun + ` ` +
		`(?:(?:is (?:\w+\b ){1,12}and (?:must|should)|is|remains|contains|must|should|be|to|kept|treated|as|currently|still|now|strictly|` +
		`highly|privileged|and|under|subject|an?|es|e|esta|est|ist|streng) )+` +
		`(?:` + statuses + `)\b|\bthis is an? (?:strictly )?(?:` + statuses + `) ` + fileNoun)
	// stampWords are those that keep a status company in a stamp.
	stampWords = words.Set(`strictly highly private privileged proprietary and draft manuscript preprint paper article document copy version submission submitted
		working unpublished currently under for only press status note information material communication company commercial in true yes streng documento`)
	// stampGoesOn matches what follows a status in a stamp that names a date, a journal or a reader.
	stampGoesOn = phrases(`^(?:$|(?:until|till|at|as an?|by|for|to|with|do not|not|please|page|bis|hasta|ate)\b|\d)`)
	saidOfPaper = phrases(`\b(?:this|the present) (?:` + paperNoun + `|publication|document|draft|work) (?:$|` +
		`(?:is|are|may|must|can|should|shall|without|for)\b)`)
)

// restriction returns the span of the words by which the sentence closes the paper, or nil.
func (s sentence) restriction(m mention) []int {
	// Blanking keeps the offsets, and the spaces by which words are counted.
	text := harmless.ReplaceAllStringFunc(s.folded, blank)
	inTerms := m.isOwn(s) || m.span != nil && s.Place <= Aside && s.mayBeAboutPaper(m.span) ||
		s.inLicence && aboutTerms.MatchString(text) && !isAboutOther(text)
	for _, rule := range []struct {
		wording *pattern.Pattern
		applies func(span []int) bool
	}{
		{statusSaid, func(span []int) bool { return !s.hasOtherSubject(span) }},
		{status, s.isStamp},
		{reservation, func(span []int) bool { return s.mayBeAboutPaper(span) || s.isNotice(span) || s.isCopyrightLine(span) }},
		{prohibition, s.bindsPaper},
		{useLimit, s.bindsPaper},
		{narrowing, func([]int) bool { return inTerms }},
		{condition, func([]int) bool { return inTerms }},
	} {
		if span := rule.wording.FindStringIndex(text); span != nil && rule.applies(span) {
			return span
		}
	}
	return nil
}

func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' {
			return r
		}
		return '_'
	}, text)
}

// hasOtherSubject reports whether the words before the span speak of data, a figure or the like.
func (s sentence) hasOtherSubject(span []int) bool { return isAboutOther(s.folded[:span[0]]) }

// mayBeAboutPaper gives the doubt to a restriction, outside the running text.
func (s sentence) mayBeAboutPaper(span []int) bool {
	switch {
	case s.Place == sheet:
		return true
	case s.Place <= Aside:
		return !s.hasOtherSubject(span) || publisher.MatchString(s.Text)
	}
	return s.Place == backMatter && !s.afterOther && !s.hasOtherSubject(span)
}

// bindsPaper reports whether a rule on use is one for the paper. Declarations have many that are not.
func (s sentence) bindsPaper(span []int) bool {
	speaksOfPaper := s.Place <= Aside || s.alone || s.inLicence || span[0] == 0 || namesPaper.MatchString(s.folded[:span[0]])
	return speaksOfPaper && s.mayBeAboutPaper(span) || s.isNotice(span) || s.inLicence && !s.afterOther && !s.hasOtherSubject(span)
}

// isNotice reports whether restricting words, wherever they stand, name the paper or make a line of their own.
func (s sentence) isNotice(span []int) bool {
	const longestGap = 6
	if subject := saidOfPaper.FindStringIndex(s.folded); subject != nil && !other.MatchString(s.folded[:span[1]]) {
		return s.wordAt(span[0])-s.wordAt(subject[1]) <= longestGap
	}
	return s.alone && s.Place != credit && (!s.afterOther || strings.HasPrefix(s.folded, "do not")) &&
		(span[0] == 0 && !words.StartsLower(s.Text) || strings.HasPrefix(s.folded, "please"))
}

// isCopyrightLine reports whether a reservation is a publisher's line that was read as part of the text.
func (s sentence) isCopyrightLine(span []int) bool {
	return s.Place != credit && !s.afterOther && (span[0] == 0 || publisher.MatchString(s.Text) && !strings.Contains(s.Text, ")"))
}

// isStamp reports whether a status stands by itself, as in "Confidential draft" or "Under review at Naps".
func (s sentence) isStamp(span []int) bool {
	first, last := s.wordAt(span[0]), s.wordAt(span[1]-1)
	printed := s.Text[s.words[first][0]:s.words[last][1]]
	if s.Place == credit || s.Place > Aside && !s.alone && !words.IsCapitals(printed) || s.Place == backMatter && s.afterOther && !words.IsCapitals(printed) {
		return false
	}
	parts := strings.Fields(s.folded)
	for first > 0 && stampWords()[parts[first-1]] {
		first--
	}
	for last < len(parts)-1 && stampWords()[parts[last+1]] && !stampGoesOn.MatchString(parts[last+1]) {
		last++
	}
	before, after := s.Text[:s.words[first][0]], s.Text[s.words[last][1]:]
	const marks, shortestProse = "-–—:;,/[]()*", 6
	isTerse := !words.StartsLower(printed) || len(parts) < shortestProse
	opens := first == 0 || s.Place <= Aside && isTerse && !isAboutOther(s.folded) &&
		(strings.TrimRight(before, marks+" ") != strings.TrimRight(before, " ") || !words.StartsLower(s.from(first-1)))
	ends := stampGoesOn.MatchString(strings.Join(parts[last+1:], " ")) || strings.IndexAny(strings.TrimSpace(after), marks) == 0 ||
		strings.Contains(s.folded[span[0]:span[1]], "submitted")
	isShouted := words.IsCapitals(printed) && !words.IsCapitals(s.Text)
	return opens && ends || isShouted && s.Place <= Aside
}
