package exports

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/library/bibtex"
	"paperaudit/schemas"
)

// maxCollectionDepth is deeper than anyone files papers, and keeps paths from growing with the square of a file.
const maxCollectionDepth = 32

// maxCommasInName bounds the search for a group whose name holds commas.
const maxCommasInName = 4

// groups is the tree that JabRef, and Better BibTeX for it, keeps in a comment.
type groups struct {
	all   []schemas.CollectionPath
	named map[string][]schemas.CollectionPath
	// byMember is for older files, whose tree lists the keys in each group.
	byMember map[string][]schemas.CollectionPath
}

var (
	groupTree = regexp.MustCompile(`^\s*jabref-meta:\s*(?:groupstree|grouping):`)
	padding   = regexp.MustCompile(`[ \t]+\n`)
	groupLine = regexp.MustCompile(`(?s)^\s*(\d+) (\w+)Group:(.*)`)
)

func readGroups(comments []string) groups {
	g := groups{named: map[string][]schemas.CollectionPath{}, byMember: map[string][]schemas.CollectionPath{}}
	for _, comment := range comments {
		header := groupTree.FindString(comment)
		if header == "" {
			continue
		}
		var path schemas.CollectionPath
		// Long lines are broken anywhere, even within a word or after a space. A space after the header shows that an editor padded them.
		tree := comment[len(header):]
		if strings.IndexAny(tree, " \t") == 0 {
			tree = padding.ReplaceAllString(tree, "")
		}
		for _, line := range splitEscaped(strings.ReplaceAll(tree, "\n", ""), ';') {
			match := groupLine.FindStringSubmatch(line)
			if match == nil || match[2] == "AllEntries" {
				continue
			}
			depth, _ := strconv.Atoi(match[1])
			values := splitEscaped(pathEscapes.Replace(match[3]), ';')
			name := words.Clean(pathEscapes.Replace(values[0]))
			path = append(slices.Clone(path[:max(0, min(depth-1, len(path), maxCollectionDepth))]), name)
			g.all, g.named[unspaced(name)] = append(g.all, path), append(g.named[unspaced(name)], path)
			if match[2] == "Explicit" && len(values) > 2 {
				for _, key := range values[2:] {
					g.byMember[key] = append(g.byMember[key], path)
				}
			}
		}
	}
	delete(g.byMember, "")
	return g
}

// of returns the groups of the entry with this key and this groups field.
// The field has only names, so one that two groups share is given no parents.
func (g groups) of(key, field string) []schemas.CollectionPath {
	paths := slices.Clone(g.byMember[key])
	for pieces := strings.Split(field, ","); len(pieces) > 0; {
		length := min(len(pieces), maxCommasInName+1)
		for length > 1 && g.find(strings.Join(pieces[:length], ",")) == nil {
			length--
		}
		name := strings.Join(pieces[:length], ",")
		if found := g.find(name); len(found) == 1 {
			paths = append(paths, found[0])
		} else if name = bibtex.Text(name); name != "" {
			paths = append(paths, schemas.CollectionPath{name})
		}
		pieces = pieces[length:]
	}
	return paths
}

func (g groups) find(name string) []schemas.CollectionPath {
	if found := g.named[unspaced(words.Clean(name))]; found != nil {
		return found
	}
	return g.named[unspaced(bibtex.Text(name))]
}

// unspaced lets a name be found whatever became of a space at the end of a line.
func unspaced(name string) string { return strings.ReplaceAll(name, " ", "") }
