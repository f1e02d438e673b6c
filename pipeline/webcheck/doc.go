// Package webcheck looks a paper and its references up in Crossref, OpenAlex and Retraction
// Watch's list. It also fetches entries from ClinicalTrials.gov, and papers from Europe PMC.
//
// A reference is never parsed into fields, since there are too many styles.
// The catalogue's entry is looked for in the printed text instead: its title
// between two punctuation marks, its first author at the start, one of its
// years anywhere. A notice is laid on a work only once it has been identified so.
//
// Each answer is kept in the workspace with its date, so that running again
// costs nothing. A failure is not kept, and leaves its work not checked.
package webcheck
