// Package site writes a workspace's audits as a static site, and serves it as a live preview.
//
// Papers stream through the pipeline's driver, which skips those whose inputs and pages are unchanged. The folder holds
// a manifest of the files that were written there, so that a withdrawn audit disappears and nobody else's file is touched.
package site
