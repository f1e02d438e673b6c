package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
)

type startingFile struct{ name, content string }

var scaffold = []startingFile{
	{paths.Settings, `# The version of this file's format.
schema_version = 1

# Every other setting is optional.

# The site's name.
# title = "Paper audits"

# Where the site is published. With it, the site gets a sitemap and link previews.
# base_url = "https://example.org/audits/"

# With "none", no paper's full text goes out, whatever --sources says.
# sources = "none"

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
.paperaudit-written
/data/runtime/04-evidence/*/supplement_data.json

# These hold the papers' full text. Uncomment them unless you may share it.
# Add any paper in text or Markdown, and any supplement in CSV, that is not in pdf/ or supplements/.
# Commit all the rest: each paper's excerpts.json then stands in for its text.
# /pdf/
# *.[pP][dD][fF]
# *.[xX][mM][lL]
# *.[nN][xX][mM][lL]
# *.[dD][oO][cC][xXmM]
# *.[xX][lL][sS][xXmM]
# !/report/**
# /supplements/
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
# /data/runtime/04-evidence/*/supplements.json
# /data/runtime/04-evidence/*/study.json
# /data/runtime/04-evidence/*/checks.json
# /data/runtime/04-evidence/*/quotes.json
`},
	{paths.Papers + "/.gitkeep", ""},
}

// Init makes dir a workspace, and returns the files that it added. It changes no file that is already there.
// The files of sample, unless it is nil, are added too; a folder with other papers than the sample's is then refused.
func Init(dir string, sample fs.FS) (added []string, err error) {
	files, err := folder.Create(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	wanted := scaffold
	if sample != nil {
		if err := refuseOtherPapers(dir, sample); err != nil {
			return nil, err
		}
		if wanted, err = readSample(sample); err != nil {
			return nil, err
		}
		wanted = append(wanted, scaffold...)
	}
	for _, file := range wanted {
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

func readSample(sample fs.FS) (files []startingFile, err error) {
	err = fs.WalkDir(sample, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(sample, name)
		files = append(files, startingFile{name, string(content)})
		return err
	})
	return files, err
}

// refuseOtherPapers keeps invented findings out of the evidence that is pooled from real ones.
func refuseOtherPapers(dir string, sample fs.FS) error {
	status, err := Status(dir)
	if errors.Is(err, ErrNoPapers) {
		return nil
	}
	for _, paper := range status.Papers {
		if _, err := fs.Stat(sample, paper.File); err != nil {
			return fmt.Errorf("%s has papers of its own, such as %s, which would be published with the fictional ones. Name a new folder: paperaudit init --demo FOLDER",
				describeFolder(dir), cmp.Or(paper.File, paper.ID))
		}
	}
	return err
}
