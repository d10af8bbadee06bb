package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/nacre-omics/nacre/store/localpg"
)

// ErrNotNacre says that a database lacks Nacre's tables.
var ErrNotNacre = errors.New("the database holds no data of Nacre's")

// A database is a connection that, unlike a [Store], makes and migrates no tables.
type database struct {
	*pgx.Conn
	major  int    // PostgreSQL's version
	schema string // where Nacre's tables are, or "" if the search path finds none
}

func inspect(ctx context.Context, url string) (*database, error) {
	config, err := pgxpool.ParseConfig(url) // which takes out the pool's options
	if err != nil {
		return nil, fmt.Errorf("reading the database URL: %w", err)
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	db := &database{Conn: conn}
	err = conn.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::int / 10000, coalesce((
			SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
			WHERE pg_class.oid = to_regclass('dataset_chunks')), '')`).Scan(&db.major, &db.schema)
	if err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return db, nil
}

// CheckPrepared returns [ErrNotNacre] for a database in which [Open] would make the first tables.
func CheckPrepared(ctx context.Context, url string) error {
	db, err := inspect(ctx, url)
	if err != nil {
		return err
	}
	defer db.Close(ctx)
	return db.checkPrepared()
}

func (db *database) checkPrepared() error {
	if db.schema == "" {
		return fmt.Errorf("%w: give the --data-dir or --database-url that nacre serve has", ErrNotNacre)
	}
	return nil
}

// program prepares a PostgreSQL program of the server's own version, or else a newer one. That is
// second best: a newer pg_restore sets options that the server may not know, and a newer pg_dump
// writes a file that the server's own pg_restore may not read.
func (db *database) program(ctx context.Context, name string, args ...string) (*exec.Cmd, error) {
	path, err := localpg.Find(name, db.major, false)
	if err != nil {
		path, err = localpg.Find(name, db.major, true)
	}
	if err != nil {
		return nil, err
	}
	return exec.CommandContext(ctx, path, args...), nil
}
