package excerpt

import (
	"encoding/base64"
	"slices"
	"strconv"

	"paperaudit/schemas"
)

// Trim takes out of a record the paper's words that no page shows: a copied abstract, the ends of long quotes, and
// checks' quotes of hidden rows. It returns the new strings by their JSON pointers. To trim twice changes nothing more.
func (s *StandIn) Trim(record *schemas.Record) map[string]string {
	changes := map[string]string{}
	set := func(pointer string, field *string, value string) {
		if *field != value {
			*field, changes[pointer] = value, value
		}
	}
	builtin := record.Provenance.Analyst.Kind == schemas.AnalystBuiltin
	if builtin || sum(record.Summary.Abstract) == s.Hashes.Abstract {
		set("/summary/abstract", &record.Summary.Abstract, "")
	}
	for i, check := range record.VerificationChecks {
		if s.hidesRow(check) {
			set("/verification_checks/"+strconv.Itoa(i)+"/quote", &record.VerificationChecks[i].Quote, "")
		}
	}
	for _, item := range quoting(record) {
		if !slices.ContainsFunc(s.quotes[sum(*item.quote)], func(kept schemas.ExcerptQuote) bool { return kept.ShortSHA256 != "" }) {
			continue
		}
		set(item.pointer+"/quote", item.quote, schemas.ShortQuote(*item.quote))
		if builtin && item.repeat != nil {
			set(item.pointer+"/"+item.repeatName, item.repeat, schemas.ShortQuote(*item.repeat))
		}
	}
	return changes
}

// hidesRow reports whether a check quotes a table row that is not shown, and says rightly where that stands.
func (s *StandIn) hidesRow(check schemas.Check) bool {
	anchor := s.Find(check.Quote, check.Location).Anchor
	return isWithheld(anchor) && anchor.Match == schemas.MatchVerified &&
		s.Paper.Blocks[anchor.Passages[0].Block].LocationAt(anchor.Passages[0].Start) == check.Location
}

// Withhold finishes an audit of a trimmed record that was merged with this stand-in. It hides the rows
// that are not shown, whose quotes were needed until now to place their items, and adds the pictures.
func (s *StandIn) Withhold(audit *schemas.Audit) {
	if audit.Evidence != nil {
		for i, anchors := range audit.Evidence.Anchors {
			observations := audit.Evidence.Findings[i].Observations
			for j := range min(len(anchors), len(observations)) {
				if isWithheld(anchors[j]) {
					observations[j].SourceQuote = ""
				}
			}
		}
	}
	audit.Record.Provenance.Seal = "" // It is that of the file, which a snapshot seals anew once it is trimmed.
	audit.Pictures = s.pictures(audit)
	for _, item := range quoting(audit.Record) {
		if *item.quote == "" || isWithheld(audit.Anchors[item.id]) {
			*item.quote = ""
			delete(audit.Anchors, item.id)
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

// quotingItem points into a record. Its repeat is the field in which the built-in analyst repeats the quote, if there is one.
type quotingItem struct {
	id, pointer   string
	quote, repeat *string
	repeatName    string
}

func quoting(r *schemas.Record) (items []quotingItem) {
	add := func(list string, index int, item quotingItem) {
		item.pointer = list + "/" + strconv.Itoa(index)
		items = append(items, item)
	}
	for i, signal := range r.Methodology.Signals {
		add("/methodology/signals", i, quotingItem{id: signal.ID, quote: &r.Methodology.Signals[i].Quote})
	}
	for i, concept := range r.Concepts {
		add("/concepts", i, quotingItem{id: concept.ID, quote: &r.Concepts[i].Quote, repeat: &r.Concepts[i].Definition, repeatName: "definition"})
	}
	for i, evidence := range r.Evidence {
		add("/evidence", i, quotingItem{id: evidence.ID, quote: &r.Evidence[i].Quote, repeat: &r.Evidence[i].Description, repeatName: "description"})
	}
	for i, claim := range r.Claims {
		add("/claims", i, quotingItem{id: claim.ID, quote: &r.Claims[i].Quote, repeat: &r.Claims[i].Statement, repeatName: "statement"})
	}
	for i, issue := range r.Issues {
		add("/issues", i, quotingItem{id: issue.ID, quote: &r.Issues[i].Quote})
	}
	for i, check := range r.VerificationChecks {
		add("/verification_checks", i, quotingItem{id: check.ID, quote: &r.VerificationChecks[i].Quote})
	}
	return items
}
