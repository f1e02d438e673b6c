package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
	"paperaudit/internal/textenc"
	"paperaudit/internal/web"
	"paperaudit/schemas"
)

// Settings are the content of paperaudit.toml. A pull request can change that
// file, so no setting may name a path to open, an address to call or a command to run.
type Settings struct {
	// SchemaVersion is that of the file's format, which need not be stated while it is 1.
	SchemaVersion schemas.Version `toml:"schema_version"`
	// Title heads the site.
	Title string `toml:"title"`
	// Introduction is Markdown for the corpus page.
	Introduction string `toml:"introduction"`
	// BaseURL is where the site is published, ending in a slash. It is only ever written into pages, never fetched.
	BaseURL string `toml:"base_url"`
	// Sources is the most that may be published. It narrows the choice on the command line, and never widens it.
	Sources schemas.Sources `toml:"sources"`
	// Synonyms has, for a preferred name of an exposure, outcome, comparator or population, its other wordings.
	Synonyms map[string][]string `toml:"synonyms"`
	// Questions each get a page.
	Questions []schemas.SiteQuestion `toml:"question"`
}

// Settings are those of paperaudit.toml, once [Contents.ReadSettings] has run.
func (c *Contents) Settings() Settings { return c.settings }

// ReadSettings does without a file.
func (c *Contents) ReadSettings() (err error) {
	c.settings, err = readSettings(c.files)
	return err
}

func readSettings(files *folder.Folder) (settings Settings, err error) {
	data, err := files.Read(paths.Settings)
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	}
	if err != nil {
		return settings, err
	}
	name := files.Path(paths.Settings)
	text, err := textenc.Decode(data)
	if err != nil {
		return settings, fmt.Errorf("%s: %w. Save it as UTF-8", name, err)
	}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&settings)
	if newer := versionOfSettings(text).Check(); newer != nil {
		return settings, fmt.Errorf("%s: %w", name, newer)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return settings, fmt.Errorf("%s:%d:%d: unknown setting %q. %s", name, line, column, key, remedyForUnknown(key))
	}
	if broken, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := broken.Position()
		if isInQuestion(text, line) {
			return settings, fmt.Errorf("%s:%d:%d: this is not how a question is written. %s", name, line, column, questionExample)
		}
		// The library's own words for this name Go's types.
		if strings.Contains(broken.Error(), "into struct field") {
			return settings, fmt.Errorf(`%s:%d:%d: the value is of the wrong kind. Put text in quotes, as in title = "2026", and synonyms in a list, as in "weight" = ["body mass"]`, name, line, column)
		}
		return settings, fmt.Errorf(`%s:%d:%d: %w. Write each setting as name = "value"`, name, line, column, broken)
	}
	if err == nil {
		err = settleQuestions(settings.Questions)
	}
	if err != nil {
		return settings, fmt.Errorf("%s: %w", name, err)
	}
	if settings.Sources = schemas.Sources(strings.ToLower(strings.TrimSpace(string(settings.Sources)))); !settings.Sources.Known() {
		return settings, fmt.Errorf(`%s: sources is %.40q. Write "none" or "auto"`, name, settings.Sources)
	}
	if settings.BaseURL == "" {
		return settings, nil
	}
	base, err := web.BaseURL(settings.BaseURL)
	if err != nil {
		return settings, fmt.Errorf(`%s: base_url is %.80q. Write the address of the site's front page, such as "https://example.org/audits/"`, name, settings.BaseURL)
	}
	settings.BaseURL = base + "/"
	return settings, nil
}

// versionOfSettings reads nothing else, which a newer version may have changed in any way.
func versionOfSettings(text string) schemas.Version {
	var stated struct {
		Version schemas.Version `toml:"schema_version"`
	}
	_ = toml.Unmarshal([]byte(text), &stated) // Reading the settings reports what is broken.
	return stated.Version
}

func remedyForUnknown(key string) string {
	settings, parts := namesIn[Settings](), namesIn[schemas.SiteQuestion]()
	part, inQuestion := strings.CutPrefix(key, "question.")
	switch {
	case !inQuestion:
		return suggest.Remedy(key, settings, "The settings are: "+strings.Join(settings, ", "))
	case slices.Contains(settings, part):
		return "Move it above the first table."
	}
	return suggest.Remedy(part, parts, "A question has: "+strings.Join(parts, ", "))
}

// isInQuestion reports whether the last table to open by a line, from 1, is a question.
func isInQuestion(text string, line int) (is bool) {
	for _, earlier := range lists.First(strings.Split(text, "\n"), line) {
		if earlier = strings.TrimSpace(earlier); strings.HasPrefix(earlier, "[") {
			is = strings.HasPrefix(strings.TrimLeft(earlier, "[ "), "question")
		}
	}
	return is
}

func namesIn[T Settings | schemas.SiteQuestion]() (names []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		if name := field.Tag.Get("toml"); name != "-" {
			names = append(names, name)
		}
	}
	return names
}
