package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nacre-omics/nacre/store"
	"github.com/nacre-omics/nacre/store/localpg"
)

type backupCommand struct {
	File     string        `arg:"" type:"path" help:"It will hold all patient data, so only you can read it."`
	Database databaseFlags `embed:""`
}

func (b *backupCommand) Run(ctx context.Context) error {
	return b.Database.withURL(ctx, func(url string) error { return store.Backup(ctx, url, b.File) })
}

type restoreCommand struct {
	File     string        `arg:"" type:"existingfile" help:"From nacre backup."`
	Database databaseFlags `embed:""`
}

func (r *restoreCommand) Run(ctx context.Context, c console) error {
	var working []store.Key
	private := r.Database.DatabaseURL == ""
	load := func(url string) (err error) {
		working, err = store.Restore(ctx, url, r.File, private)
		return err
	}
	err := r.Database.withURL(ctx, load)
	if errors.Is(err, errNoDatabase) {
		err = localpg.Create(ctx, r.Database.DataDir, load)
	}
	if err != nil {
		return err
	}
	if private {
		err = keyFile{r.Database.DataDir}.remember() // an empty history: its first key will replace none
	}
	fmt.Fprintln(c.out, "Restored. These keys work, even if they were revoked or replaced after the backup. To stop one: nacre keys revoke ID")
	return errors.Join(err, printKeys(c.out, working))
}
