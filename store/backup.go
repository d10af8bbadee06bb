package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/nacre-omics/nacre/store/localpg"
)

// Backup writes one consistent snapshot of Nacre's schema to a file that only its owner can read.
// It replaces only an earlier backup of the same database, and only once the new one is complete.
func Backup(ctx context.Context, databaseURL, path string) error {
	db, err := inspect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer db.Close(ctx)
	if err := db.checkPrepared(); err != nil {
		return err
	}
	if err := db.checkReplaceable(ctx, path); err != nil {
		return fmt.Errorf("%w\nThe file was kept. Check --data-dir and --database-url, or choose another file", err)
	}
	dump, err := db.dumpProgram(ctx)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".nacre-backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	dump.Stdout = file
	if err := errors.Join(runConnected(ctx, db.Config(), dump), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return localpg.SyncDir(filepath.Dir(path))
}

// checkReplaceable returns nil if path holds nothing, or a backup of this database.
func (db *database) checkReplaceable(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file", path)
	case info.Size() == 0:
		return nil
	}
	installations, err := db.readArchive(ctx, path)
	if err != nil {
		return err
	}
	for _, earlier := range installations {
		var same bool
		err := db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM api_keys WHERE id::text = ANY($1))`, earlier.keys).Scan(&same)
		if err != nil {
			return err
		}
		if !same && len(earlier.keys) > 0 { // without a key, nothing can have been stored
			return fmt.Errorf("%s is the backup of another database", path)
		}
	}
	return nil
}

// dumpProgram leaves out the other schemas, which are other programs' and may be closed to this user.
// Naming Nacre's instead would have the file create it, even if it is public.
func (db *database) dumpProgram(ctx context.Context) (*exec.Cmd, error) {
	rows, _ := db.Query(ctx, `
		SELECT '--exclude-schema=' || quote_ident(nspname) FROM pg_namespace WHERE nspname <> $1 AND nspname !~ '^pg_'`, db.schema)
	exclusions, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return nil, err
	}
	options := []string{"--format=custom", "--compress=1", "--no-owner", "--no-privileges", "--no-blobs"}
	return db.program(ctx, "pg_dump", append(options, exclusions...)...)
}
