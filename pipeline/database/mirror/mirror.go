// Package mirror keeps a copy of one workspace in one schema of a PostgreSQL database.
//
// Each row is a JSON payload, from which the database generates the other columns: see migrations/.
// A row whose payload has not changed is not touched.
package mirror

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"paperaudit/pipeline/database/postgres"
)

//go:embed migrations/*.sql
var migrations embed.FS

// maxConnections leaves room for others on a server with the usual limit of 100.
const maxConnections = 8

// ErrDatabase wraps each failure that is not the fault of the data, and that every other paper would meet too.
var ErrDatabase = errors.New("the database failed")

// Options say which mirror to open.
type Options struct {
	Address string
	// Schema is the connection's own if empty.
	Schema string
	// Workspace is the name that the mirror must have, or is given.
	Workspace string
	// Replace takes the schema over from another workspace.
	Replace bool
	// Jobs is how many papers are written at once.
	Jobs int
}

// Mirror is a schema, locked against other syncs until it is closed.
type Mirror struct {
	// Schema is where the tables are.
	Schema string
	pool   *pgxpool.Pool
	unlock func()
}

// Open brings the tables up to date, waits for any other sync, and refuses another workspace's mirror.
func Open(ctx context.Context, options Options) (_ *Mirror, err error) {
	m := &Mirror{Schema: options.Schema, unlock: func() {}}
	if m.pool, err = postgres.Connect(ctx, options.Address, min(options.Jobs, maxConnections)); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			m.Close()
		}
	}()
	if err := m.prepare(ctx); err != nil {
		return nil, err
	}
	unlock, err := postgres.Lock(ctx, m.pool, "mirror "+m.Schema)
	if err != nil {
		return nil, classify(err)
	}
	m.unlock = unlock
	return m, m.claim(ctx, options)
}

// Close unlocks the mirror.
func (m *Mirror) Close() {
	m.unlock()
	m.pool.Close()
}

func (m *Mirror) prepare(ctx context.Context) error {
	const duplicateTable = "42P07"
	var encoding string
	// The cast cuts a long name short, as PostgreSQL will wherever else it is used.
	err := m.pool.QueryRow(ctx, `SELECT coalesce(nullif($1, '')::name, current_schema(), 'public'), current_setting('server_encoding')`,
		m.Schema).Scan(&m.Schema, &encoding)
	if err != nil {
		return classify(err)
	}
	if encoding != "UTF8" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold every paper's text. Use one made with: createdb --encoding UTF8 --template template0", encoding)
	}
	err = postgres.Migrations{Name: "mirror", Files: migrations}.Apply(ctx, m.pool, m.Schema)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == duplicateTable {
		return fmt.Errorf("the schema %s has tables that paperaudit did not make: %s. Choose another with --schema", m.Schema, refusal.Message)
	} else if err != nil {
		return fmt.Errorf("cannot prepare the tables in the schema %s: %w", m.Schema, err)
	}
	return nil
}

func (m *Mirror) claim(ctx context.Context, options Options) error {
	name := plain(options.Workspace)
	owner := name
	err := m.inTransaction(ctx, func(tx pgx.Tx) error {
		if err := tx.QueryRow(ctx, `SELECT coalesce(max(name), '') FROM mirrored_workspace`).Scan(&owner); err != nil {
			return err
		}
		if owner == name || owner != "" && !options.Replace {
			return nil
		}
		_, err := tx.Exec(ctx, `INSERT INTO mirrored_workspace (name) VALUES ($1) ON CONFLICT (only_row) DO UPDATE SET name = $1`, name)
		owner = name
		return err
	})
	if err == nil && owner != name {
		return fmt.Errorf("the schema %s mirrors the workspace %q, and this one is %q. Give this one tables of its own with --schema NAME; "+
			"or, if it has moved or is to take the other's place, use --replace, which deletes the papers that it lacks", m.Schema, owner, name)
	}
	return err
}

// inTransaction runs work with the mirror's tables in scope.
func (m *Mirror) inTransaction(ctx context.Context, work func(pgx.Tx) error) error {
	// The planner cannot know how many payloads a statement is given, and a nested loop over them would be quadratic.
	begin := `BEGIN; SET LOCAL enable_nestloop TO off; SET LOCAL jit TO off; SET LOCAL search_path TO ` + pgx.Identifier{m.Schema}.Sanitize()
	return classify(pgx.BeginTxFunc(ctx, m.pool, pgx.TxOptions{BeginQuery: begin}, work))
}

func classify(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	// These classes are a bad value, a broken constraint, and a value that is too large.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && slices.Contains([]string{"22", "23", "54"}, refusal.Code[:min(2, len(refusal.Code))]) {
		return fmt.Errorf("the database refused it: %s", refusal.Message)
	}
	return fmt.Errorf("%w: %s. Sync again, which goes on from here", ErrDatabase, postgres.Describe(err))
}
