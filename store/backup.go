package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/nacre-omics/nacre/store/localpg"
)

// Backup writes one consistent snapshot of the whole database to a file that only its owner can
// read. The file is replaced only once the new one is complete.
func Backup(ctx context.Context, databaseURL, path string) error {
	dump, _, err := clientProgram(ctx, databaseURL, "pg_dump", "--format=custom", "--compress=1", "--no-owner", "--no-privileges")
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".nacre-backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(run(dump, nil, file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close()) // or a power cut could undo the rename
}

// Restore loads a backup into an empty database, whole or not at all.
func Restore(ctx context.Context, databaseURL, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	restore, empty, err := clientProgram(ctx, databaseURL, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges")
	if err != nil {
		return err
	}
	if !empty {
		return errors.New("the database is not empty: restore into a new data directory, or a new database")
	}
	return run(restore, file, nil)
}

// clientProgram prepares a PostgreSQL program of the server's own version, or else a newer one. That
// is second best: a newer pg_restore sets options that the server may not know, and a newer pg_dump
// writes a file that the server's own pg_restore may not read.
func clientProgram(ctx context.Context, databaseURL, name string, args ...string) (command *exec.Cmd, empty bool, err error) {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return nil, false, err
	}
	defer conn.Close(ctx)
	var major int
	err = conn.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::int / 10000,
			NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema())`).Scan(&major, &empty)
	if err != nil {
		return nil, false, err
	}
	program, err := localpg.Find(name, major, false)
	if err != nil {
		program, err = localpg.Find(name, major, true)
	}
	if err != nil {
		return nil, false, err
	}
	// Other users can read a command line, so the password goes in the environment.
	address, err := url.Parse(databaseURL)
	if err != nil || address.Scheme == "" {
		return nil, false, errors.New("give the database as a URL that starts with postgres://, for " + strconv.Quote(name))
	}
	query := address.Query()
	query.Del("password")
	address.User, address.RawQuery = url.User(conn.Config().User), query.Encode()
	command = exec.CommandContext(ctx, program, append(args, "--dbname", localpg.ForLibpq(address))...)
	command.Env = append(os.Environ(), "PGPASSWORD="+conn.Config().Password)
	return command, empty, nil
}

func run(command *exec.Cmd, in io.Reader, out io.Writer) error {
	var complaint bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = in, out, &complaint
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w: %s", filepath.Base(command.Path), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return nil
}
