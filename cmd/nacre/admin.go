package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/store"
	"github.com/nacre-omics/nacre/store/localpg"
)

// withURL calls use with the database's URL. It attaches to the private one, or starts it for the while.
func (f databaseFlags) withURL(ctx context.Context, use func(url string) error) error {
	if f.DatabaseURL != "" {
		return use(f.DatabaseURL)
	}
	private, err := localpg.Start(ctx, f.DataDir)
	if errors.Is(err, localpg.ErrInUse) {
		url, err := localpg.Attach(ctx, f.DataDir)
		if err != nil {
			return err
		}
		return use(url)
	}
	if err != nil {
		return err
	}
	return errors.Join(use(private.URL), private.Close())
}

func (f databaseFlags) withStore(ctx context.Context, c console, use func(*store.Store) error) error {
	return f.withURL(ctx, func(url string) error {
		db, err := store.Open(ctx, url, 0, c.logger(slog.LevelWarn))
		if err != nil {
			return err
		}
		defer db.Close()
		return use(db)
	})
}

type keysCommand struct {
	Database databaseFlags    `embed:""`
	Create   createKeyCommand `cmd:"" help:"Make a key, and print it. It cannot be shown again."`
	List     listKeysCommand  `cmd:"" help:"List the keys."`
	Revoke   revokeKeyCommand `cmd:"" help:"Stop a key from working, at once and for good."`
}

type createKeyCommand struct {
	Workspace string `default:"default" help:"The workspace that it opens. A new name makes a new one."`
	Name      string `help:"Whose it is, or what it is for."`
}

func (k *createKeyCommand) Run(ctx context.Context, c console, keys *keysCommand) error {
	return keys.Database.withStore(ctx, c, func(db *store.Store) error {
		key := service.NewKey()
		_, err := service.AddKey(ctx, db, key, k.Workspace, k.Name)
		if err == nil {
			_, err = fmt.Fprintln(c.out, key)
		}
		return err
	})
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
		table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tWORKSPACE\tCREATED\tREVOKED\tNAME")
		for _, key := range all {
			revoked := "-"
			if key.RevokedAt != nil {
				revoked = key.RevokedAt.UTC().Format(time.RFC3339)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%q\n", key.ID, key.Workspace, key.CreatedAt.UTC().Format(time.RFC3339), revoked, key.Name)
		}
		return table.Flush()
	})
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

type backupCommand struct {
	File     string        `arg:"" type:"path" help:"It will hold all patient data, so only you can read it."`
	Database databaseFlags `embed:""`
}

func (b *backupCommand) Run(ctx context.Context) error {
	// A mistyped directory must not replace a good backup with that of a new, empty database.
	if _, err := os.Stat(filepath.Join(b.Database.DataDir, "postgres")); b.Database.DatabaseURL == "" && err != nil {
		return fmt.Errorf("%s holds no database: %w", b.Database.DataDir, err)
	}
	return b.Database.withURL(ctx, func(url string) error { return store.Backup(ctx, url, b.File) })
}

type restoreCommand struct {
	File     string        `arg:"" type:"existingfile" help:"From nacre backup."`
	Database databaseFlags `embed:""`
}

func (r *restoreCommand) Run(ctx context.Context) error {
	return r.Database.withURL(ctx, func(url string) error { return store.Restore(ctx, url, r.File) })
}
