package main

type reportCommand struct{}

func (reportCommand) Help() string {
	return `Writes the audited corpus up in report/, and holds that report to the standard that the papers are held to.

Example:

  paperaudit report init --audience "journal editors"
  paperaudit report gate
  paperaudit report package`
}
