package compose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/suggest"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
	"paperaudit/site/report/typeset"
)

// offer is a claim that has no id yet. Its subject stays the same while the numbers in it change.
type offer struct {
	subject string
	claim   schemas.LedgerClaim
}

// ledger has the claims by id, and their ids by subject.
type ledger struct {
	claims []schemas.LedgerClaim
	byID   map[string]schemas.LedgerClaim
	ids    map[string]string
}

// writeLedger never gives an id to a second subject, so a mark in a person's draft keeps its meaning.
func (c *composer) writeLedger(offers []offer) (ledger, error) {
	existing, err := report.Load[schemas.ClaimLedger](c.files, schemas.ClaimLedgerFile)
	if err != nil {
		return ledger{}, err
	}
	before, ids := cmp.Or(existing.Valid(), &schemas.ClaimLedger{}).Claims, c.keeper.ClaimIDs()
	last := 0
	for _, id := range slices.Concat(slices.Collect(maps.Values(ids)), lists.Map(before, func(c schemas.LedgerClaim) string { return c.ID })) {
		if number, err := strconv.ParseInt(id[1:], 10, 31); err == nil {
			last = max(last, int(number))
		}
	}
	var fresh schemas.ClaimLedger
	for _, o := range offers {
		if ids[o.subject] == "" {
			last++
			ids[o.subject] = "C" + strconv.Itoa(last)
		}
		o.claim.ID = ids[o.subject]
		fresh.Claims = append(fresh.Claims, o.claim)
	}
	choices, err := c.choose(before, fresh.Claims)
	if err != nil {
		return ledger{}, err
	}
	claims := keep.List{Field: "claims", Key: "id", Choose: func(id string) keep.Choice { return choices[id] }}
	merged, err := keep.JSON(c.keeper, schemas.ClaimLedgerFile, &fresh, claims)
	if err != nil {
		return ledger{}, err
	}
	result := ledger{claims: merged.Claims, byID: claimsByID(merged.Claims), ids: ids}
	c.noteWeakened(before, result, choices)
	c.outcome.Claims = len(merged.Claims)
	return result, nil
}

func claimsByID(claims []schemas.LedgerClaim) map[string]schemas.LedgerClaim {
	byID := map[string]schemas.LedgerClaim{}
	for _, claim := range claims {
		byID[claim.ID] = claim
	}
	return byID
}

// weakened says why the audits no longer allow a claim its level, or is empty.
func (c *composer) weakened(claim schemas.LedgerClaim) string {
	if level, reason, _ := c.audits.Allowed(claim); report.Exceeds(claim.SupportLevel, level) {
		return reason
	}
	return ""
}

// choose holds the claims that a person's text still makes and that would otherwise be weakened or
// withdrawn. Refreshing one would leave the old words in that text with nothing for Gate C to stop.
func (c *composer) choose(before, fresh []schemas.LedgerClaim) (map[string]keep.Choice, error) {
	theirs, err := c.personsTexts()
	if err != nil {
		return nil, err
	}
	choices, offered := map[string]keep.Choice{}, claimsByID(fresh)
	for _, claim := range before {
		_, stillOffered := offered[claim.ID]
		if (!stillOffered || c.weakened(claim) != "") && slices.ContainsFunc(theirs, func(t personsText) bool { return t.makes(claim) }) {
			choices[claim.ID] = keep.Hold
		}
	}
	known := claimsByID(slices.Concat(before, fresh))
	for _, id := range slices.Sorted(maps.Keys(c.renewedID)) {
		if known[id].ID == "" || !slices.Contains(slices.Collect(maps.Values(c.keeper.ClaimIDs())), id) {
			return nil, fmt.Errorf("cannot renew %s: no such claim is generated for this report. %s", id,
				suggest.Remedy(id, slices.Sorted(maps.Keys(offered)), "The claim ledger has the ids."))
		}
		choices[id] = keep.Renew
	}
	return choices, nil
}

