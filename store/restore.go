package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

var errNotEmpty = errors.New("the database is not empty: restore into a new data directory, or a new database")

// Restore loads a backup into an empty database, whole or not at all, and returns the keys that work there.
//
// The tables return to the schema that they came from. A private database is set to look there. The URL
// of any other must do so already.
func Restore(ctx context.Context, databaseURL, path string, private bool) ([]Key, error) {
	db, err := inspect(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer db.Close(ctx)
	if db.schema != "" {
		return nil, errNotEmpty
	}
	installations, err := db.readArchive(ctx, path)
	if err != nil {
		return nil, db.blameVersion(path, err)
	}
	schema, err := db.chooseSchema(ctx, installations)
	if err != nil {
		return nil, err
	}
	if err := db.load(ctx, path, schema, private); err != nil {
		return nil, err
	}
	rows, _ := db.Query(ctx, `SELECT id, workspace, name, created_at FROM api_keys WHERE revoked_at IS NULL ORDER BY id`)
	return pgx.CollectRows(rows, pgx.RowToStructByNameLax[Key]) // only columns that every release has
}

// blameVersion explains a failure with a file from a newer PostgreSQL. Some of those load, so it is tried first.
func (db *database) blameVersion(path string, err error) error {
	if writer := writerOf(path); writer > db.major {
		return fmt.Errorf("%s was written by PostgreSQL %d, and this database is PostgreSQL %d. Install %[2]d or newer, "+
			"and restore into a new data directory, or into a database of that version.\n%[4]w", path, writer, db.major, err)
	}
	return err
}

// chooseSchema picks the backup's only installation, or else the one that the URL names.
func (db *database) chooseSchema(ctx context.Context, installations []installation) (string, error) {
	if len(installations) == 1 {
		return installations[0].schema, nil
	}
	var current string
	if err := db.QueryRow(ctx, `SELECT coalesce(current_schema(), '')`).Scan(&current); err != nil {
		return "", err
	}
	var schemas []string
	for _, one := range installations {
		if one.schema == current {
			return current, nil
		}
		schemas = append(schemas, one.schema)
	}
	return "", fmt.Errorf("the backup has Nacre's tables in the schemas %q: create one, and name it as search_path in --database-url", schemas)
}

func (db *database) load(ctx context.Context, path, schema string, private bool) error {
	restore, err := db.program(ctx, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges", "--schema", schema, path)
	if err != nil {
		return err
	}
	undo, err := db.prepareSchema(ctx, schema, private)
	if err != nil {
		return err
	}
	if err := runConnected(ctx, db.Config(), restore); err != nil {
		_, undoErr := db.Exec(context.WithoutCancel(ctx), undo)
		return errors.Join(db.blameVersion(path, err), undoErr)
	}
	return nil
}

// prepareSchema makes sure that the schema is there, empty, and where the server will look. It returns
// the SQL that takes back what it did.
func (db *database) prepareSchema(ctx context.Context, schema string, private bool) (undo string, err error) {
	var exists, hasTables bool
	err = db.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1), EXISTS (SELECT FROM pg_tables WHERE schemaname = $1)`,
		schema).Scan(&exists, &hasTables)
	if err != nil {
		return "", err
	}
	if hasTables {
		return "", errNotEmpty
	}
	name, steps := pgx.Identifier{schema}.Sanitize(), ""
	if !exists {
		steps, undo = "CREATE SCHEMA "+name+";", "DROP SCHEMA "+name+";"
	}
	if private {
		steps += "SET search_path = " + name + "; ALTER ROLE CURRENT_USER SET search_path FROM CURRENT;"
		undo += "ALTER ROLE CURRENT_USER RESET search_path;"
	}
	return undo, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, steps); err != nil {
			return err
		}
		var isFirst bool
		if err := tx.QueryRow(ctx, `SELECT current_schema() IS NOT DISTINCT FROM $1`, schema).Scan(&isFirst); err != nil || isFirst {
			return err
		}
		return fmt.Errorf("the backup's tables are in the schema %s, where this URL does not look: give it search_path=%[1]s", name)
	})
}
