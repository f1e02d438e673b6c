package exports

import (
	"regexp"
	"strings"

	"paperaudit/pipeline/library/bibtex"
)

var (
	// texInPath matches the accents and escapes that Mendeley writes in braces, where no folder's name would be.
	texInPath = regexp.MustCompile(`\{\\(?:[^{}]|\{[^{}]*\})+\}`)
	wrapped   = regexp.MustCompile(`\s*\n\s*`)
	// typeAfterPath matches the end of "description:path:type", and the address that JabRef may add.
	typeAfterPath = regexp.MustCompile(`(?i)(\.pdf):(?:[\w/+ -]*)(?::.*)?$`)
	driveOrScheme = regexp.MustCompile(`(?i)^(?:[a-z]:[/\\]|file:|https?:|internal-pdf:|attachments:|storage:)`)
	unixHome      = regexp.MustCompile(`^(?:Users|home|Volumes|media|mnt)/`)
	pathEscapes   = strings.NewReplacer(`\\`, `\`, `\:`, ":", `\;`, ";", `\_`, "_", `\&`, "&", `\%`, "%", `\#`, "#", `\$`, "$")
)

// bibFiles reads the dialects of the file field, each a list with semicolons:
//
//	/home/me/a.pdf                                    Better BibTeX
//	Full Text:files/12/a.pdf:application/pdf          Zotero
//	:C\:\\papers\\a.pdf:PDF                           JabRef
//	:C$\backslash$:/papers/M{\"{u}}ller.pdf:pdf       Mendeley
func bibFiles(f fields) (files []string) {
	for _, name := range []string{"file", "pdf", "local-url"} {
		list := wrapped.ReplaceAllString(strings.ReplaceAll(f[name], `$\backslash$`, `\`), " ")
		for _, link := range splitPaths(texInPath.ReplaceAllStringFunc(list, bibtex.Text)) {
			files = append(files, linkedPath(strings.TrimSpace(link)))
		}
	}
	return files
}

// wholeLink matches what a semicolon can follow: an address, or a name with its extension and perhaps its type.
var wholeLink = regexp.MustCompile(`(?i)^\s*https?:|\.[a-z][a-z\d]{1,5}(?::[^.]*|:.*:.*)?\s*$|:(?:application|text|image)/`)

// splitPaths splits a list at its semicolons, except those within a name, as in "Ash; Birch 2020.pdf".
func splitPaths(list string) (links []string) {
	var pending []string
	for _, part := range splitEscaped(list, ';') {
		if next := strings.TrimSpace(part); len(pending) > 0 && (driveOrScheme.MatchString(next) || strings.IndexAny(next, "/:") == 0) {
			links, pending = append(links, strings.Join(pending, ";")), nil
		}
		if pending = append(pending, part); wholeLink.MatchString(part) {
			links, pending = append(links, strings.Join(pending, ";")), nil
		}
	}
	return append(links, strings.Join(pending, ";"))
}

func linkedPath(link string) string {
	byMendeley := strings.HasPrefix(link, ":") && strings.HasSuffix(link, ":pdf")
	if typeAfterPath.MatchString(link) {
		link = typeAfterPath.ReplaceAllString(link, "$1")
		if parts := splitEscaped(link, ':'); len(parts) > 1 && !driveOrScheme.MatchString(link) {
			link = strings.Join(parts[1:], ":")
		}
	}
	if byMendeley && unixHome.MatchString(link) {
		link = "/" + link // Mendeley drops the first slash.
	}
	// Where the separators are single backslashes, nothing is escaped: "\_old" is a folder.
	if len(link) > 2 && link[1:3] == `:\` && !strings.Contains(link, `\\`) {
		return link
	}
	return pathEscapes.Replace(link)
}

// splitEscaped splits at each separator that no backslash hides, and leaves the backslashes.
func splitEscaped(text string, separator byte) (parts []string) {
	start := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case separator:
			parts, start = append(parts, text[start:at]), at+1
		}
	}
	return append(parts, text[start:])
}
