package design

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/study"
)

// Interest is a tie between the study and the maker of what it tests.
type Interest struct {
	// Said has the company's name for its words, and says how it is tied: it "funded the study" or "employs an author".
	Said
	// Makes is the sentence that ties the company to the product. Where there is none, Employs is set if the funder of a trial also employs an author.
	Makes, Employs *study.Sentence
}

const product = `product|products|drug|drugs|medication*|device|devices|supplement*|capsules|tablets|vaccine*|formula|placebo|implant*|app|intervention|
	treatment|extract|cream|gel|drink|beverage*|injection*|infusion`

var (
	ties = []way{
		{name: "funded the study", unless: cue.Of(`consult*|speaker*|honorari*|fees|writing|editorial|finding*|hypothesis, outside the submitted,
			received|receives|reports ~3 grant|grants|support, has|have received`),
			words: cue.Of(`funded|supported|financed|sponsored ~4 by|through, funding|support ~6 provided|received|came by|from, grant|grants|funding from,
			study|trial|work|research received ~2 funding|support from, study|trial sponsor, sponsor ~3 was,
			funded|sponsored|financed the|this ?present study|trial|work|research`)},
		{name: "employs an author", words: cue.Of(`is|are|was|were ~4 employee|employees|founder|cofounder ~3 of|at, employed by|at, works|work for`)},
	}
	theWork    = cue.Of(`study|trial|work|research`)
	legalForms = cue.Of(`inc|ltd|llc|gmbh|plc`)
	companies  = cue.Of(`inc|ltd|limited|llc|gmbh|ag|corp|corporation|co|company|plc|bv|sa|spa|kk|pty|pharma|pharmaceutical|pharmaceuticals|laboratories`)
	makes      = cue.Of(`manufacturer|manufacturers !s|instructions|protocol*, manufactures|manufactured|maker|makers|makes|markets|marketed|sells|
		commerciali*|patented|produces|developer, producer of`)
	// makesIt follows a name and is said of it.
	makesIt = cue.Of(`which|that|who ~3 manufacture*|makes|markets|sells|commerciali*|patented|produces|developed,
		the manufacturer|manufacturers|maker|makers|producer|developer of`)
	supplies = cue.Of(`provided|supplied|donated|produced|developed|gift|prepared`)
	products = cue.Of(product)
	giving   = cue.Of(product + `|received|receive|provided|took|administered|randomi*|assigned|allocated|treated|consumed|ingested|dose|doses`)
	// tools are bought from companies too.
	tools = cue.Of(`kit|kits|assay*|software|analyser|analyzer|measured|determined|elisa|antibod*|reagent*|scanner|statistical|recorded|
		data|database|list|sequence`)
)

// MakersInterest finds that a company funded the study or employs an author, where the paper also says that it makes or supplied the product.
// In a trial, it is enough that one company did both.
func MakersInterest(paper *study.Paper) *Interest {
	funders := tied(paper, ties[0])
	for _, tie := range slices.Concat(funders, tied(paper, ties[1])) {
		if shown := maker(paper, tie.In, tie.match); shown != nil {
			return &Interest{Said: *tie, Makes: shown}
		}
	}
	if !paper.Design.Kind.Intervenes() {
		return nil
	}
	for _, funder := range funders {
		if shown := employer(paper, funder); shown != nil {
			return &Interest{Said: *funder, Employs: shown}
		}
	}
	return nil
}

// tied lists the companies that have one of the ties, each with its name for its words.
func tied(paper *study.Paper, tie way) (all []*Said) {
	const longestName = 6
	funds := tie.name == ties[0].name
	for _, s := range paper.Sentences {
		lead, found := tie.in(s, s)
		// The name comes first in "Quill funded the study", and stands alone after the label "Funding".
		isBare := funds && !found && len(s.Words) <= longestName && strings.HasPrefix(s.Block.Text[max(0, s.Start-len("Funding: ")):], "Funding")
		if isBare || found && theWork.IsAt(s.Text, lead.To-1) {
			lead.To, found = 0, true
		}
		if !found || s.Part&(study.Introduction|study.Results|study.Discussion) != 0 || !isOwn(s) {
			continue
		}
		// A full stop after "Ltd" may not have ended the sentence, and an employer who follows is no funder.
		text := s.Text
		if next, goesOn := ties[1].words.Find(text); funds && goesOn && next.From > lead.To {
			text = text.Slice(0, next.From)
		}
		for _, name := range companiesAfter(text, lead.To) {
			all = append(all, saidIn(s, name, study.No, tie.name))
		}
	}
	return all
}

var (
	employees = cue.Of(`employee|employees|employed, works|work for`)
	// thanks go to those who are not authors.
	thanks     = cue.Of(`thank*|acknowledge|grateful|assistance|writer|writing`)
	theSponsor = cue.Of(`^of|by ?the ?study|trial sponsor|funder`)
	stock      = cue.Of(`stock|stocks|shares|shareholder*|stockholder*`)
)

