package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// FollowCitations notes what each new or edited citation of the synthesis means, and looks for the claims of the others.
// It must run before a record is replaced, since the synthesis is a person's file and holds only numbers.
func (c *Contents) FollowCitations() (map[string]validate.Followed, error) {
	citations := map[string]validate.Followed{}
	corpus, _ := jsonfile.Load[schemas.Corpus](c.files, paths.Corpus) // Validation says what is wrong with it.
	if corpus == nil {
		return citations, nil
	}
	citing := map[string][]int{}
	for i, finding := range corpus.Findings {
		for _, cited := range finding.Papers {
			citing[cited.PaperID] = slices.Compact(append(citing[cited.PaperID], i))
		}
	}
	noted, err := c.files.List(paths.AllCitations)
	for _, id := range c.IDs() {
		if len(citing[id]) > 0 {
			followed, followErr := c.followCitationsOf(id, corpus, citing[id])
			citations[id], err = followed, errors.Join(err, followErr)
		} else if slices.Contains(noted, paths.Citations(id)) {
			err = errors.Join(err, c.files.Remove(paths.Citations(id)))
		}
	}
	return citations, err
}

// followCitationsOf takes the indices of the findings that cite the paper.
func (c *Contents) followCitationsOf(id string, corpus *schemas.Corpus, findings []int) (validate.Followed, error) {
	earlier, problems := c.readCitations(id)
	if len(problems) > 0 {
		return validate.Followed{Problems: problems}, nil
	}
	record := &schemas.Record{}
	if data, err := c.files.Read(paths.Record(id)); err == nil {
		if record, _ = validate.DecodeRecord(data); record == nil {
			return validate.Followed{Unread: true}, nil // What is noted stays until the record is mended.
		}
	}
	claims, noted := pairing.NewFinder(record), schemas.CitedClaims{PaperID: id}
	followed := validate.Followed{Now: map[validate.Citation]string{}}
	for _, i := range findings {
		marks := marksOf(corpus.Findings[i])
		cited := meanings(citedIDs(corpus.Findings[i], id), earlierClaims(earlier, marks), claims)
		for _, claim := range cited {
			followed.Now[validate.Citation{Finding: i, ClaimID: claim.ID}] = claims.Find(claim.Target)
		}
		if len(cited) > 0 {
			noted.Findings = append(noted.Findings, schemas.CitedClaimsOf{Marks: marks, Claims: cited})
		}
	}
	if len(noted.Findings) == 0 {
		return followed, c.files.Remove(paths.Citations(id))
	}
	return followed, jsonfile.Keep(c.files, paths.Citations(id), &noted)
}

func (c *Contents) readCitations(id string) ([]schemas.CitedClaimsOf, []schemas.Diagnostic) {
	name := paths.Citations(id)
	file, err := jsonfile.Open[schemas.CitedClaims](c.files, name, schemas.CitedClaimsSchema)
	if err != nil {
		return nil, []schemas.Diagnostic{validate.About(validate.CorpusReference, name, c.files.Describe(err), "Put a readable copy in its place.")}
	}
	if file.Valid() == nil {
		return nil, file.Problems
	}
	return file.Value.Findings, nil
}

// ForgetCitations is for a synthesis that is written anew, whose numbers are all today's.
func (c *Contents) ForgetCitations() error {
	names, err := c.files.List(paths.AllCitations)
	for _, id := range slices.Sorted(maps.Keys(c.Registry)) {
		if slices.Contains(names, paths.Citations(id)) {
			err = errors.Join(err, c.files.Remove(paths.Citations(id)))
		}
	}
	return err
}

func marksOf(finding schemas.CorpusFinding) (marks []string) {
	const digits = 16
	for _, part := range []string{finding.Title, finding.Description, fmt.Sprint(finding.ID, finding.Papers)} {
		marks = append(marks, folder.Sum([]byte(part))[:digits])
	}
	return marks
}

// earlierClaims are those noted for the finding that has most of the marks.
func earlierClaims(earlier []schemas.CitedClaimsOf, marks []string) (claims []schemas.CitedClaim) {
	most := 0
	for _, finding := range earlier {
		if shared := lists.Count(marks, func(mark string) bool { return slices.Contains(finding.Marks, mark) }); shared > most {
			claims, most = finding.Claims, shared
		}
	}
	return claims
}

func citedIDs(finding schemas.CorpusFinding, paperID string) (ids []string) {
	for _, cited := range finding.Papers {
		if cited.PaperID == paperID {
			ids = append(ids, cited.ClaimIDs...)
		}
	}
	return ids
}

// meanings gives each number its earlier meaning, or else today's. One that has neither is left out.
func meanings(ids []string, earlier []schemas.CitedClaim, claims pairing.Finder) (cited []schemas.CitedClaim) {
	placeOf := func(id string) int {
		return slices.IndexFunc(earlier, func(claim schemas.CitedClaim) bool { return claim.ID == id })
	}
	// Someone who writes in the number that a cited claim has now is bringing the whole list up to date.
	if slices.ContainsFunc(earlier, func(claim schemas.CitedClaim) bool {
		now := claims.Find(claim.Target)
		return slices.Contains(ids, now) && placeOf(now) < 0
	}) {
		earlier = nil
	}
	for _, id := range ids {
		if at := placeOf(id); at >= 0 {
			cited = append(cited, earlier[at])
		} else if target, has := claims.Describe(id); has && target.Kind == schemas.TargetClaim {
			// No more of the paper's words are kept than any page may show.
			target.Text, target.Quote = schemas.ShortQuote(target.Text), schemas.ShortQuote(target.Quote)
			cited = append(cited, schemas.CitedClaim{ID: id, Target: target})
		}
	}
	return cited
}
