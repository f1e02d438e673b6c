package validate

import (
	"paperaudit/internal/jsonfile"
	"paperaudit/schemas"
)

// rule is one requirement on a record.
type rule struct {
	schemas.RuleDoc
	run func(*pass)
	// needs returns why the rule cannot run on this record, or "". It may be nil.
	needs func(*pass) string
}

func (r rule) whyNotRun(p *pass) string {
	if r.needs == nil {
		return ""
	}
	return r.needs(p)
}

func errorRule(id, doc string) schemas.RuleDoc {
	return schemas.RuleDoc{ID: id, Level: schemas.LevelError, Doc: doc}
}

func warningRule(id, doc string) schemas.RuleDoc {
	return schemas.RuleDoc{ID: id, Level: schemas.LevelWarning, Doc: doc}
}

// ruleDuplicateID applies to the corpus synthesis too.
const ruleDuplicateID = "duplicate_id"

var recordRules = []rule{
	{errorRule("id_mismatch", "A record's id is the stem of its file."), idMismatch, nil},
	{errorRule(ruleDuplicateID, "No two items of a record share an id."), duplicateIDs, nil},
	{errorRule("unknown_reference", "Every id that a record refers to exists in it."), unknownReferences, nil},
	{errorRule("self_relation", "No relation leads from an item to itself."), selfRelations, nil},
	{errorRule("no_thesis", "A record names a thesis, unless its verdict is not assessed."), noThesis, nil},
	{errorRule("missing_evidence", "An empirical claim rated adequate or strong cites evidence."), missingEvidence, nil},
	{errorRule("external_in_document_only", "A document-only record holds no findings from outside the paper."), externalFindings, nil},
	{errorRule("outcome_mismatch", "Only a check that is not checkable is a query, and only a consistent one a sanity test."), outcomeMismatches, nil},
	{errorRule("mark_outside_quote", "Every mark is a stretch of its quote."), marksOutsideQuotes, nil},
	{errorRule("page_beyond_paper", "Every page that a record cites is in the paper."), pagesBeyondPaper, needsPageCount},
	{errorRule("quote_not_found", "Every quote is in the paper, with the same digits, operators and negations."), quotesNotFound, needsText},
	{warningRule("quote_approximate", "Every quote has exactly the paper's wording."), approximateQuotes, needsText},
	{warningRule("quote_wrong_page", "Every quote stands on the page given for it."), quotesOnOtherPages, needsPagedText},
	{warningRule("quote_lost", "A quote is still found after the same source has been read anew."), lostQuotes, needsText},
	{QuoteUnchecked, uncheckedQuotes, nil},
	{warningRule("impossible_detail", "A record's year and DOI can be a year and a DOI."), impossibleDetails, nil},
	{warningRule("source_changed", "The paper's file is the one that was analysed."), sourceChanged, needsSourceHashes},
	{warningRule("circular_support", "No claim supports itself by way of others."), circularSupport, nil},
	{warningRule("unconnected_claim", "Relations join every main claim and conclusion to the thesis."), unconnectedClaims, needsThesis},
	{warningRule("one_way_link", "A claim lists an issue exactly when the issue lists the claim."), oneWayLinks, nil},
	{warningRule("verdict_mismatch", "The verdict is in keeping with the core index and with any critical issue."), verdictMismatch, needsVerdict},
}

// The rules that are about a paper's source, its evidence or the workspace. The stages that meet these faults report them.
var (
	UnreadableSource  = errorRule("unreadable_source", "The paper's file can be read.")
	UnreadPages       = schemas.RuleDoc{ID: "unread_pages", Level: schemas.LevelNote, Doc: "Every page of the paper has text that could be read."}
	UnreadSupplement  = warningRule("unread_supplement", "Each supplement at hand can be read. A picture or a film is only noted.")
	PaperIDClash      = errorRule("paper_id_clash", "No two files have the same paper id, except a PDF and its XML.")
	DuplicatePaper    = warningRule("duplicate_paper", "No paper is in the workspace twice.")
	CatalogueMismatch = warningRule("catalogue_mismatch", "A file that the library lists has the DOI, the title or the authors of its entry.")
	RecordName        = errorRule("record_name", "Every record, and every folder of evidence, is named after a paper id.")
	StageFailed       = errorRule("stage_failed", "Every stage could finish its work on every paper.")
	EvidenceSchema    = errorRule("evidence_schema", "Each of a paper's evidence files is JSON of the shape that its schema gives.")
	EvidenceReference = errorRule("evidence_reference", "Every block, scope, finding, projection and name that an evidence file refers to exists, and no derived file has been edited.")
	EvidenceQuote     = errorRule("evidence_quote", "Every quote and number of a finding is in the block that it cites.")
	QuoteUnchecked    = warningRule("quote_unchecked", "The paper's text is at hand, so that quotes can be checked.")
	IntakeRecord      = warningRule("intake_record", "Each line of the intake's JSONL files fits its schema, each PDF link agrees with its metadata record, and no DOI is registered twice.")
	CorpusReference   = errorRule("corpus_reference", "The corpus synthesis cites only papers and claims that exist.")
	CorpusClaimLost   = warningRule("corpus_claim_lost", "Each claim that the corpus synthesis cites is still in its paper's record, under whatever number.")
)

// Rules documents every rule: those on sources, then records, then evidence, then the workspace.
func Rules() []schemas.RuleDoc {
	docs := []schemas.RuleDoc{
		UnreadableSource, UnreadPages, UnreadSupplement, CatalogueMismatch,
		errorRule(jsonfile.RuleSyntax, "The file is JSON."),
		errorRule(jsonfile.RuleSchema, "The file has the fields, types and values that its schema allows."),
	}
	for _, rule := range recordRules {
		docs = append(docs, rule.RuleDoc)
	}
	return append(docs, FindingIgnored, EvidenceSchema, EvidenceReference, EvidenceQuote, CorpusReference, CorpusClaimLost, IntakeRecord,
		PaperIDClash, DuplicatePaper, RecordName, StageFailed)
}

// About reports a rule as broken by a file as a whole.
func About(rule schemas.RuleDoc, file, message, remedy string) schemas.Diagnostic {
	return schemas.Diagnostic{Severity: rule.Level, Rule: rule.ID, File: file, Message: message, Remedy: remedy}
}

// Invented is applied to a model's answer before it is stored, and not to stored records, so [Rules] leaves it out.
var Invented = errorRule("invented", "Every statistic, quotation and id in a model's prose is borne out by the paper, the record or the checks.")
