package docx

import (
	"cmp"
	"strconv"
	"strings"
)

// listLevels is how many levels a list has in Word.
const listLevels = 9

// list is a numbering, and how far it has come.
type list struct {
	levels [listLevels]*node
	// counts are shared by the lists of one definition, which go on from each other. A level that has not begun has 0.
	counts *[listLevels]int
	// restarts are the numbers at which this list begins anew, until it has.
	restarts [listLevels]int
}

// lists are the numberings by their ids. Word stores no number: it counts them as it shows them.
type lists map[string]*list

func readLists(part *node) lists {
	definitions, all := map[string]list{}, lists{}
	for _, definition := range part.All("abstractNum") {
		l := list{counts: new([listLevels]int)}
		l.define(definition)
		definitions[definition.Attr("abstractNumId")] = l
	}
	for _, use := range part.All("num") {
		if l, defined := definitions[use.Child("abstractNumId").Attr("val")]; defined {
			l.define(use)
			for _, override := range use.All("lvlOverride") {
				l.restarts[levelOf(override)] = number(override.Child("startOverride"))
			}
			all[use.Attr("numId")] = &l
		}
	}
	return all
}

func (l *list) define(definition *node) {
	for _, level := range definition.All("lvl") {
		l.levels[levelOf(level)] = level
	}
}

func levelOf(n *node) int {
	level, _ := strconv.Atoi(n.Attr("ilvl")) // A broken level is the first.
	return min(max(level, 0), listLevels-1)
}

// next counts an item, and returns its number and the label that shows it. A bullet has neither.
func (l *list) next(level int) (count int, label string) {
	level = min(max(level, 0), listLevels-1)
	definition := l.levels[level]
	if kind := definition.Child("numFmt").Attr("val"); definition == nil || kind == "bullet" || kind == "none" {
		return 0, ""
	}
	if l.counts[level]++; l.counts[level] == 1 || l.restarts[level] > 0 {
		l.counts[level] = max(1, cmp.Or(l.restarts[level], number(definition.Child("start"))))
	}
	l.restarts[level] = 0
	clear(l.counts[level+1:])
	const longestLabel = 60
	if label = definition.Child("lvlText").Attr("val"); len(label) > longestLabel {
		label = ""
	}
	for above := range level + 1 {
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(above+1), numeral(max(1, l.counts[above]), l.levels[above].Child("numFmt").Attr("val")))
	}
	return l.counts[level], label
}

func numeral(n int, kind string) string {
	text := strconv.Itoa(n)
	switch {
	case strings.HasSuffix(kind, "Letter") && n <= 26:
		text = string(rune('A' + n - 1))
	case strings.HasSuffix(kind, "Roman") && n < 40:
		text = strings.Repeat("X", n/10) + []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}[n%10]
	}
	if strings.HasPrefix(kind, "lower") {
		return strings.ToLower(text)
	}
	return text
}