// employer returns the sentence in which a funder that is plainly a company employs an author, or nil.
func employer(paper *study.Paper, funder *Said) *study.Sentence {
	const before, after = 3, 9
	name := funder.match
	isCompany, key := companies.In(funder.In.Slice(name.From+1, name.To+1)), keyOf(paper, funder.In.Slice(name.From, name.To))
	return study.First(paper.Sentences, func(s *study.Sentence) bool {
		match, found := employees.Affirmed(s.Text)
		if !found || s.Part&(study.Statements|study.Conclusion) == 0 || thanks.In(s.Text) || !isCompany && !stock.Affirms(s.Text) {
			return false
		}
		rest := s.Slice(match.To, match.To+after)
		return key.In(rest) || theSponsor.In(rest) || s.At(match.To) != "of" && key.In(s.Slice(match.From-before, match.From))
	})
}

var founding = way{name: "founded or owns a company", with: cue.Of(`company|startup|spinoff|spinout|inc|ltd|llc|gmbh, start up, spin off|out`),
	words: cue.Of(`is|are ~3 founder*|cofounder*|owner*|shareholder*, founded|cofounded`)}

// Founders finds that an author founded or owns a company, in words that share the subject of the paper's title.
func Founders(paper *study.Paper, lexicon *study.Lexicon) *Said {
	const fewestShared = 2
	title := lexicon.Terms(paper.Title).Stems
	return search(paper, study.Statements, study.No, func(s *study.Sentence, m cue.Match) bool {
		return len(study.Shared(title, lexicon.Terms(s.Slice(m.To, len(s.Words))).Stems)) >= fewestShared
	}, []way{founding})
}

// companiesAfter lists the names that have a company's suffix, and the first name unless it is that of a public body.
func companiesAfter(text cue.Text, from int) (names []cue.Match) {
	isFirst := true
	for at := from; at < len(text.Words); at++ {
		end := nameEnd(text, at)
		if end == at {
			continue
		}
		// "Quill Inc. and Birch Ltd" are two, and "Quill (UK) Ltd" is one.
		if suffix, found := legalForms.Find(text.Slice(at+1, end)); found {
			end = at + 1 + suffix.To
		}
		after := end
		for after < len(text.Words) && text.Words[after].Aside && !text.Words[at].Aside {
			after++
		}
		isPublic := bodies.In(text.Slice(at, end)) || publicNames.In(text.Slice(at, end))
		if companies.In(text.Slice(at+1, end)) || companies.IsAt(text, after) || isFirst && !isPublic || makesIt.In(text.Slice(end, end+8)) {
			names = append(names, cue.Match{From: at, To: end})
		}
		at, isFirst = after-1, false
	}
	return names
}

var publicNames = cue.Of(`national|government|federal|state|european|college|school|academy|board|charity|clinic|nih|nihr|province|provincial|organi*|grants|
		consortium|network`)

// maker returns a sentence that ties a company to the product, or nil.
func maker(paper *study.Paper, named *study.Sentence, name cue.Match) *study.Sentence {
	if makesIt.In(named.Slice(name.To, name.To+9)) || makes.In(named.Slice(name.From-5, name.From)) {
		return named
	}
	key := keyOf(paper, named.Slice(name.From, name.To))
	return study.First(paper.Sentences, func(s *study.Sentence) bool {
		match, found := key.Find(s.Text)
		at := match.From
		if !found || s == named && !supplies.In(s.Text) || s.Part&(settingOut|study.Statements) == 0 || tools.In(s.Text) {
			return false
		}
		const reach = 8
		near := s.Slice(at-reach, at+reach)
		isSupplier := supplies.Affirms(s.Slice(at-4, at+5)) || products.In(near) && supplies.Affirms(near)
		inBrackets := s.Words[at].Aside && paper.Abbreviations[s.Printed(cue.Match{From: at, To: at + 1})] == "" &&
			s.Part != study.Statements && (giving.In(s.Text) || strings.ContainsAny(s.Raw, "®™"))
		return makes.Affirms(near) || paper.Design.Kind.Intervenes() && (inBrackets || isSupplier && (products.In(s.Text) || s.Part != study.Statements))
	})
}

// keyOf matches the first word of a name that the paper never uses as a common word or, failing that, its first two.
func keyOf(paper *study.Paper, name cue.Text) *cue.List {
	for at, word := range name.Words {
		isCommon := func(s *study.Sentence) bool {
			return slices.ContainsFunc(s.Words, func(w cue.Word) bool {
				return w.Text == word.Text && words.StartsLower(s.Raw[w.Start:]) && !strings.ContainsAny(s.Raw, "@/")
			})
		}
		if len(word.Text) > 2 && !word.IsNumber() && !companies.IsAt(name, at) && study.First(paper.Sentences, isCommon) == nil {
			return cue.Of(word.Text)
		}
	}
	if len(name.Words) < 2 {
		return cue.Of("")
	}
	return cue.Of(name.At(0) + " " + name.At(1))
}
