package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Migrations make one set of tables.
type Migrations struct {
	// Name tells the set from others in the same schema.
	Name string
	// Files has migrations/*.sql, one for each version in the order of their names. A released one never changes.
	Files fs.FS
	// Then, if set, follows them while other processes are still kept out.
	Then func(context.Context) error
}

// Apply brings a schema up to date, making it if need be. Of several processes that do so at once, one does the work.
func (m Migrations) Apply(ctx context.Context, pool *pgxpool.Pool, schema string) error {
	// One lock serves every schema, since making two at once can clash in the catalogue.
	unlock, err := Lock(ctx, pool, "migrations")
	if err != nil {
		return err
	}
	defer unlock()
	if err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return m.apply(ctx, tx, schema) }); err != nil || m.Then == nil {
		return err
	}
	return m.Then(ctx)
}

func (m Migrations) apply(ctx context.Context, tx pgx.Tx, schema string) error {
	version, err := m.enter(ctx, tx, schema)
	if err != nil {
		return err
	}
	files, err := fs.Glob(m.Files, "migrations/*.sql")
	if err != nil {
		return err
	}
	if version > len(files) {
		return fmt.Errorf("a newer paperaudit made them: they are at version %d, and this one knows %d. Upgrade paperaudit", version, len(files))
	}
	for _, file := range files[version:] {
		statements, err := fs.ReadFile(m.Files, file)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, string(statements)); err != nil {
			return err
		}
		version++
		if _, err := tx.Exec(ctx, `INSERT INTO paperaudit_migrations (name, version) VALUES ($1, $2)`, m.Name, version); err != nil {
			return err
		}
	}
	return nil
}

// enter makes the schema the transaction's own, and returns its version. It makes
// only what is missing, since even CREATE IF NOT EXISTS needs the right to create.
func (m Migrations) enter(ctx context.Context, tx pgx.Tx, schema string) (version int, err error) {
	quoted := pgx.Identifier{schema}.Sanitize()
	var hasSchema, hasVersions bool
	err = tx.QueryRow(ctx, `SELECT to_regnamespace($1) IS NOT NULL, to_regclass($1 || '.paperaudit_migrations') IS NOT NULL`, quoted).Scan(&hasSchema, &hasVersions)
	if err != nil {
		return 0, err
	}
	statements := `SET LOCAL search_path TO ` + quoted + `;`
	if !hasSchema {
		statements += `CREATE SCHEMA ` + quoted + `;`
	}
	if !hasVersions {
		statements += `CREATE TABLE paperaudit_migrations (
			name text, version integer, applied_at timestamptz NOT NULL DEFAULT now(), PRIMARY KEY (name, version))`
	}
	if _, err := tx.Exec(ctx, statements); err != nil {
		return 0, err
	}
	err = tx.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM paperaudit_migrations WHERE name = $1`, m.Name).Scan(&version)
	return version, err
}

// Lock waits until no other process holds the name. The server frees it if this one dies.
func Lock(ctx context.Context, pool *pgxpool.Pool, name string) (unlock func(), err error) {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn := pooled.Hijack()
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtextextended($1, 0))`, "paperaudit "+name); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return func() { _ = conn.Close(ctx) }, nil // However the connection ends, the lock goes with it.
}
