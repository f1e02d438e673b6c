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

# Markdown for the top of the corpus page.
# introduction = """
# Which papers these are, and why they were audited.
# """
`},
	{".gitignore", `# Rebuilt by every run.
/.cache/
/public/

# These hold the papers' full text. Uncomment them unless you may share it.
# /pdf/
# /text/
# /data/runtime/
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
