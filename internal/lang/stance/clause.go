package stance

import (
	"slices"

	"paperaudit/internal/lang/cue"
)

var (
	concessions = cue.Of(`^although|though|while|whilst|despite|given|because|since|if|as`)
	// frames report a statement that is the real main clause: "these results suggest that".
	frames = cue.Of(`suggest*|indicat*|show|shows|showed|shown|demonstrat*|found|conclude*|reveal*|confirm*|evidence|believe|hypothesis|imply|implies that`)
)

// mainClause drops an opening connective, a concession up to its comma, and a frame.
func mainClause(text cue.Text) cue.Text {
	opening, _ := connectives.At(text, 0)
	text = text.Slice(opening.To, len(text.Words))
	if concessions.In(text) {
		if comma := slices.IndexFunc(text.Words[1:], func(w cue.Word) bool { return w.Pause }); comma >= 0 {
			text = text.Slice(comma+1, len(text.Words))
		}
	}
	if frame, found := frames.Find(text); found && !finiteVerbs.In(text.Slice(0, frame.From-1)) {
		text = text.Slice(frame.To, len(text.Words))
	}
	return text
}

var (
	deferrals = cue.Of(`remain*|yet to, remain* ~1 unclear|unknown|uncertain, merit*|deserve*|require*|need*|warrant* ~1 further|additional|confirmation|investigation, is|are ~1 needed|required|warranted,
		should|must|to be ~1 investigated|evaluated|confirmed|elucidated|studied|explored|considered|validated|determined|assessed|examined|tested|developed|taken|interpreted, ^whether`)
	clauses     = cue.Of(`and|but|although|though|which|while|however|so|thus|therefore`)
	finiteVerbs = cue.Of(`is|are|was|were|has|have|had|may|can|suggest*|show*|did`)
	// urgings are the verbs of [advice] and [futureWork], without the nouns that only name them: "adherence to the recommendations".
	urgings = cue.Of(`should|must|ought|recommend|recommends|urge|warrant|warrants, is|are ~1 recommended|advis*, need|needs to|for, is|are ~2 needed|necessary|essential|required|warranted|vital|imperative,
		important|critical|crucial to|that, ^future|further ~3 research|study|studies|trial*|work|investigation*, we hope|plan|intend|will, is hoped`)
)

// defers reports whether the main verb of a sentence puts its subject off: "the effect of X on Y remains to be seen".
func defers(text cue.Text) bool {
	match, found := deferrals.Find(text)
	lead := text.Slice(0, match.From)
	_, acts := firstCausalVerb(lead)
	return found && !acts && !clauses.In(text.Before(match, 3)) && !finiteVerbs.In(lead)
}

// urgesBefore reports whether advice comes before all the matches that were made, which are then only its aim.
func urgesBefore(text cue.Text, matches ...cue.Match) bool {
	first, found := urgings.Find(text)
	return found && !slices.ContainsFunc(matches, func(match cue.Match) bool { return match.To > 0 && match.From < first.From })
}
