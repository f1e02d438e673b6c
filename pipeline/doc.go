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
// A program of your own needs [Open], the stages, and [Workspace.Audit] or package site; [Check] needs no workspace.
// [OpenLibrary] chooses papers, and [Workspace.Model] puts a model in place of the built-in steps.
// [folder.Folder], [ParseJSON], [AuditStage] and [CorpusStage] are for code that, like package
// site, keeps files of its own in a workspace.
//
// Papers are read and graphs laid out in worker processes, which are the
// running program started again. It must call [ServeIfWorker] first in main.
package pipeline

// Version is the version of paperaudit.
const Version = "1.0.0"
