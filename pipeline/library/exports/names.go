package exports

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

var (
	nameSuffix = regexp.MustCompile(`^(?:[JS]n?r\.?|II|III|IV|2nd|3rd|\dth)$`)
	// Initials after the family name, as PubMed and Scopus write them: "JA", "J.A." or "J.-P.".
	initials     = regexp.MustCompile(`^(?:\p{Lu}{1,2}|(?:-?\p{Lu}\.)+\p{Lu}?)$`)
	organisation = regexp.MustCompile(`\b(?:organi[sz]ation|association|society|institutes?|university|department|ministry|committee|` +
		`commission|council|consortium|collaborat\w+|group|team|investigators|network|agency|administration|foundation|academy|college|` +
		`cent(?:er|re)s?|office|bureau|nations|union|corporation|initiative|project|inc|ltd|gmbh)\b`)
	andOthers = regexp.MustCompile(`(?i)(?:^|,? )(?:others|et\.? al\.?)$`)
	nameBreak = regexp.MustCompile(`(?i)(?:^|,? )and(?: |$)|; `)
)

// parseName reads one name, in whichever order it is written.
func parseName(name string) schemas.Creator {
	name = plain(name)
	var parts []string
	var suffix string
	for part := range strings.SplitSeq(name, ",") {
		// In "Vane, II" they are initials.
		if part = strings.TrimSpace(part); nameSuffix.MatchString(part) && len(parts) > 0 && (!initials.MatchString(part) || strings.Count(name, ",") > 1) {
			suffix = part
		} else if part != "" {
			parts = append(parts, part)
		}
	}
	switch {
	case len(parts) == 0:
		return schemas.Creator{}
	case len(parts) == 1 && strings.HasSuffix(name, ","), // EndNote's mark of an organisation.
		strings.Contains(parts[0], " ") && organisation.MatchString(words.Fold(parts[0])), andOthers.MatchString(name):
		return schemas.Creator{Family: strings.TrimRight(name, ", ")}
	case len(parts) > 1:
		return schemas.Creator{Family: parts[0], Given: strings.Join(parts[1:], " "), Suffix: suffix}
	}
	return uninverted(strings.Fields(parts[0]), suffix)
}

// uninverted reads a name without a comma. The family name is the last word, with what follows a particle.
func uninverted(parts []string, suffix string) schemas.Creator {
	if last := len(parts) - 1; last > 1 && nameSuffix.MatchString(parts[last]) {
		parts, suffix = parts[:last], parts[last]
	}
	firstInitial := len(parts)
	for firstInitial > 0 && initials.MatchString(parts[firstInitial-1]) {
		firstInitial--
	}
	if firstInitial < len(parts) && firstInitial > 0 && !initials.MatchString(parts[0]) {
		return schemas.Creator{Family: strings.Join(parts[:firstInitial], " "), Given: strings.Join(parts[firstInitial:], " "), Suffix: suffix}
	}
	family := slices.IndexFunc(parts, func(word string) bool { return words.StartsLower(strings.TrimLeft(word, "'’")) })
	if family < 0 || family == 0 && words.StartsLower(parts[len(parts)-1]) {
		family = len(parts) - 1
	}
	return schemas.Creator{Family: strings.Join(parts[family:], " "), Given: strings.Join(parts[:family], " "), Suffix: suffix}
}

// parseNames reads names that "and" or semicolons separate.
func parseNames(list string) (creators []schemas.Creator) {
	for _, name := range nameBreak.Split(plain(list), -1) {
		for _, one := range splitAtCommas(name) {
			if person := andOthers.ReplaceAllString(one, ""); person != one {
				creators = append(creators, parseName(person), schemas.Creator{Family: "others"})
			} else {
				creators = append(creators, parseName(one))
			}
		}
	}
	return creators
}

// splitAtCommas finds a list that was typed with commas, which has too many of them to be one name.
func splitAtCommas(text string) (names []string) {
	parts := strings.Split(text, ", ")
	if len(parts) < 3 || len(parts) == 3 && slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(part, " ") }) {
		return []string{text}
	}
	for i := 0; i < len(parts); i++ {
		name := parts[i]
		if i+1 < len(parts) && (!strings.Contains(name, " ") || initials.MatchString(strings.ReplaceAll(parts[i+1], " ", ""))) {
			i++
			name += ", " + parts[i]
		}
		names = append(names, name)
	}
	return names
}

// tidyCreators drops empty names, and reports whether the list says that there are others.
func tidyCreators(creators []schemas.Creator) (tidy []schemas.Creator, more bool) {
	for _, c := range creators {
		c = schemas.Creator{Family: plain(c.Family), Given: plain(c.Given), Suffix: plain(c.Suffix)}
		if c.Family == "" {
			c.Family, c.Given = c.Given, ""
		}
		// Zotero and PubMed have no field for a suffix, and keep it after the given name.
		if at := strings.LastIndexByte(c.Given, ' '); at > 0 && c.Suffix == "" && nameSuffix.MatchString(c.Given[at+1:]) {
			c.Given, c.Suffix = strings.TrimSuffix(c.Given[:at], ","), c.Given[at+1:]
		}
		if andOthers.FindString(c.Byline()) == c.Byline() {
			more = more || c.Family != ""
		} else {
			tidy = append(tidy, c)
		}
	}
	return tidy, more
}
