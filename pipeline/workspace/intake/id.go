package intake

import (
	"path"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

// maxIDLength leaves room for a suffix within the 255 bytes that a file name may have.
const maxIDLength = 200

var (
	outsideID = pattern.MustCompile(`[^a-z0-9]+`)
	// reservedID matches what Windows takes for a device, and the folder that stands among the papers' own.
	reservedID = pattern.MustCompile(`^(?:con|prn|aux|nul|com\d|lpt\d|builds)$`)
)

// IDOf derives a paper id from a file's name.
func IDOf(file string) string {
	file = articleInSet.ReplaceAllString(file, "-$2")
	stem := norm.NFKD.String(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	id := strings.Trim(outsideID.ReplaceAllString(words.Unaccented(stem), "-"), "-")
	hash := folder.Sum([]byte(stem))[:12]
	switch {
	case id == "":
		return hash
	case len(id) > maxIDLength:
		return strings.TrimRight(id[:maxIDLength-len(hash)-1], "-") + "-" + hash
	case strings.ContainsFunc(words.Unaccented(stem), isLostInID):
		return strings.TrimRight(id[:min(len(id), maxIDLength-len(hash))], "-") + "-" + folder.Sum([]byte(words.Unaccented(stem)))[:6]
	case reservedID.MatchString(id):
		return id + "-paper"
	}
	return id
}

// isLostInID is true of the letters and digits of other scripts, which may be all that tells two names apart.
func isLostInID(r rune) bool {
	return r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// FreeID returns id or, if that is taken, the first of id-2, id-3 and so on that is not.
func FreeID(id string, taken func(string) bool) string {
	free := id
	for n := 2; taken(free); n++ {
		free = id + "-" + strconv.Itoa(n)
	}
	return free
}

// IDOfFolder derives a paper id from a folder's name, in which a dot starts no extension.
func IDOfFolder(dir string) string { return IDOf(dir + ".dir") }

// IDOfKey derives a paper id from a citekey, in which a slash or a dot means nothing.
func IDOfKey(citekey string) string { return IDOf(strings.ReplaceAll(citekey, "/", "-") + ".pdf") }

// articleInSet matches the end of the name that [ArticleFile] gives.
var articleInSet = pattern.MustCompile(`(?i)(\.n?xml)#(\w+\.xml)$`)

// ArticleFile is the name under which an article of a set is a paper's file.
func ArticleFile(set, article string) string { return set + "#" + article + ".xml" }

// SetOf returns the file of the set that an article is in, or "" for the name of any other file.
func SetOf(file string) string {
	if !articleInSet.MatchString(file) {
		return ""
	}
	return articleInSet.ReplaceAllString(file, "$1")
}
