package cover

import "paperaudit/internal/lang/pattern"

// labelEnd is the colon after a label, or the end of its cell.
const labelEnd = `\s*(?:[:|*\t]|$)`

// These match the start of a line.
var (
	// formLabel matches what only a submission system prints.
	formLabel = pattern.MustCompile(`^(?i:[-–— ]*manuscript draft[-–— ]*$|powered by editorial manager|scholarone\b.{0,14}$|ejournalpress|` +
		`(?:suggested|opposed|recommended|preferred|non-preferred|excluded|proposed) (?:reviewers?|referees?|editors?)(?:` + labelEnd + `|` +
		`(?-i: \p{Lu}))|` +
		`(?:order of authors|complete list of authors|date submitted by the(?: author)?|corresponding author['’]s (?:secondary )?institution|` +
		`(?:first|corresponding) author secondary(?: information)?|manuscript region of origin|manuscript classifications|author comments|` +
		`response to reviewers|current revision #?|current stage|manuscript tracking number|contributing authors|files? submitted|` +
		`submission files)` + labelEnd + `|` +
		`question\W+response\W*$|note: the following files were submitted)`)
	// titlePageLabel matches the labels that such a form shares with authors' own title pages.
	titlePageLabel = pattern.MustCompile(`^(?i:manuscript (?:number|no\.?|id|#)|submission id|` +
		`(?:(?:full|short|running) title|(?:article|manuscript) type|` +
		`corresponding author|first author|section/category|submission date|journal|funding information|additional information)` + labelEnd + `)`)

	// trackingLabel and workflowLabel together make the form of a system that is not known.
	trackingLabel = pattern.MustCompile(`^(?i:(?:manuscript|submission|paper|tracking) (?:number|no\b|id\b|#))`)
	workflowLabel = pattern.MustCompile(`^(?i:(?:(?:handling|assigned|associate) editor|(?:current |manuscript )?status|submitted(?: on| by)?|` +
		`date submitted|submission date|reviewers?)` + labelEnd + `)`)

	salutation = pattern.MustCompile(`^(?i:dear \pL|to the editor|cover(?:ing)? letter$|(?:estimad|prezad|car)[oa]s? editor|sehr geehrte|` +
		`chere? [eé]dit)`)
	signOff = pattern.MustCompile(`^(?i:(?:yours )?(?:sincerely|faithfully|truly|respectfully)|` +
		`(?:with )?(?:kind|best|warm) (?:regards|wishes)|regards|` +
		`atentamente|atenciosamente|cordialement|mit freundlichen)`)

	repositoryName = pattern.MustCompile(`^(?:[\p{Lu}][\pL'’-]* |of |the |and ){0,6}` +
		`(?i:repository|research online|research portal|research explorer|research archive|open archive|eprints|dspace|escholarship|` +
		`digital commons)$`)
	rule = pattern.MustCompile(`^\s*[-=_*]{3,}\s*$`)
)

// These match folded text.
var (
	offer = pattern.MustCompile(`\b(?:(?:re)?submit\w*|enclos\w+|attached|consider\w*) (?:\w+ ){0,6}(?:manuscript|for publication|` +
		`entitled|titled)|` +
		`\b(?:submit|enclosed?|attached) (?:\w+ )?our (?:\w+ ){0,2}(?:paper|article|study|report)|\bour (?:revised )?manuscript|` +
		`\b(?:enclosed|attached) (?:paper|article)|\bconsider (?:our|my) (?:paper|article)|\bfor (?:publication in )?your journal|` +
		`\b(?:manuscrito|manuskript|manuscrit)\b`)

	// repositoryWording matches what a keeper of other people's papers says about its copy.
	repositoryWording = pattern.MustCompile(`\b(?:repository copy of|research online url|citation for (?:the )?published version|` +
		`general rights|take ?down policy|` +
		`link to publication|document version|to cite this version|hal id|hal is a multi|see discussions stats|content following this page|` +
		`researchgate net|stable url|your use of the jstor|jstor is a not|submit your article to this journal|view related articles|` +
		`full terms (?:and )?conditions of access|to link to this article|please scroll down for article|view the article online|` +
		`you may also like|` +
		`downloaded from ip address|citable link|permanent link|persistent (?:link|url)|hdl handle net|download date|brought to you|` +
		`(?:institutional|university|research|open access|this) repository|repository (?:record|staff|team)|eprints|` +
		`follow this and additional works|` +
		`(?:downloaded|retrieved) from (?:\w+ ){0,5}repository|this item (?:is|was|has)|` +
		`recommended citation|breaches copyright|(?:this|the) version (?:is )?available (?:at|from)|posted date|read full license)\b`)
	// depositWording matches what such a sheet shares with a stamp on the paper itself.
	depositWording = pattern.MustCompile(`\b(?:downloaded from|deposited|terms of use|rights reserved|copyright|metadata|this version|` +
		`(?:accepted|published|publisher s) version|accepted manuscript|please cite|to cite this|citation)\b`)
)
