package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"text/tabwriter"
	"time"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/store"
	"github.com/nacre-omics/nacre/store/localpg"
)

// errNoDatabase is what a mistyped --data-dir comes to.
var errNoDatabase = errors.New("holds no database: give the --data-dir or --database-url that nacre serve has")

// withURL calls use with the URL of a database that exists. It attaches to the private one, or starts
// it for the while.
func (f databaseFlags) withURL(ctx context.Context, use func(url string) error) error {
	if f.DatabaseURL != "" {
		return use(f.DatabaseURL)
	}
	exists, err := localpg.Exists(f.DataDir)
	if err == nil && !exists {
		return fmt.Errorf("%s %w", f.DataDir, errNoDatabase)
	}
	private, err := localpg.Start(ctx, f.DataDir)
	if err == nil {
		return errors.Join(use(private.URL), private.Close())
	}
	// One that is up can be used without a change to its directory, even by root if it is another user's.
	if url, attachErr := localpg.Attach(ctx, f.DataDir); attachErr == nil {
		return use(url)
	}
	return err
}

// withStore opens a database that has Nacre's tables already. It upgrades nothing, since an older
// server may be running on them.
func (f databaseFlags) withStore(ctx context.Context, c console, use func(*store.Store) error) error {
	return f.withURL(ctx, func(url string) error {
		if err := store.CheckPrepared(ctx, url); err != nil {
			return err
		}
		return useStore(ctx, url, c, use)
	})
}

func useStore(ctx context.Context, url string, c console, use func(*store.Store) error) error {
	db, err := store.Open(ctx, url, 0, c.logger(slog.LevelWarn))
	if err != nil {
		return err
	}
	defer db.Close()
	return use(db)
}

type keysCommand struct {
	Database databaseFlags    `embed:""`
	Create   createKeyCommand `cmd:"" help:"Make a key, and print it. It cannot be shown again. Makes the database too, if there is none."`
	List     listKeysCommand  `cmd:"" help:"List the keys."`
	Revoke   revokeKeyCommand `cmd:"" help:"Stop a key from working, at once and for good."`
}

type createKeyCommand struct {
	Workspace string `default:"default" help:"The workspace that it opens. A new name makes a new one."`
	Name      string `help:"Whose it is, or what it is for."`
}

func (k *createKeyCommand) Validate() error {
	if k.Name == keyVariable || k.Name == keyFileName {
		return fmt.Errorf("--name %q is kept for the key that nacre serve starts with", k.Name)
	}
	return service.CheckWorkspaceName(k.Workspace)
}

func (k *createKeyCommand) Run(ctx context.Context, c console, keys *keysCommand) error {
	key, database := service.NewKey(), keys.Database
	add := func(db *store.Store) error {
		_, err := service.AddKey(ctx, db, key, k.Workspace, k.Name)
		return err
	}
	prepareAndAdd := func(url string) error {
		return useStore(ctx, url, c, func(db *store.Store) error {
			if err := service.Migrate(ctx, db); err != nil {
				return err
			}
			return add(db)
		})
	}

	var made string
	err := database.withStore(ctx, c, add)
	switch {
	case errors.Is(err, errNoDatabase):
		made, err = "a new database in "+database.DataDir, localpg.Create(ctx, database.DataDir, prepareAndAdd)
	case errors.Is(err, store.ErrNotNacre):
		made, err = "Nacre's tables in a database that had none", database.withURL(ctx, prepareAndAdd)
	}
	if err != nil {
		return err
	}
	if made != "" {
		fmt.Fprintf(c.errors, "Created %s. The key works only there. For a server that exists, give its --data-dir or --database-url.\n", made)
	}
	_, err = fmt.Fprintln(c.out, key)
	return err
}

type listKeysCommand struct {
	Workspace string `help:"Only this workspace's."`
}

func (k *listKeysCommand) Run(ctx context.Context, c console, keys *keysCommand) error {
	return keys.Database.withStore(ctx, c, func(db *store.Store) error {
		all, err := db.Keys(ctx, k.Workspace)
		if err != nil {
			return err
		}
		return printKeys(c.out, all)
	})
}

func printKeys(out io.Writer, keys []store.Key) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tWORKSPACE\tCREATED\tREVOKED\tNAME")
	for _, key := range keys {
		created, revoked := key.CreatedAt.UTC().Format(time.RFC3339), "-"
		if key.RevokedAt != nil {
			revoked = key.RevokedAt.UTC().Format(time.RFC3339)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%q\n", key.ID, key.Workspace, created, revoked, key.Name)
	}
	return table.Flush()
}

type revokeKeyCommand struct {
	Key string `arg:"" help:"The key's id from the list, or the key itself."`
}

func (k *revokeKeyCommand) Run(ctx context.Context, c console, keys *keysCommand) error {
	return keys.Database.withStore(ctx, c, func(db *store.Store) error {
		key, err := db.RevokeKey(ctx, k.Key, service.HashKey(k.Key))
		if errors.Is(err, store.ErrNotFound) {
			return errors.New("there is no such key: see nacre keys list")
		}
		if err == nil {
			_, err = fmt.Fprintf(c.out, "Revoked key %s of workspace %s.\n", key.ID, key.Workspace)
		}
		return err
	})
}
