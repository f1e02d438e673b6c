package mirror

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"
)

// supportList is the one list of a bundle whose table has no payloads.
const supportList = "general_evidence_support"

// maxKeySize, in bytes, is safely below what an index takes. A term's id holds its name, and one paper's must not cost the build.
const maxKeySize = 2000

// corpusTables bear the names of the bundle's lists.
func corpusTables() []table {
	return []table{
		{"exposure_registry", "exposure_id"}, {"outcome_registry", "outcome_id"},
		{"evidence_projections", "projection_id"}, {"general_evidence", "general_evidence_id"},
	}
}

// Corpus is a build of the corpus's evidence.
type Corpus struct {
	// Seal changes whenever the bundle or the papers do.
	Seal string
	// Open gives the bundle, which may be too large to hold. It is nil when there is no build.
	Open func() (io.ReadCloser, error)
	// PaperIDs are the papers that the build may draw on.
	PaperIDs []string
}

// CorpusOutcome is what [Mirror.PutCorpus] did.
type CorpusOutcome struct {
	Changed bool
	// Stray is a paper that the build draws on, and that is gone. The build was then left out.
	Stray string
}

// PutCorpus puts a build in the place of the last, in one transaction.
func (m *Mirror) PutCorpus(ctx context.Context, corpus Corpus) (outcome CorpusOutcome, err error) {
	err = m.inTransaction(ctx, func(tx pgx.Tx) error {
		var held string
		if err := tx.QueryRow(ctx, `SELECT corpus_seal FROM mirrored_workspace`).Scan(&held); err != nil || held == corpus.Seal {
			return err
		}
		if err := receive(ctx, tx, corpus); err != nil {
			return err
		}
		err := tx.QueryRow(ctx, `
			SELECT coalesce(min(payload->>'paper_id'), '') FROM incoming WHERE list = 'evidence_projections'
			AND NOT EXISTS (SELECT FROM unnest($1::text[]) AS id WHERE id = payload->>'paper_id')`, corpus.PaperIDs).Scan(&outcome.Stray)
		if err != nil {
			return err
		}
		batch := &pgx.Batch{}
		if outcome.Stray != "" {
			batch.Queue(`TRUNCATE incoming`)
			corpus.Seal = ""
		}
		queueReplacement(batch, &outcome.Changed)
		batch.Queue(`UPDATE mirrored_workspace SET corpus_seal = $1 WHERE corpus_seal <> $1`, corpus.Seal)
		return tx.SendBatch(ctx, batch).Close()
	})
	return outcome, err
}

// queueReplacement needs no statement to delete support links. They follow from the build's id, which
// is part of the ids that they join, so those of another build go with what they refer to.
func queueReplacement(batch *pgx.Batch, changed *bool) {
	for _, t := range corpusTables() {
		wanted := fmt.Sprintf(`SELECT payload FROM incoming WHERE list = '%s' AND octet_length(payload->>'%s') <= %d`, t.name, t.key, maxKeySize)
		batch.Queue(t.reconcile(wanted, false)).QueryRow(noting(changed))
	}
	batch.Queue(`
		INSERT INTO general_evidence_support SELECT payload->>'general_evidence_id', payload->>'projection_id', payload->>'support_role'
		FROM incoming WHERE list = $1 ON CONFLICT DO NOTHING`, supportList)
}

// receive streams the bundle's items into a temporary table.
func receive(ctx context.Context, tx pgx.Tx, corpus Corpus) error {
	_, err := tx.Exec(ctx, `CREATE TEMPORARY TABLE incoming (list text, payload jsonb) ON COMMIT DROP`)
	if err != nil || corpus.Open == nil {
		return err
	}
	bundle, err := corpus.Open()
	if err != nil {
		return err
	}
	items := bundleItems{decoder: jsontext.NewDecoder(bundle)}
	if _, err = tx.CopyFrom(ctx, pgx.Identifier{"incoming"}, []string{"list", "payload"}, pgx.CopyFromFunc(items.next)); err == nil {
		_, err = tx.Exec(ctx, `ANALYZE incoming`)
	}
	return errors.Join(err, bundle.Close())
}

// bundleItems walks the lists of a bundle that have a table.
type bundleItems struct {
	decoder *jsontext.Decoder
	list    string
}

// next returns an item with the name of its list, or nil at the end.
func (b *bundleItems) next() ([]any, error) {
	const inBundle, inList = 1, 2
	for {
		var err error
		switch depth, kind := b.decoder.StackDepth(), b.decoder.PeekKind(); {
		case depth == inList && kind == '{':
			item, err := b.decoder.ReadValue()
			return []any{b.list, storable(item)}, err
		case depth == inBundle && kind == '}':
			return nil, nil
		case depth == inBundle:
			err = b.enterField()
		default:
			_, err = b.decoder.ReadToken()
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the corpus build: %w", err)
		}
	}
}

func (b *bundleItems) enterField() error {
	field, err := b.decoder.ReadToken()
	if err != nil {
		return err
	}
	if b.list = field.String(); b.list != supportList && !slices.ContainsFunc(corpusTables(), func(t table) bool { return t.name == b.list }) {
		return b.decoder.SkipValue()
	}
	_, err = b.decoder.ReadToken()
	return err
}
