package github

import (
	"embed"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"paperaudit/internal/folder"
)

//go:embed scaffold
var scaffold embed.FS

// Installer is the one file that the user must edit, from the repository's root.
const Installer = ".github/install-paperaudit.sh"

// Files are what [AddWorkflows] writes, from the repository's root.
var Files = []string{Installer, ".github/workflows/paperaudit-pages.yml", ".github/workflows/paperaudit-pull-request.yml"}

// AddWorkflows writes the files for a workspace in the given folder of a repository, and returns those that were not there already.
func AddWorkflows(root, workspace string) (added []string, err error) {
	if strings.Contains(workspace, "${{") {
		return nil, fmt.Errorf("GitHub would evaluate part of the folder name %q; rename the folder", workspace)
	}
	files, err := folder.Create(root)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	if workspace != "." {
		workspace = "./" + workspace // So that no name is taken for a flag.
	}
	for _, name := range Files {
		if files.Exists(name) {
			continue
		}
		content, err := scaffold.ReadFile(path.Join("scaffold", strings.TrimPrefix(name, ".github/")))
		if err != nil {
			return added, err
		}
		// YAML reads every escape that Go writes.
		filled := strings.Replace(string(content), `WORKSPACE: "."`, "WORKSPACE: "+strconv.Quote(workspace), 1)
		if _, err := files.Write(name, []byte(filled)); err != nil {
			return added, err
		}
		added = append(added, name)
	}
	return added, nil
}
