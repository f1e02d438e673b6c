package document

import (
	"strings"
	"sync"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// headingRule knows the headings of one section type, as [Fold] writes them, in
// English, Portuguese, Spanish, French and German.
type headingRule struct {
	section schemas.SectionType
	// whole matches an entire heading that can mean nothing else.
	whole *pattern.Pattern
	// hint matches part of a heading. It is nil for statements, since
	// "Relative contributions of diet" is no list of contributors.
	hint *pattern.Pattern
}

var headingRules = sync.OnceValue(func() []headingRule {
	rule := func(section schemas.SectionType, whole, hint string) headingRule {
		made := headingRule{section: section, whole: pattern.MustCompile(`^(?:` + whole + `)$`)}
		if hint != "" {
			made.hint = pattern.MustCompile(hint)
		}
		return made
	}
	const (
		statement = `(?: statements?| disclosures?| declarations?| information)?`
		methods   = `(?:methods?|methodology|metodos?|metodologia|methodes?|methodologie|methoden?|methodik)`
		floats    = `(?:(?:figure|table)s? (?:legends?|captions?|titles)|figures|tables)`
		and       = ` (?:and |e |y |et |und )?`
	)
	return []headingRule{
		rule(schemas.SectionAbstract, `(?:structured )?abstract|summary|resumo|resumen|resume|zusammenfassung|kurzfassung`, ""),
		rule(schemas.SectionReferences, `references?(?: list| cited| and notes)?|bibliography|(?:literature|works) cited|cited literature|referencias(?: bibliograficas)?|`+
			`bibliografia|literatura citada|references bibliographiques|bibliographie|literatur(?:verzeichnis)?`, ""),
		rule(schemas.SectionAcknowledgements, `acknowledge?ments?(?: and .*)?|(?:credit )?(?:authors?|authorship)(?: s)? contributions?`+statement+`|contributors|contributorship`+statement+
			`|contributions? of (?:the )?authors|authors?(?: s)? (?:information|details|notes?|affiliations?)|about the authors?|notes on contributors?|(?:author )?orcid(?:s| ids?)?|corresponding authors?|`+
			`agradecimentos?|agradecimientos?|remerciements?|danksagung|contribui\w+ dos? autor(?:es)?|contribucion(?:es)? de (?:los )?autor\w+`, ""),
		rule(schemas.SectionFunding, `funding(?: sources?| support| details| and acknowledge?ments)?`+statement+`|(?:sources? of|role of the) (?:funding|funders?|support)(?: sources?)?|financial (?:support|disclosures?)|`+
			`grant (?:information|support|disclosures)|financiamento|fontes? de financiamento|financiacion|financiamiento|financement|finanzierung|forderung`, ""),
		rule(schemas.SectionDisclosure, `(?:declarations? of |disclosure of |statement of )?(?:potential )?(?:conflicts? of interests?|(?:competing|conflicting) (?:financial )?interests?)`+statement+
			`|declarations? of interests?|(?:author )?disclosures?(?: statement)?|(?:statements and |additional information and )?declarations?|disclaimer|publisher(?: s)? note|open access|copyright|`+
			`(?:data|code|data and code|data and materials?|software) (?:availability|accessibility|sharing|statement)`+statement+`|availability of (?:supporting )?data(?: and materials?)?|open practices`+statement+
			`|generative ai statement|provenance and peer review|additional information|pre publication history|`+
			`conflitos? de interesses?|conflictos? de interes(?:es)?|(?:conflits?|liens?) d interets?|interessenkonflikte?`, ""),
		rule(schemas.SectionEthics, `(?:human |animal |research )?ethic(?:s|al)(?: committee)?(?: approvals?| considerations?| standards?| aspects| issues| clearance)?`+statement+`(?: and (?:informed |patient )?consent.*)?|`+
			`compliance with ethical standards|(?:informed consent|institutional review board) statement|(?:patient )?consent (?:for publication|to participate|to publish)|`+
			`(?:aspectos|consideracoes|consideraciones) etic[oa]s|considerations ethiques|ethik(?:votum)?`, ""),
		rule(schemas.SectionSupplementary, `(?:electronic |online )?(?:supplementa(?:ry|l)|supporting) (?:materials?|information|data|files?|figures?|tables?)(?: available)?|additional files?|`+
			`(?:list of )?abbreviations(?: used)?|glossary|(?:end|foot)?notes|material suplementar(?:io)?|`+
			floats+`(?: and `+floats+`)?|(?:legends?|captions?) (?:to|for|of) (?:the )?`+floats+`(?: and `+floats+`)?|legends`, ""),
		rule(schemas.SectionAppendix, `(?:multimedia |online )?(?:appendix|appendices|apendices?|anexos?|annexes?|anhang)(?: \w{1,3})?`, `^(?:multimedia |[a-h] )?(?:appendix|apendice|anexo|annexe|anhang) `),
		rule(schemas.SectionIntroduction, `introduction|backgrounds?|introducao|introduccion|antecedentes|contexte|einleitung|einfuhrung|hintergrund`, `^(?:general )?(?:introduction|background)\b`),
		rule(schemas.SectionRelatedWork, `(?:related|previous|prior) (?:works?|research|literature)|literature review|review of (?:the )?literature|state of the art|`+
			`theoretical (?:background|framework)|revisao d[ae] literatura|referencial teorico|marco teorico|etat de l art|forschungsstand`, `\b(?:related work|literature review)\b`),
		rule(schemas.SectionResults, `results?|findings|(?:results|resultados|resultats|ergebnisse)(?:`+and+`(?:discussions?|discussao|discusion|diskussion))?`,
			`\b(?:results|resultados|resultats|ergebnisse)\b|^(?:experiments|evaluation)$|^case (?:report|presentation|description)s?$`),
		rule(schemas.SectionMethods, `(?:(?:materials?|materia(?:is|les)|materiels?|patients?|pacientes|subjects|participants|data|(?:research |study )?design)`+and+`)?`+methods+
			`|`+methods+and+`(?:materials?|analysis|design)|(?:online|star|research) methods|experimental(?: procedures?| section)`, `\b`+methods+`\b|^(?:study|research|experimental) (?:design|setup)\b`),
		rule(schemas.SectionDiscussion, `(?:general )?discussions?(?: and conclusions?)?|discussao|discusion|diskussion`, `\b(?:discussion|discussao|discusion|diskussion)\b|^(?:strengths and )?limitations\b|^comment$`),
		rule(schemas.SectionConclusion, `(?:summary and |general )?conclusions?|concluding remarks|final (?:remarks|considerations)|conclusao|conclusoes|consideracoes finais|conclusiones|`+
			`consideraciones finales|fazit|schlussfolgerung(?:en)?`, `\b(?:conclusions?|concluding|conclusao|conclusoes|conclusiones|fazit)\b`),
	}
})

// longestStandardHeading, in bytes, spares the patterns from reading whole paragraphs.
const longestStandardHeading = 120

// StandardHeading returns the type of a heading that means the same in any
// paper, such as "2. Materials and methods", and otherwise the unknown type.
func StandardHeading(heading string) schemas.SectionType {
	if len(heading) <= longestStandardHeading {
		_, title := SplitNumbering(heading)
		folded := words.Fold(closeUp(title))
		for _, rule := range headingRules() {
			if rule.whole.MatchString(folded) {
				return rule.section
			}
		}
	}
	return schemas.SectionUnknown
}

var letterSpaced = pattern.MustCompile(`^(?:\pL ){3,}\pL$`)

// closeUp writes "R E S U L T S" as one word.
func closeUp(title string) string {
	if letterSpaced.MatchString(title) {
		return strings.ReplaceAll(title, " ", "")
	}
	return title
}

// HeadingType is [StandardHeading] that also takes hints, as in "Experimental results on two cohorts".
func HeadingType(title string) schemas.SectionType {
	if section := StandardHeading(title); section != schemas.SectionUnknown {
		return section
	}
	folded := words.Fold(title)
	for _, rule := range headingRules() {
		if rule.hint != nil && rule.hint.MatchString(folded) {
			return rule.section
		}
	}
	return schemas.SectionUnknown
}

// IsBody reports whether a section is part of the paper's argument, not of its front or back matter.
func IsBody(section schemas.SectionType) bool {
	switch section {
	case schemas.SectionIntroduction, schemas.SectionRelatedWork, schemas.SectionMethods, schemas.SectionResults,
		schemas.SectionDiscussion, schemas.SectionConclusion, schemas.SectionUnknown:
		return true
	default:
		return false
	}
}

// IsStatement reports whether a section is a declaration, which may be printed anywhere.
func IsStatement(section schemas.SectionType) bool {
	return section == schemas.SectionFunding || section == schemas.SectionDisclosure ||
		section == schemas.SectionEthics || section == schemas.SectionAcknowledgements
}

var numbering = pattern.MustCompile(`^(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)(?:[.)]? ?[|–-] |[.)]? |\.)(\D.*)$|^([IVX]{1,4}|[A-H]|\([a-z]\))[.)] (.+)$`)

// SplitNumbering parts "2.1. Design" into "2.1" and "Design". The number is empty if there is none.
func SplitNumbering(heading string) (number, title string) {
	// Every line of a paper comes here, and few start with a digit or have a mark within the length of "VIII.".
	if start := heading[:min(len(heading), len("VIII."))]; !strings.ContainsAny(start, "0123456789.)") {
		return "", heading
	}
	match := numbering.FindStringSubmatch(heading)
	if match == nil {
		return "", heading
	}
	return match[1] + match[3], strings.TrimSpace(match[2] + match[4])
}

// NumberingDepth is 1 for "2" and 3 for "2.1.4". It is 0 for letters and Roman numerals, which tell no depth.
func NumberingDepth(number string) int {
	if !strings.ContainsAny(number, "0123456789") {
		return 0
	}
	return strings.Count(number, ".") + 1
}

var captionLabel = pattern.MustCompile(`^(?i:(?:supplementa(?:ry|l) |extended data |appendix (?:\d+ ?[—–-] ?)?|e)?(?:(table|tabela|tabla|tableau|tabelle|quadro|cuadro|t a b l e)|` +
	`figure|figura|f i g u r e|fig|abbildung|abb|gr[aá]fico|chart|scheme|box|plate))[.-]? ?(?:supplement )?(?:[A-Z]?\.?\d+(?:\.\d+)?[A-Za-z]?|[IVX]+\b)`)

// CaptionLabel finds the "Table 2" or "Fig. 1" that opens text, and returns what follows it.
func CaptionLabel(text string) (rest string, table, found bool) {
	match := captionLabel.FindStringSubmatch(text)
	if match == nil {
		return "", false, false
	}
	return text[len(match[0]):], match[1] != "", true
}

// IsCaption reports whether text opens like a caption, and not like "Table 2 shows".
func IsCaption(text string) bool {
	rest, _, found := CaptionLabel(text)
	rest = strings.TrimSpace(rest)
	return found && !words.StartsLower(rest) && strings.IndexAny(rest, ",);(") != 0
}
