package mirror

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	json "github.com/go-json-experiment/json/v1"

	"paperaudit/schemas"
)

// Paper is what the mirror holds of one paper.
type Paper struct {
	Audit *schemas.Audit
	// Seal changes whenever anything else here does.
	Seal string
	// Header names a paper that has neither a record nor a text.
	Header schemas.RegistryEntry
	// These are nil where there is no such file. Findings are those that passed verification.
	Classification *schemas.Classification
	Map            *schemas.ExperimentMap
	Findings       []schemas.Finding
	// HasText is set if text/<id>.txt is there, HasBlocks if paper.processed.json is, and HasFindings if canonical_evidence.json is.
	HasText, HasBlocks, HasFindings bool
	// Failure says why there is nothing to mirror. The audit then has only an id.
	Failure string
	// Version is the program's.
	Version string
}

// paperTable is a table with the way to a paper's rows in it.
type paperTable struct {
	table
	payloads func(*Paper) ([]byte, error)
}

func tableOf[T any](name, key string, rows func(*Paper) []T) paperTable {
	return paperTable{table{name, key}, func(p *Paper) ([]byte, error) { return json.Marshal(new(append([]T{}, rows(p)...))) }}
}

func paperTables() []paperTable {
	return []paperTable{
		tableOf("papers", "", paperRows),
		tableOf("claims", "id", claimRows),
		tableOf("issues", "id", issueRows),
		tableOf("checks", "id", checkRows),
		tableOf("structured_papers", "", func(p *Paper) []*schemas.Paper { return unlessNil(p.fullText()) }),
		tableOf("structured_blocks", "block_id", (*Paper).blocks),
		tableOf("paper_classifications", "", func(p *Paper) []*schemas.Classification { return unlessNil(p.Classification) }),
		tableOf("experiment_maps", "", func(p *Paper) []*schemas.ExperimentMap { return unlessNil(p.Map) }),
		tableOf("canonical_evidence", "canonical_evidence_id", func(p *Paper) []schemas.Finding { return p.Findings }),
		tableOf("paper_pipeline_state", "stage", stageRows),
		tableOf("paper_processing_state", "", progressRows),
	}
}

func unlessNil[T any](value *T) []*T {
	if value == nil {
		return nil
	}
	return []*T{value}
}

// fullText is nil where excerpts stand in, which must not pass for the paper.
func (p *Paper) fullText() *schemas.Paper {
	if p.Audit.Excerpted {
		return nil
	}
	return p.Audit.Paper
}

func (p *Paper) blocks() []schemas.Block {
	if text := p.fullText(); text != nil {
		return slices.DeleteFunc(slices.Clone(text.Blocks), func(block schemas.Block) bool { return text.Supplement(block.File).Abridged })
	}
	return nil
}

// Seals has the seal of each paper in the mirror, by its id.
func (m *Mirror) Seals(ctx context.Context) (map[string]string, error) {
	seals := map[string]string{}
	return seals, m.inTransaction(ctx, func(tx pgx.Tx) error {
		var id, seal string
		rows, _ := tx.Query(ctx, `SELECT paper_id, seal FROM mirrored_papers`) // A failure shows in the rows.
		_, err := pgx.ForEachRow(rows, []any{&id, &seal}, func() error {
			seals[id] = seal
			return nil
		})
		return err
	})
}

// Put writes a paper in one transaction, and reports whether any of its rows changed. It is safe for concurrent use.
func (m *Mirror) Put(ctx context.Context, paper *Paper) (changed bool, err error) {
	batch := &pgx.Batch{}
	for _, t := range paperTables() {
		payloads, err := t.payloads(paper)
		if err != nil {
			return false, err
		}
		batch.Queue(t.reconcile(`SELECT jsonb_array_elements($2)`, true), paper.Audit.ID, storable(payloads)).QueryRow(noting(&changed))
	}
	// DO UPDATE would lock, and so write to, a row that it leaves as it is.
	batch.Queue(`DELETE FROM mirrored_papers WHERE paper_id = $1 AND seal <> $2`, paper.Audit.ID, paper.Seal)
	batch.Queue(`INSERT INTO mirrored_papers VALUES ($1, $2) ON CONFLICT DO NOTHING`, paper.Audit.ID, paper.Seal)
	err = m.inTransaction(ctx, func(tx pgx.Tx) error { return tx.SendBatch(ctx, batch).Close() })
	return changed && err == nil, err
}

// noting reads the result of [table.reconcile].
func noting(changed *bool) func(pgx.Row) error {
	return func(row pgx.Row) error {
		var touched int
		err := row.Scan(&touched)
		*changed = *changed || touched > 0
		return err
	}
}

// Remove deletes a paper in one transaction.
func (m *Mirror) Remove(ctx context.Context, id string) error {
	batch := &pgx.Batch{}
	for _, t := range paperTables() {
		batch.Queue(`DELETE FROM `+t.name+` WHERE paper_id = $1`, id)
	}
	batch.Queue(`DELETE FROM mirrored_papers WHERE paper_id = $1`, id)
	return m.inTransaction(ctx, func(tx pgx.Tx) error { return tx.SendBatch(ctx, batch).Close() })
}
