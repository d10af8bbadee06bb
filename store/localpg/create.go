package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Create makes a database in dir, which has none, and lets fill write to it. The database gets its
// name only once fill has succeeded. A failure leaves nothing behind, not even dir if that is new.
func Create(ctx context.Context, dir string, fill func(url string) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if _, err := Exists(dir); err != nil {
		return err
	}
	d := directory(dir)
	files := d.missing(logName, lockName)
	folders, err := d.makeDir()
	if err != nil {
		removeEach(folders)
		return err
	}
	lock, err := d.lock()
	if err != nil {
		return err
	}
	defer lock.Close()
	if d.has(clusterName) { // made since the caller looked
		return fmt.Errorf("%w: %s", ErrInUse, d)
	}
	if err := d.createCluster(ctx, fill); err != nil {
		removeEach(append(files, folders...))
		return err
	}
	return nil
}

func removeEach(paths []string) {
	for _, path := range paths {
		_ = os.Remove(path) // a folder stays if someone has put something there
	}
}

func (d directory) createCluster(ctx context.Context, fill func(url string) error) error {
	draft := cluster(d.path(draftName))
	if err := os.RemoveAll(string(draft)); err != nil { // left by a process that was killed
		return err
	}
	defer os.RemoveAll(string(draft))
	if err := draft.initialize(); err != nil {
		return err
	}
	if fill != nil {
		if err := draft.runOnce(ctx, d.path(logName), fill); err != nil {
			return err
		}
	}
	if err := os.Rename(string(draft), d.path(clusterName)); err != nil {
		return err
	}
	return SyncDir(string(d))
}

// runOnce runs a cluster that no process will look for again under this name.
func (c cluster) runOnce(ctx context.Context, logPath string, use func(url string) error) error {
	defer func() { removeEach([]string{c.outsideSocket()}) }()
	server, err := c.start(ctx, logPath)
	if err != nil {
		return err
	}
	return errors.Join(use(server.URL), server.Close())
}

// SyncDir keeps a power cut from undoing a rename in dir.
func SyncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// initialize makes a cluster of the newest PostgreSQL that is installed.
func (c cluster) initialize() error {
	postgres, err := Find("postgres", oldestVersion, true)
	if err != nil {
		return err
	}
	owner, err := newAccount()
	if err != nil {
		return err
	}
	if err := errors.Join(os.Mkdir(string(c), 0o700), owner.own(string(c))); err != nil {
		return err
	}
	folder, err := os.Open(string(c))
	if err != nil {
		return err
	}
	defer folder.Close()
	initdb, err := owner.commandOn(folder, filepath.Join(filepath.Dir(postgres), "initdb"),
		"--username=nacre", "--auth=trust", "--encoding=UTF8", "--locale=C", "--data-checksums")
	if err != nil {
		return err
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w: %s", err, output)
	}
	return nil
}
