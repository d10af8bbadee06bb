package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A Key opens one workspace. Only its hash is stored.
type Key struct {
	ID        uuid.UUID
	Workspace string
	Name      string
	CreatedAt time.Time
	RevokedAt *time.Time
}

const keyColumns = `id, workspace, name, created_at, revoked_at`

// AddKey stores a key and returns it. One that is known already stays as it is, revoked or not.
func (s *Store) AddKey(ctx context.Context, workspace, name string, hash []byte) (Key, error) {
	return one[Key](ctx, s.pool, `
		INSERT INTO api_keys (id, workspace, name, hash) VALUES ($1, $2, $3, $4)
		ON CONFLICT (hash) DO UPDATE SET hash = excluded.hash RETURNING `+keyColumns, newID(), workspace, name, hash)
}

// A Succession says which keys of a workspace a new one takes over from.
type Succession struct {
	Name   string   // all that have this name, or have it last in a list
	Hashes [][]byte // and these
}

// RevokeReplaced revokes the keys that successor takes over from, and returns them. If successor is
// itself revoked, it revokes none, so two servers that start together cannot revoke each other's.
func (s *Store) RevokeReplaced(ctx context.Context, successor Key, from Succession) (replaced []Key, err error) {
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `LOCK TABLE api_keys IN SHARE ROW EXCLUSIVE MODE`); err != nil {
			return err
		}
		replaced, err = all[Key](ctx, tx, `
			UPDATE api_keys SET revoked_at = now()
			WHERE id <> $1 AND workspace = $2 AND revoked_at IS NULL
				AND ($3 <> '' AND regexp_replace(name, '^.*, ', '') = $3 OR hash = ANY($4))
				AND EXISTS (SELECT FROM api_keys WHERE id = $1 AND revoked_at IS NULL)
			RETURNING `+keyColumns, successor.ID, successor.Workspace, from.Name, from.Hashes)
		return err
	})
	return replaced, err
}

// AppendKeyName makes a key's name a list that ends in name, unless it ends so already.
func (s *Store) AppendKeyName(ctx context.Context, key Key, name string) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE api_keys SET name = concat_ws(', ', nullif(name, ''), $2::text)
		WHERE id = $1 AND regexp_replace(name, '^.*, ', '') <> $2`, key.ID, name)
	return err
}

// ValidKey finds a key that has not been revoked.
func (s *Store) ValidKey(ctx context.Context, hash []byte) (Key, error) {
	return one[Key](ctx, s.pool, `SELECT `+keyColumns+` FROM api_keys WHERE hash = $1 AND revoked_at IS NULL`, hash)
}

// Keys lists a workspace's keys, or with "" all keys, oldest first.
func (s *Store) Keys(ctx context.Context, workspace string) ([]Key, error) {
	return all[Key](ctx, s.pool, `SELECT `+keyColumns+` FROM api_keys WHERE $1 IN ('', workspace) ORDER BY id`, workspace)
}

// RevokeKey revokes the key with that id or that hash.
func (s *Store) RevokeKey(ctx context.Context, id string, hash []byte) (Key, error) {
	return one[Key](ctx, s.pool, `
		UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = $1 OR hash = $2
		RETURNING `+keyColumns, id, hash)
}

func newID() uuid.UUID { return uuid.Must(uuid.NewV7()) }
