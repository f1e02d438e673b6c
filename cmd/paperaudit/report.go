package main

type reportCommand struct {
	Init        reportInitCommand        `cmd:"" help:"Fill report/ in from the audits, and write a first draft."`
	Route       reportRouteCommand       `cmd:"" help:"Work out, or choose, the report's mode."`
	Gate        reportGateCommand        `cmd:"" help:"Hold the report to its gates and to the IP policy."`
	Review      reportReviewCommand      `cmd:"" help:"Record a round of review with its draft."`
	Acknowledge reportAcknowledgeCommand `cmd:"" help:"Clear a sensitive metric for publication."`
	Package     reportPackageCommand     `cmd:"" help:"Run the gates, then write the bundle for the mode."`
}

func (reportCommand) Help() string {
	return `Writes the audited corpus up in report/, and holds that report to the standard that the papers are held to.

Example:

  paperaudit report init --audience "journal editors"
  paperaudit report gate
  paperaudit report package`
}
