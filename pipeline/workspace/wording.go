package workspace

import (
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// Wording is as much of a paper's words as there is to work from.
type Wording struct {
	// Paper is nil when there is neither the text nor anything to stand in for it.
	Paper *schemas.Paper
	// StandIn is set when Paper holds only excerpts.
	StandIn *excerpt.StandIn
	// Abridged is set instead when Paper is whole, but for supplements that are withheld.
	Abridged *excerpt.StandIn
	// Source is the paper's file, or the one that was at hand when the excerpts or the snapshot were made.
	Source schemas.Source
	// Problems say why excerpts that are there were not used.
	Problems []schemas.Diagnostic
}

// ReadWording returns a paper's text or, failing that, the excerpts that were made of it.
func (c *Contents) ReadWording(id string) (words Wording, err error) {
	words.Source = c.Sources[id]
	if words.Paper, err = c.ReadPaper(id); words.Paper != nil || err != nil {
		if words.Paper != nil && words.Source.File == "" && slices.Contains(c.TextOnly[id], words.Paper.Source.File) {
			words.Source = words.Paper.Source
		}
		return words, err
	}
	standIn, err := excerpt.Load(c.files, id)
	if standIn != nil && c.isOutdated(standIn) {
		err = errors.New("they are of another version of the paper")
	}
	if err != nil {
		words.Problems = append(words.Problems, validate.About(validate.QuoteUnchecked, paths.Excerpts(id),
			"these excerpts and their checks were not used: "+err.Error(), "Build where the paper is at hand, which writes them anew."))
	} else if standIn != nil {
		words.Paper, words.StandIn = standIn.Paper, standIn
		if words.Source.File == "" && standIn.Hashes.File != "" {
			words.Source = schemas.Source{File: standIn.Source.File, SHA256: standIn.Hashes.File}
		}
	}
	return words, nil
}

// isOutdated reports whether the registry or the record has moved on to another text since the excerpts were made.
func (c *Contents) isOutdated(standIn *excerpt.StandIn) bool {
	id, then := standIn.PaperID, standIn.Hashes
	if _, atHand := c.Sources[id]; (atHand || then.File != "") && !slices.Contains([]string{"", then.File, standIn.Source.SHA256}, c.Registry[id].SHA256) {
		return true
	}
	record, err := jsonfile.Load[schemas.Record](c.files, paths.Record(id))
	return err == nil && !slices.Contains([]string{"", then.Text, then.Analysed}, record.Provenance.TextSHA256)
}

// Evidence opens the paper's evidence files, with its excerpts standing in if they do.
func (words Wording) Evidence(files *folder.Folder, id string) *stored.Directory {
	if words.StandIn == nil {
		return stored.Open(files, id)
	}
	return stored.Open(files, id).StandingOn(words.StandIn.Excerpts)
}

// ReadPaper returns a paper's text with that of its supplements, or nil when it is not at hand.
func (c *Contents) ReadPaper(id string) (*schemas.Paper, error) {
	paper, err := c.readOwnText(id)
	if paper == nil || err != nil {
		return nil, err
	}
	return c.withSupplements(id, paper)
}

// readOwnText allows that someone who may not share the source or its blocks has still kept our page-tagged text.
func (c *Contents) readOwnText(id string) (*schemas.Paper, error) {
	paper, err := stored.Blocks(c.files, id)
	if paper != nil || err != nil {
		return paper, err
	}
	if !c.HasOurText(id) {
		return nil, nil
	}
	text, err := c.files.Read(paths.Text(id))
	if err != nil {
		return nil, err
	}
	document, err := plaintext.Read(text)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", paths.Text(id), err)
	}
	return document.Paper(id, schemas.Source{File: paths.Text(id), Format: schemas.FormatText, SHA256: folder.Sum(text)}), nil
}

// HasOurText reports whether text/<id>.txt is one that we wrote.
func (c *Contents) HasOurText(id string) bool {
	const firstLine = 1 << 10
	head, err := c.files.Head(paths.Text(id), firstLine)
	return err == nil && plaintext.IsOurs(head)
}

// TextHash identifies the text that quotes are verified against.
func TextHash(paper *schemas.Paper) string { return folder.Sum(plaintext.PageTagged(paper)) }

// ReadFailure returns the diagnostic of a source that could not be read as it is now, or nothing.
func (c *Contents) ReadFailure(id string) []schemas.Diagnostic {
	source, known := c.Sources[id]
	if !known {
		source, known = c.LeftOut[id]
	}
	if !known {
		return nil
	}
	failure, err := jsonfile.Load[schemas.ReadFailure](c.files, paths.ReadFailure(id))
	if err != nil || failure.SHA256 != source.SHA256 {
		return nil
	}
	return []schemas.Diagnostic{validate.About(validate.UnreadableSource, source.File, "cannot read this paper: "+failure.Cause, failure.Remedy)}
}

// IsExtracted reports whether the registry's header was read from the file that is there now.
func (c *Contents) IsExtracted(id string) bool {
	paper, err := jsonfile.Load[schemas.Paper](c.files, paths.Processed(id))
	return err == nil && paper.Source.SHA256 == c.Sources[id].SHA256
}
