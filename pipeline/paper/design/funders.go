package design

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var (
	fundedBy = cue.Of(`funded|supported|financed|sponsored ?in ?part|partly|partially ?jointly by|through, funding|support ~6 provided|received by|from,
		grant|grants|funding from`)
	// inNames may stand inside a name, between words with capitals.
	inNames   = words.Set(`of for on in the de da do del la für van and`)
	notFunder = cue.Of(`^no|project|award|contract|number|this|we ~1 $, ^research|state|national|inc|ltd|gmbh $, ^grants|dr|prof|mr|mrs`)
	givenTo   = cue.Of(`to|at ?the $`)
	// interests are what an author has had from others, who did not pay for this work.
	interests = cue.Of(`consult*|speaker*|honorari*|fees, has|have received, outside the submitted`)
	// asides say who owns a funder, or what else it did.
	asides = cue.Of(`which|who|whose|subsidiary|acquired|owned|authors|author`)
	// bodies end or open a name, so that an "and" beside them divides two.
	bodies = cue.Of(`foundation|council|trust|fund|institute|institutes|ministry|university|agency|society|association|commission|union|program|
		programme|department|hospital|centre|center`)
)

// funders names those in the sentence that says who paid for the work. A name is a run of words with capitals.
func funders(paper *study.Paper) (found []schemas.Fact) {
	const most = 6
	stated := paper.Declared(study.Funding).Shown
	if stated == nil {
		return nil
	}
	lead, says := fundedBy.Affirmed(stated.Text)
	if !says || interests.In(stated.Text) {
		return nil
	}
	text := stated.WithoutAsides()
	at := slices.IndexFunc(text.Words, func(w cue.Word) bool { return w.Start >= stated.Words[lead.To-1].End })
	for ; at >= 0 && at < len(text.Words) && len(found) < most && !asides.IsAt(text, at); at++ {
		end := nameEnd(text, at)
		if end == at {
			continue
		}
		// After "to" comes whoever was given the money.
		name, isGiven := text.Printed(cue.Match{From: at, To: end}), givenTo.In(text.Slice(at-2, at))
		known := slices.ContainsFunc(found, func(f schemas.Fact) bool { return f.Value == name })
		isName := len(found) == 0 && len(name) > 2 || bodies.In(text.Slice(at, end))
		if !isGiven && !known && isName && !notFunder.In(text.Slice(at, end)) && !strings.ContainsAny(name, "0123456789") {
			found = append(found, schemas.Fact{Value: name, Source: stated.Passage().Stated()})
		}
		at = end - 1
	}
	return found
}

func nameEnd(text cue.Text, from int) (end int) {
	isCapital := func(at int) bool {
		return at < len(text.Words) && !text.Words[at].IsNumber() && !words.StartsLower(text.Raw[text.Words[at].Start:]) && text.At(at) != "%" &&
			text.At(at) != "grant" &&
			!inNames()[text.At(at)] && !asides.IsAt(text, at) && text.At(at) != "by" && text.At(at) != "a"
	}
	if !isCapital(from) {
		return from
	}
	end = from + 1
	for at := end; at < len(text.Words) && !text.Words[at].Pause && !strings.ContainsAny(text.Gap(at), "(["); at++ {
		divides := text.At(at) == "and" && (text.At(at+1) == "the" || bodies.IsAt(text, at-1))
		if isCapital(at) {
			end = at + 1
		} else if divides || !inNames()[text.At(at)] && text.At(at) != "s" {
			break
		}
	}
	return end
}
