package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// An OldStream is a stream in an earlier stored form.
type OldStream struct {
	OfJob      bool
	Kind, Name string // the kind is its dataset's or its job's
	Content    io.Reader
}

// A Rewriter returns a function that writes an old stream in the current form, or nil if its bytes
// can stay. That function fails with [ErrUnreadable] if the stream is damaged.
type Rewriter func(OldStream) (write func(io.Writer) error)

// ErrUnreadable says that an old stream cannot be rewritten, however often that is tried.
var ErrUnreadable = errors.New("the stream is damaged")

// streamMigration is the step that rewrites the streams of version 1. Each is its own transaction,
// so the step needs little spare room, and after a kill it goes on where it stopped.
func (s *Store) streamMigration(step int64, rewrite Rewriter) *goose.Migration {
	return goose.NewGoMigration(step, &goose.GoFunc{RunDB: func(ctx context.Context, _ *sql.DB) error {
		for _, o := range []owners{datasetStreams, jobStreams} {
			if err := s.upgradeAll(ctx, o, rewrite); err != nil {
				return err
			}
		}
		return nil
	}}, nil)
}

type streamKey struct {
	Owner                 uuid.UUID
	Name, Kind, Workspace string
}

func (s *Store) upgradeAll(ctx context.Context, o owners, rewrite Rewriter) error {
	const batch = 1000
	var last streamKey
	for {
		keys, err := all[streamKey](ctx, s.pool, `
			SELECT owner, chunks.name, kind, workspace FROM `+o.chunks+` AS chunks JOIN `+o.table+` AS owners ON id = owner
			WHERE (owner, chunks.name) > ($1, $2) AND number = 0 AND chunks.version = 1
			ORDER BY owner, chunks.name LIMIT $3`, last.Owner, last.Name, batch)
		if err != nil || len(keys) == 0 {
			return err
		}
		s.log.Info("upgrading stored data", "table", o.table, "streams", len(keys))
		for _, last = range keys {
			err := s.upgradeOne(ctx, o, last, rewrite)
			if errors.Is(err, ErrUnreadable) {
				s.log.Error("a stored stream is damaged, and stays as it is", "table", o.table, "id", last.Owner, "stream", last.Name, "error", err)
			} else if err != nil {
				return fmt.Errorf("upgrading %q of %s: %w", last.Name, last.Owner, err)
			}
		}
	}
}

// upgradeOne reads on other connections, which see the old chunks until the new ones are committed.
func (s *Store) upgradeOne(ctx context.Context, o owners, key streamKey, rewrite Rewriter) error {
	old, err := o.open(ctx, s.Workspace(key.Workspace), key.Owner, key.Name)
	if err != nil {
		return err
	}
	const where = ` WHERE owner = $1 AND name = $2`
	write := rewrite(OldStream{OfJob: o == jobStreams, Kind: key.Kind, Name: key.Name, Content: io.NewSectionReader(old, 0, old.size)})
	if write == nil {
		_, err := s.pool.Exec(ctx, `UPDATE `+o.chunks+` SET version = $3`+where, key.Owner, key.Name, streamVersion)
		return err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `DELETE FROM `+o.chunks+where, key.Owner, key.Name); err != nil {
			return err
		}
		_, err := o.write(ctx, tx, key.Owner, []Stream{{key.Name, write}})
		return err
	})
	if old.current.err != nil { // the fault is the database's, and not the stream's
		return old.current.err
	}
	return err
}
