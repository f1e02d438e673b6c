package main

import (
	"io/fs"
	"path/filepath"
	"slices"

	"paperaudit/cmd/paperaudit/internal/github"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/workspace"
	"paperaudit/testdata"
)

type initCommand struct {
	dirArgument
	Demo   bool `help:"Also add six fictional papers with planted errors, to try paperaudit on."`
	GitHub bool `name:"github" help:"Also add workflows that publish the site to GitHub Pages and review pull requests."`
}

func (initCommand) Help() string {
	return `Adds paperaudit.toml, a .gitignore and pdf/, and changes no file that is already there. It is optional: any folder with papers in it can be built. --demo refuses a folder that has other papers.

Example:

  paperaudit init --demo demo
  paperaudit init my-review --github`
}

func (c *initCommand) Run(in *invocation) (err error) {
	var sample fs.FS
	if c.Demo {
		if sample, err = testdata.Demo(); err != nil {
			return err
		}
	}
	dir := in.resolve(c.Dir)
	added, err := workspace.Init(dir, sample)
	for _, name := range added {
		in.printf("Added %s", filepath.Join(dir, name))
	}
	if err == nil && c.GitHub {
		err = in.addWorkflows(dir)
	}
	if err != nil {
		return err
	}
	if len(added) == 0 {
		in.printf("The workspace's files were all there already, and are as you left them.")
	} else if !slices.Contains(added, ".gitignore") {
		in.printf("Kept your .gitignore. To see what belongs in it, such as the files that hold the papers' text, run init in an empty folder.")
	}
	if c.Demo {
		in.printf("The papers are fiction, with errors planted in four of them. Next, run: paperaudit build %s", wording.ShellWord(dir))
	} else {
		in.printf("Put papers in %s, then run: paperaudit build %s", filepath.Join(dir, "pdf"), wording.ShellWord(dir))
	}
	return nil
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
		in.printf("The folder is in no git repository, so the workflows take it for the root of one: git init %s", wording.ShellWord(dir))
	}
	if slices.Contains(added, github.Installer) {
		in.printf("Before you push, set PAPERAUDIT_BINARY in %s, and choose GitHub Actions as the source of Pages.", github.Installer)
	}
	return err
}
