package store

import (
	"context"
	"time"

	"github.com/google/uuid"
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
