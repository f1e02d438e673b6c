package main

type reportCommand struct {
	Init  reportInitCommand  `cmd:"" help:"Fill report/ in from the audits, and write a first draft."`
	Route reportRouteCommand `cmd:"" help:"Work out, or choose, the report's mode."`
}

func (reportCommand) Help() string {
	return `Writes the audited corpus up in report/, and holds that report to the standard that the papers are held to.

Example:

  paperaudit report init --audience "journal editors"
  paperaudit report gate
  paperaudit report package`
}
