package pipeline

import (
	"errors"

	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/paths"
)

var scaffold = []struct{ name, content string }{
	{paths.Settings, `# Every setting is optional.

# The site's name.
# title = "Paper audits"

# Where the site is published. With it, the site gets a sitemap and link previews.
# base_url = "https://example.org/audits/"

# Markdown for the top of the corpus page.
# introduction = """
# Which papers these are, and why they were audited.
# """

# Names that mean the same, so that their evidence is counted together.
# [synonyms]
# "body weight" = ["body mass", "weight"]
`},
	{".gitignore", `# Rebuilt by every run.
/.cache/
/public/
/library/**/.*.lock

# These hold the papers' full text. Uncomment them unless you may share it.
# Commit all the rest: each paper's excerpts.json then stands in for its text.
# /pdf/
# /*.pdf
# /*.xml
# /text/
# /library/staged/
# /data/artifacts/
# /data/responses/
# /data/lookups/
# /data/runtime/04-evidence/*/batches/
# /data/runtime/04-evidence/*/paper.processed*.json
# /data/runtime/04-evidence/*/paper.classifier_input.json
# /data/runtime/04-evidence/*/trimmed.json
# /data/runtime/04-evidence/*/experiment_packets.json
# /data/runtime/04-evidence/*/checks.json
# /data/runtime/04-evidence/*/quotes.json
`},
	{paths.Papers + "/.gitkeep", ""},
}

// Init makes dir a workspace, and returns the files that it added. It changes no file that is already there.
func Init(dir string) (added []string, err error) {
	files, err := folder.Create(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	for _, file := range scaffold {
		if files.Exists(file.name) {
			continue
		}
		if _, err := files.Write(file.name, []byte(file.content)); err != nil {
			return added, err
		}
		added = append(added, file.name)
	}
	return added, nil
}
