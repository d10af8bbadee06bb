package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// CheckWritable reports whether the database takes a new connection, and can commit on it. Those in
// the pool prove nothing: they may go on working when no other can be made.
func (s *Store) CheckWritable(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, `SELECT txid_current()`)
	return err
}

// CheckSpace reports whether the database can grow by so many bytes. It gives them back at once.
func (s *Store) CheckSpace(ctx context.Context, bytes int) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, fmt.Sprintf(`
			CREATE TEMPORARY TABLE trial ON COMMIT DROP AS SELECT repeat('x', 1000) FROM generate_series(1, %d)`, bytes/1000))
		return err
	})
}
