package excerpt

import (
	"encoding/base64"
	"slices"

	"paperaudit/schemas"
)

// Trim takes out of a record the paper's words that no page shows: a copied abstract, the ends of long quotes, and
// the words of hidden rows, but for their stubs. It returns the new strings by their JSON pointers. To trim twice changes nothing more.
func (s *StandIn) Trim(record *schemas.Record) map[string]string {
	changes := map[string]string{}
	set := func(pointer string, field *string, value string) {
		if *field != value {
			*field, changes[pointer] = value, value
		}
	}
	builtin := record.Provenance.Analyst.Kind == schemas.AnalystBuiltin
	if !s.IsAbridgement() && (builtin || sum(record.Summary.Abstract) == s.Hashes.Abstract) {
		set("/summary/abstract", &record.Summary.Abstract, "")
	}
	repeats := repeatsOf(record)
	for _, q := range record.Quotations() {
		if s.isWhole(*q.Quote, *q.Location) {
			continue
		}
		kept := s.recall(*q.Quote, *q.Location)
		isHidden := kept.Anchor.IsWithheld()
		q.CutLabels(isHidden, set)
		if isHidden && needsStub(q, kept.Anchor, s.Paper) {
			set(q.Pointer+"/quote", q.Quote, stubOf(*q.Quote, kept))
		} else if isHidden {
			set(q.Pointer+"/quote", q.Quote, "")
		}
		if !slices.ContainsFunc(s.quotes[sum(*q.Quote)], func(kept schemas.ExcerptQuote) bool { return kept.ShortSHA256 != "" }) {
			continue
		}
		set(q.Pointer+"/quote", q.Quote, schemas.ShortQuote(*q.Quote))
		if repeat, has := repeats[q.Quote]; has && builtin {
			set(q.Pointer+"/"+repeat.name, repeat.text, schemas.ShortQuote(*repeat.text))
		}
	}
	return changes
}

// Withhold finishes an audit of a trimmed record that was merged with this stand-in. It hides the rows
// that are not shown, whose quotes were needed until now to place their items, and adds the pictures and the outline.
func (s *StandIn) Withhold(audit *schemas.Audit) {
	if audit.Evidence != nil {
		for i, anchors := range audit.Evidence.Anchors {
			observations := audit.Evidence.Findings[i].Observations
			for j := range min(len(anchors), len(observations)) {
				if anchors[j].IsWithheld() {
					observations[j].SourceQuote = ""
				}
			}
		}
	}
	audit.Record.Provenance.Seal = "" // It is that of the file, which a snapshot seals anew once it is trimmed.
	if !s.IsAbridgement() {
		audit.Pictures, audit.Outline = s.pictures(audit), s.Outline
	}
	for _, q := range audit.Record.Quotations() {
		if *q.Quote == "" || audit.Anchors[q.ID].IsWithheld() {
			*q.Quote = ""
			delete(audit.Anchors, q.ID)
		}
	}
}

func (s *StandIn) pictures(audit *schemas.Audit) map[string][]byte {
	byCheck := map[string][]byte{}
	for _, check := range slices.Concat(audit.Record.VerificationChecks, audit.Dismissed.Checks) {
		if png := Picture(s.Pictures, check, audit.Anchors[check.ID]); png != nil {
			byCheck[check.ID] = png
		}
	}
	return byCheck
}

// Picture returns the PNG that was kept of a check, or nil.
func Picture(pictures []schemas.ExcerptPicture, check schemas.Check, anchor schemas.Anchor) []byte {
	if len(pictures) == 0 {
		return nil
	}
	key := pictureKey(check, anchor.Page)
	for _, picture := range pictures {
		if picture.SHA256 != key {
			continue
		}
		if png, err := base64.StdEncoding.DecodeString(picture.PNG); err == nil && len(png) > 0 {
			return png
		}
	}
	return nil
}

// repeat is a field in which the built-in analyst repeats an item's quote.
type repeat struct {
	name string
	text *string
}

// repeatsOf gives those fields by the quotes that they repeat.
func repeatsOf(r *schemas.Record) map[*string]repeat {
	repeats := map[*string]repeat{}
	for i := range r.Concepts {
		repeats[&r.Concepts[i].Quote] = repeat{"definition", &r.Concepts[i].Definition}
	}
	for i := range r.Evidence {
		repeats[&r.Evidence[i].Quote] = repeat{"description", &r.Evidence[i].Description}
	}
	for i := range r.Claims {
		repeats[&r.Claims[i].Quote] = repeat{"statement", &r.Claims[i].Statement}
	}
	return repeats
}
