package stored

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	jsonv2 "github.com/go-json-experiment/json"
	json "github.com/go-json-experiment/json/v1"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

// ReadBuild reads the bundle of a sound corpus build, which may be too large to hold whole. It leaves out the support
// links and the export, which only repeat the rest, and all but the answer of a question that only one paper asks.
func ReadBuild(files *folder.Folder, buildID string) (_ *schemas.Bundle, err error) {
	const bufferSize = 256 << 10
	name := paths.OfBuild(buildID, paths.BundleFile)
	file, err := files.Reader(name)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	bundle, decoder := &schemas.Bundle{BuildID: schemas.OptionalString(buildID)}, jsontext.NewDecoder(bufio.NewReaderSize(file, bufferSize))
	_, err = decoder.ReadToken()
	for read := 0; err == nil && read < 4 && decoder.PeekKind() != '}'; read++ {
		field, _ := decoder.ReadToken() // A failure shows at the value.
		switch field.String() {
		case "exposure_registry":
			err = readList(decoder, &bundle.ExposureRegistry, nil)
		case "outcome_registry":
			err = readList(decoder, &bundle.OutcomeRegistry, nil)
		case "evidence_projections":
			err = readList(decoder, &bundle.EvidenceProjections, nil)
		case "general_evidence":
			err = readList(decoder, &bundle.GeneralEvidence, trimSingle)
		default:
			read, err = read-1, decoder.SkipValue()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return bundle, nil
}

func readList[T any](decoder *jsontext.Decoder, list *[]T, trim func(*T)) error {
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		var item T
		if err = jsonv2.UnmarshalDecode(decoder, &item, json.DefaultOptionsV1()); trim != nil {
			trim(&item)
		}
		*list = append(*list, item)
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

func trimSingle(g *schemas.GeneralEvidence) {
	if g.PaperCount < 2 {
		*g = schemas.GeneralEvidence{
			Question: g.Question, QuestionText: g.QuestionText, DominantDirection: g.DominantDirection, ConsensusLevel: g.ConsensusLevel,
			PaperCount: g.PaperCount, StudyCount: g.StudyCount, EvidenceCount: g.EvidenceCount, PooledEstimate: g.PooledEstimate,
		}
	}
}
