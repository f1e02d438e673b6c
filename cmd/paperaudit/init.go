package main

import (
	"path/filepath"

	"paperaudit/pipeline"
)

type initCommand struct {
	dirArgument
}

func (initCommand) Help() string {
	return `Adds paperaudit.toml, a .gitignore and pdf/, and changes no file that is already there. It is optional: any folder with papers in it can be built.

Example:

  paperaudit init my-review`
}

func (c *initCommand) Run(in *invocation) error {
	dir := in.resolve(c.Dir)
	added, err := pipeline.Init(dir)
	for _, name := range added {
		in.printf("Added %s", filepath.Join(dir, name))
	}
	if err == nil {
		in.printf("Put papers in %s, then run: paperaudit build %s", filepath.Join(dir, "pdf"), dir)
	}
	return err
}
