package webcheck

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

const registryAPI = "/api/v2"

// Fetched is what came of asking for a trial's entry.
type Fetched struct {
	// Note is for the terminal.
	Note string
	// Failed is set if another run should ask again.
	Failed bool
}

// FetchRegistration saves a trial's entry in ClinicalTrials.gov as it is served, unless one is at hand.
// A refresh replaces only a file that we wrote. The error is for an interruption or a full disk.
func (c *Client) FetchRegistration(ctx context.Context, number string) (Fetched, error) {
	s, name := c.registry, paths.Registration(number)
	// The receipt says which bytes are ours, or that the registry had no such entry.
	receiptName := paths.Lookup(folder.Sum([]byte(name)))
	stored, _ := jsonfile.Open[schemas.KeptLookup](s.kept, receiptName, schemas.KeptLookupSchema)
	receipt := cmp.Or(stored.Valid(), &schemas.KeptLookup{})
	var served []byte
	r := request{path: registryAPI + "/studies/" + url.PathEscape(number), mayBeMissing: true, reduce: func(body []byte, answer *schemas.KeptLookup) error {
		served, answer.SHA256 = body, folder.Sum(body)
		return requireEntry(body, number)
	}}
	old, _ := s.kept.Read(name) // One that cannot be read is not ours.
	switch atHand := s.kept.Exists(name); {
	case atHand && (!s.refresh || c.registryLeftAlone != ""):
		return Fetched{Note: "at hand in " + name}, nil
	case atHand && (receipt.SHA256 == "" || !folder.IsMarked(old, folder.Mark(receipt.SHA256))):
		return Fetched{Note: "kept your own " + name + "; move it away to fetch the registry's latest"}, nil
	case c.registryLeftAlone != "":
		return Fetched{Note: "not fetched, " + c.registryLeftAlone}, nil
	case receipt.URL == s.base+r.path && receipt.SHA256 == "" && s.mayReuse(receipt.URL):
		return noEntry(receipt), nil
	}
	answer, err := s.fetch(ctx, r)
	if failed, ok := errors.AsType[*failure](err); ok {
		return Fetched{failed.Error(), true}, nil
	} else if err != nil {
		return Fetched{}, err
	}
	fetched := Fetched{Note: "saved as " + name}
	if served == nil {
		if fetched = noEntry(answer); old != nil {
			return fetched, nil
		}
	} else if err := s.replaceEntry(name, old, served); err != nil {
		return Fetched{}, err
	}
	_, err = jsonfile.Write(s.kept, receiptName, answer)
	return fetched, err
}

func noEntry(answer *schemas.KeptLookup) Fetched {
	return Fetched{Note: fmt.Sprintf("ClinicalTrials.gov had no such entry on %s. We may have misread the number", answer.Accessed)}
}

func requireEntry(body []byte, number string) error {
	var entry schemas.RegistryStudy
	if json.Unmarshal(body, &entry) != nil || entry.IsEmpty() || !entry.IsOf(number) {
		return errUnknownShape
	}
	return nil
}

// replaceEntry sets aside an entry that has changed, since the registry will never serve that version again.
func (s *service) replaceEntry(name string, old, served []byte) error {
	var before, now schemas.RegistryStudy
	_, _ = json.Unmarshal(old, &before), json.Unmarshal(served, &now) // What does not decode differs.
	if old != nil && !reflect.DeepEqual(before.Protocol, now.Protocol) {
		if err := s.kept.SetAside(s.kept.Path(name), name, old); err != nil {
			return err
		}
	}
	_, err := s.kept.Keep(name, served)
	return err
}
