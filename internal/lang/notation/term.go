package notation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// Term is one statement of the form "name(arguments) = number".
type Term struct {
	Span
	// Name is the word before the operator, with any subscript: "t23", "ηp2", "p-value".
	Name string
	// Qualifier is the word before the name, in lower case: "partial", "pearson's", "adjusted".
	Qualifier string
	// Arguments stand in brackets after the name: "2, 117".
	Arguments string
	Relation  Relation
	Number    Number
}

var namePunctuation = strings.NewReplacer("-", "", "_", "", "{", "", "}", "", " ", "")

// Symbol is the name without hyphens, underscores and braces.
func (term Term) Symbol() string { return namePunctuation.Replace(term.Name) }

// Relation is how a value stands to the number printed for it.
type Relation string

// The relations. Whether a bound itself is included makes no difference once rounding is allowed for.
const (
	Equal   Relation = "="
	Below   Relation = "<"
	Above   Relation = ">"
	Unknown          = Relation(schemas.Unreadable)
)

// parseRelation reads an operator, or the words or the stray letters that stand for one.
func parseRelation(operator string) Relation {
	switch operator = strings.TrimSpace(operator); {
	case strings.ContainsAny(operator, "<≤") || len(operator) == 1 && strings.ContainsAny(operator, `bo,\!`) || strings.Contains(operator, "less"):
		return Below
	case strings.ContainsAny(operator, ">≥") || operator == "N" || strings.Contains(operator, "greater"):
		return Above
	case strings.Contains(operator, string(Unknown)):
		return Unknown
	}
	return Equal
}

var (
	operatorAndNumber = pattern.MustCompile(`([=<>≤≥\x{FFFD}]) ?\x{FFFD}?(` + Signed + `)`)
	// Symbol fonts turn < into b, o, a comma or a backslash, and > into N. Some authors spell the operator out.
	pWithoutOperator = pattern.MustCompile(`\b([pP](?:[ -]?values?)?)( ?[bo,\\N!] ?| p | (?:is |was )?(?:less|greater) than | of | was |: < ?|: ?| )` +
		`(\d(?:\.\d+)?e-\d+|(?:0?[.,]\d+|1\.0+)` + power + `?)`)
	nsMark = pattern.MustCompile(`(?:\b[pP] ?[=:]? ?|[,;(] ?)(?:n\. ?s\b\.?|(?:ns|NS|N\.S)\b)`)
	// namedWithoutOperator covers "SE 0.12" and "df 4".
	namedWithoutOperator = pattern.MustCompile(`\b(SE|SD|df|d\.f\.|freedom)(?::| of|,)? (` + Unsigned + `)`)
	// testWithoutOperator covers "t-value: 2.56", "t(30) was 2.56", and the p that some fonts store for an equals sign.
	testWithoutOperator = pattern.MustCompile(`(?:(?:\b[tFzZ]|χ2|\b[cC]hi2|\b[cC]hi-squared?)(?:[ -](?:value|statistic))? ?(?:\([\d., ]+\))?(:)|` +
		`(?:\b[tFr]|χ2) ?\([\d., ]+\)( p| was| of| equal to)) (` + Signed + `)`)
	// programsP is how Stata and SAS name a p-value.
	programsP = pattern.MustCompile(`\b(?:Pr(?:ob)? ?> ?(?:F|(?i:chi2|chisq)|\|[tzZ]\|)|Pr\(\|[TZ]\| ?> ?\|[tz]\|\)|Pr|` +
		`Prob) ?([=<]) ?(` + Signed + `)`)
	onDegreesOfFreedom = pattern.MustCompile(`\b(\d+(?:\.\d+)?(?: and \d+)?) (?:df\b|DF\b|d\.f\.|degrees? of freedom)`)
)

// ns is the name of the term that "not significant" makes.
const ns = "ns"

// Terms lists the text's terms in order.
func (t Text) Terms() []Term {
	var terms []Term
	for _, match := range operatorAndNumber.FindAllStringSubmatchIndex(t.Plain, -1) {
		term, ok := t.term(match[4], match[5], parseRelation(t.Plain[match[2]:match[3]]))
		if ok && readHead(&term, t.Plain[:match[0]]) {
			// "N = 96" in "χ2(1, N = 96) = 5.13" is part of the larger term.
			for len(terms) > 0 && terms[len(terms)-1].Start >= term.Start {
				terms = terms[:len(terms)-1]
			}
			terms = append(terms, term)
		}
	}
	for _, match := range testWithoutOperator.FindAllStringSubmatchIndex(t.Plain, -1) {
		if term, ok := t.term(match[6], match[7], Equal); ok && readHead(&term, t.Plain[:max(match[2], match[4])]) {
			terms = append(terms, term)
		}
	}
	if len(terms) == 0 && !strings.Contains(t.Plain, "CI") && !strings.Contains(t.Plain, "onfidence") {
		return nil
	}
	for _, match := range programsP.FindAllStringSubmatchIndex(t.Plain, -1) {
		if term, ok := t.term(match[4], match[5], parseRelation(t.Plain[match[2]:match[3]])); ok {
			term.Start, term.Name = match[0], "p"
			terms = append(slices.DeleteFunc(terms, func(other Term) bool { return other.Overlaps(term.Span) }), term)
		}
	}
	for _, term := range t.termsWithoutOperator() {
		if !slices.ContainsFunc(terms, func(other Term) bool { return other.Overlaps(term.Span) }) {
			terms = append(terms, term)
		}
	}
	slices.SortFunc(terms, func(a, b Term) int { return a.Start - b.Start })
	return terms
}

