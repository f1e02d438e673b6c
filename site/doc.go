// Package site publishes an open [paperaudit/pipeline.Workspace]: as a static site, a diff, a snapshot or a corpus report.
//
//	Build, Serve                                      the site, and its live preview
//	Diff, Changes                                     what differs from another state
//	CreateSnapshot, VerifySnapshot, RestoreSnapshot   an archive of the site and its inputs
//	DraftReport, Gate, RecordReview, PackageReport    the corpus report
//
// What the workspace's IP policy or passport forbids is not written, and the error is a [*BlockedError].
//
// Papers stream through the pipeline's driver, which skips those whose inputs and
// pages are unchanged. The folder holds a manifest of the files that were written
// there, so that a withdrawn audit disappears and nobody else's file is touched.
package site
