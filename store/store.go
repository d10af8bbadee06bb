// Package store holds all SQL. Each exported method is one transaction, but for those of a [Draft].
//
// Datasets and jobs are reached through a [Workspace], whose every query names it.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// The errors that callers act on.
var (
	ErrNotFound  = errors.New("not found")
	ErrInUse     = errors.New("an unfinished job uses it")
	ErrKeyReused = errors.New("the idempotency key belongs to another request")
	ErrQueueFull = errors.New("too many queued jobs")
)

// A Store is a pool of connections.
type Store struct {
	pool     *pgxpool.Pool
	inserter *river.Client[pgx.Tx]
	watchers watchers
	log      *slog.Logger
}

// Open prepares to connect to the database. Call [Store.Migrate] before using anything but keys.
// Some connections are left for short queries when all long ones are busy.
func Open(ctx context.Context, url string, longConnections int, log *slog.Logger) (*Store, error) {
	const spare = 8
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("reading the database URL: %w", err)
	}
	config.MaxConns = int32(longConnections + spare)
	config.MaxConnIdleTime = time.Minute
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	s := &Store{log: log}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	s.inserter, err = river.NewClient(riverpgxv5.New(s.pool), &river.Config{FetchCooldown: river.FetchCooldownMin, Logger: log})
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close ends all connections.
func (s *Store) Close() { s.pool.Close() }

// A Workspace is the part of the store that one group of keys can see.
type Workspace struct {
	store *Store
	name  string
}

// Workspace returns the workspace of that name. Workspaces need no creating.
func (s *Store) Workspace(name string) Workspace { return Workspace{s, name} }

// Name returns the workspace's name.
func (w Workspace) Name() string { return w.name }

// IsFull reports whether err means that the database's disk is full.
func IsFull(err error) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == "53100"
}

// IsUnavailable reports whether err means that the database is down, restarting or out of connections.
func IsUnavailable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(refusal.Code, "08") || strings.HasPrefix(refusal.Code, "57P") || refusal.Code == "53300"
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || pgconn.SafeToRetry(err) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// one reads a record whose fields are named as the query's columns.
func one[Record any](ctx context.Context, db querier, sql string, args ...any) (Record, error) {
	rows, _ := db.Query(ctx, sql, args...) // rows carry the error too
	record, err := pgx.CollectOneRow(rows, pgx.RowToStructByName[Record])
	return record, absent(err)
}

func absent(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

func all[Record any](ctx context.Context, db querier, sql string, args ...any) ([]Record, error) {
	rows, _ := db.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowToStructByName[Record])
}

// each is [all] for records that are too large to hold together.
func each[Record any](ctx context.Context, db querier, visit func(Record) error, sql string, args ...any) error {
	rows, _ := db.Query(ctx, sql, args...)
	defer rows.Close()
	for rows.Next() {
		record, err := pgx.RowToStructByName[Record](rows)
		if err != nil {
			return err
		}
		if err := visit(record); err != nil {
			return err
		}
	}
	return rows.Err()
}

// pause waits, and reports whether ctx is still alive.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