func (t Text) term(start, end int, relation Relation) (Term, bool) {
	number, ok := ParseNumber(t.Plain[start:end], t.DecimalComma)
	return Term{Span: Span{start, end}, Relation: relation, Number: number}, ok
}

func (t Text) termsWithoutOperator() (terms []Term) {
	add := func(match []int, name string, numberGroup int, relation Relation) {
		if term, ok := t.term(match[2*numberGroup], match[2*numberGroup+1], relation); ok {
			term.Span, term.Name = Span{match[0], match[1]}, name
			terms = append(terms, term)
		}
	}
	for _, match := range pWithoutOperator.FindAllStringSubmatchIndex(t.Plain, -1) {
		relation := parseRelation(t.Plain[match[4]:match[5]])
		if t.Plain[match[2]+1:match[5]] == " " {
			relation = Unknown // "p .05" has lost its operator.
		}
		add(match, "p", 3, relation)
	}
	for _, match := range namedWithoutOperator.FindAllStringSubmatchIndex(t.Plain, -1) {
		add(match, t.Plain[match[2]:match[3]], 2, Equal)
	}
	for _, match := range onDegreesOfFreedom.FindAllStringSubmatchIndex(t.Plain, -1) {
		text := strings.Replace(t.Plain[match[2]:match[3]], " and ", ", ", 1)
		terms = append(terms, Term{Span: Span{match[0], match[1]}, Name: "df", Relation: Equal, Number: Number{Text: text}})
	}
	for _, match := range nsMark.FindAllStringIndex(t.Plain, -1) {
		start := match[1] - len(strings.TrimLeft(t.Plain[match[0]:match[1]], ",;( "))
		terms = append(terms, Term{Span: Span{start, match[1]}, Name: ns, Relation: Above})
	}
	return terms
}

// maxArguments is the longest bracket, in bytes, that is read as a name's arguments.
const maxArguments = 40

// readHead reads the name and arguments that end the text before an operator.
func readHead(term *Term, before string) bool {
	before = strings.TrimRight(before, " ")
	if closing := len(before) - 1; closing > 0 && strings.IndexByte(")]}", before[closing]) >= 0 {
		opening := strings.LastIndexAny(before[:closing], "([{")
		if opening < 0 || closing-opening > maxArguments {
			return false
		}
		term.Arguments = strings.Trim(before[opening+1:closing], " )]}")
		before = strings.TrimRight(before[:opening], " _([{")
	}
	term.Name, before = lastWord(before)
	// "χ 2", "F 1, 38" and "p value" are one name each.
	for range 2 {
		earlier, rest := lastWord(strings.TrimSuffix(before, " "))
		if earlier == "" || !continuesName(earlier, term.Name) {
			break
		}
		term.Name, before = earlier+term.Name, rest
	}
	term.Start = len(before)
	term.Qualifier, _ = lastWord(strings.TrimRight(before, " "))
	term.Qualifier = strings.ToLower(term.Qualifier)
	return term.Name != ""
}

var (
	nameSuffix     = pattern.MustCompile(`^(?i:values?|statistic|stat|score|ratio|change|squared?)$`)
	subscriptStart = pattern.MustCompile(`^(?:Δ?[χX]2?|[tF]|F_?\d+(?:\.\d+)?,|\d+(?:\.\d+)?,)$`)
)

func continuesName(earlier, name string) bool {
	if name != "" && isDigit(name[0]) {
		return subscriptStart.MatchString(earlier)
	}
	return nameSuffix.MatchString(name) && (utf8.RuneCountInString(earlier) == 1 || strings.EqualFold(earlier, "chi") || earlier == "χ2")
}

// lastWord splits off the word that ends the text. A comma or a point belongs to it only next to a digit or within an abbreviation.
func lastWord(text string) (word, before string) {
	start := len(text)
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		afterDigit := start > size && isDigit(text[start-size-1])
		beforeDigit := start == len(text) || isDigit(text[start])
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_^'-{}", r) ||
			r == ',' && afterDigit && beforeDigit || r == '.' && (afterDigit == beforeDigit || start == len(text))
		if !inWord {
			break
		}
		start -= size
	}
	word = strings.TrimLeft(text[start:], "-.'_")
	return word, text[:len(text)-len(word)]
}