func (c *composer) noteWeakened(before []schemas.LedgerClaim, now ledger, choices map[string]keep.Choice) {
	for _, claim := range before {
		reason := c.weakened(claim)
		switch current, listed := now.byID[claim.ID]; {
		case reason == "":
		case !listed:
			c.notef("Withdrew %s: %s.", claim.ID, reason)
		case c.weakened(current) == "":
			c.notef("Revised %s: %s.", claim.ID, reason)
		case choices[claim.ID] == keep.Hold:
			c.notef("%s will fail Gate C: %s, and your text still makes the claim. Mend the text, then mend the entry or use --renew %[1]s.", claim.ID, reason)
		default:
			c.notef("%s will fail Gate C: %s. Its entry is yours, so it was kept: mend it, or use --renew %[1]s.", claim.ID, reason)
		}
	}
}

// personsText is a draft or an export that is no longer ours to refresh.
type personsText struct {
	marked  map[string]bool
	letters string
}

var (
	claimMarks = pattern.MustCompile(`\[C\d[C\d,; ]*\]|\\claim\{[C\d,; ]*\}`)
	markedID   = pattern.MustCompile(`C\d+`)
	// notWording is whatever Markdown and LaTeX may write differently.
	notWording = pattern.MustCompile(`\\text[a-z]+\{\}|[^\pL\pN]`)
)

func lettersOf(text string) string { return strings.ToLower(notWording.ReplaceAllString(text, "")) }

// makes errs towards yes: a text without any marks may make any claim, in any words.
func (t personsText) makes(claim schemas.LedgerClaim) bool {
	return len(t.marked) == 0 || t.marked[claim.ID] || strings.Contains(t.letters, lettersOf(claim.Statement))
}

func (c *composer) personsTexts() (texts []personsText, err error) {
	for _, folder := range []string{report.Drafts, report.Exports} {
		names, err := c.files.Walk(folder)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if !report.IsManuscript(name) {
				continue
			}
			text, _, err := report.ReadText(c.files, name)
			if err != nil {
				return nil, err
			}
			if c.keeper.IsTheirs(name, text) {
				texts = append(texts, readPersonsText(text))
			}
		}
	}
	return texts, nil
}

func readPersonsText(text string) personsText {
	marks := strings.Join(claimMarks.FindAllString(text, -1), " ")
	return personsText{marked: lists.Set(markedID.FindAllString(marks, -1)), letters: lettersOf(text)}
}

// wordedFrom replaces each statement's subject with the ledger's id and words. A block goes when none of its claims is left.
func (c *composer) wordedFrom(l ledger, document typeset.Document) typeset.Document {
	worded := document
	worded.Preface, worded.Sections, worded.Works = c.allowedSentences(document.Preface), nil, c.works
	for _, section := range document.Sections {
		kept := typeset.Section{Title: section.Title}
		for _, block := range section.Blocks {
			hadList, hadClaims := len(block.List) > 0, hasClaims(block)
			block.Paragraph, block.List = c.word(l, block.Paragraph), c.word(l, block.List)
			if hadList == (len(block.List) > 0) && hadClaims == hasClaims(block) {
				kept.Blocks = append(kept.Blocks, block)
			}
		}
		worded.Sections = append(worded.Sections, kept)
	}
	return worded
}

func hasClaims(block typeset.Block) bool {
	return slices.ContainsFunc(slices.Concat(block.Paragraph, block.List), func(s typeset.Statement) bool { return s.Claim != "" })
}

func (c *composer) word(l ledger, statements []typeset.Statement) (worded []typeset.Statement) {
	for _, s := range statements {
		claim, listed := l.byID[l.ids[s.Claim]]
		switch s.Text = c.allowedSentences(s.Text); {
		case listed:
			s.Claim, s.Text = claim.ID, claim.Statement
			if claim.SupportLevel == schemas.SupportWeak && claim.Type != schemas.LedgerOpinion {
				s.Text += " (Weak support.)"
			}
		case s.Claim != "" || s.Text == "":
			continue
		}
		worded = append(worded, s)
	}
	return worded
}
