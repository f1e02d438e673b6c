package main

import (
	"path/filepath"
	"slices"

	"paperaudit/cmd/paperaudit/internal/github"
	"paperaudit/pipeline"
)

type initCommand struct {
	dirArgument
	GitHub bool `name:"github" help:"Also add workflows that publish the site to GitHub Pages and review pull requests."`
}

func (initCommand) Help() string {
	return `Adds paperaudit.toml, a .gitignore and pdf/, and changes no file that is already there. It is optional: any folder with papers in it can be built.

Example:

  paperaudit init my-review --github`
}

func (c *initCommand) Run(in *invocation) error {
	dir := in.resolve(c.Dir)
	added, err := pipeline.Init(dir)
	for _, name := range added {
		in.printf("Added %s", filepath.Join(dir, name))
	}
	if err == nil && c.GitHub {
		err = in.addWorkflows(dir)
	}
	if err == nil {
		in.printf("Put papers in %s, then run: paperaudit build %s", filepath.Join(dir, "pdf"), dir)
	}
	return err
}

func (in *invocation) addWorkflows(dir string) error {
	root, folder, found := github.Locate(dir)
	added, err := github.AddWorkflows(root, folder)
	for _, name := range github.Files {
		if slices.Contains(added, name) {
			in.printf("Added %s", filepath.Join(root, name))
		} else if err == nil {
			in.printf("Kept %s, which was there already; delete it first to get a new one", filepath.Join(root, name))
		}
	}
	if err == nil && !found {
		in.printf("The folder is in no git repository, so the workflows take it for the root of one: git init %s", dir)
	}
	if slices.Contains(added, github.Installer) {
		in.printf("Before you push, set PAPERAUDIT_BINARY in %s, and choose GitHub Actions as the source of Pages.", github.Installer)
	}
	return err
}
