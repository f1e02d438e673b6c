package library

import (
	"errors"
	"fmt"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/textenc"
)

// frontMatterKeywords matches the value of "keywords", on its line or as a list below it.
var frontMatterKeywords = pattern.MustCompile(`(?m)^keywords:(.*(?:\n[ \t-].*)*)`)

// summaryKeywords reads, by citekey, the keywords in the front matter of ZotSums' Papers/@<citekey>.md.
// They are only searched, so their list's punctuation may stay.
func (v *View) summaryKeywords() (keywords map[string]string, err error) {
	if v.library.summaries == "" {
		return nil, nil
	}
	files, err := folder.Open(v.library.summaries)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s, which AKMS_ZOTSUMS_ROOT names: %w", v.library.summaries, folder.Cause(err))
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	names, err := files.List("Papers")
	keywords = map[string]string{}
	for _, name := range names {
		entry := v.Find(strings.TrimSuffix(strings.TrimPrefix(name, "Papers/@"), ".md"))
		if entry == nil {
			continue
		}
		data, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		text, err := textenc.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w. %s", files.Path(name), err, textenc.Remedy)
		}
		if rest, opens := strings.CutPrefix(text, "---\n"); opens {
			frontMatter, _, _ := strings.Cut(rest, "\n---")
			if match := frontMatterKeywords.FindStringSubmatch(frontMatter); match != nil {
				keywords[entry.Citekey] = match[1]
			}
		}
	}
	return keywords, err
}
