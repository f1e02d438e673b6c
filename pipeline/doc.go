// Package pipeline takes a workspace from papers to validated audits.
//
// [Open] finds the papers and locks the workspace. Each stage then reads files
// and writes files, and does nothing for a paper whose inputs have not changed:
//
//	Extract   source                → text/<id>.txt, paper.processed.json
//	Evidence  blocks                → canonical evidence, and what the corpus agrees on
//	Analyse   blocks                → checks.json, json/<id>.json
//	Validate  record and blocks     → quotes.json, diagnostics
//
// [EachAudit] hands the merged result to whatever publishes it. A paper that
// fails becomes a diagnostic; a stage returns an error only if it cannot go on at all.
//
// Papers are read and graphs laid out in worker processes, which are the
// running program started again. It must call [ServeIfWorker] first in main.
package pipeline

// Version is the version of paperaudit.
const Version = "1.0.0"
