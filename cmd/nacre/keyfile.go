package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/store/localpg"
)

// A keyFile is api-key in a data directory. Beside it, a history lists the hashes of the keys that it
// has held. The database cannot keep that: each of its servers may have a file of its own.
type keyFile struct{ dir string }

func (f keyFile) path() string        { return filepath.Join(f.dir, "api-key") }
func (f keyFile) historyPath() string { return f.path() + ".history" }

func (f keyFile) read() (string, error) {
	text, err := os.ReadFile(f.path())
	if key := strings.TrimSpace(string(text)); err != nil || key != "" {
		return key, err
	}
	return "", fmt.Errorf("%s is empty: delete it to get a new key", f.path())
}

func (f keyFile) readOrMake() (string, error) {
	if key, err := f.read(); !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	if err := localpg.CheckOwner(f.dir); err != nil {
		return "", err
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return "", err
	}
	draft, err := os.CreateTemp(f.dir, "api-key-") // with mode 0600
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name())
	_, err = fmt.Fprintln(draft, service.NewKey())
	// A link is whole or absent, and keeps the key of a server that came first.
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Link(draft.Name(), f.path())
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return f.read()
}

// isExposed reports whether a file that the operator wrote can be read by all users.
func (f keyFile) isExposed() bool {
	file, fileErr := os.Stat(f.path())
	dir, dirErr := os.Stat(f.dir)
	return fileErr == nil && dirErr == nil && file.Mode()&0o004 != 0 && dir.Mode()&0o001 != 0
}

// history returns the hashes that were remembered, and false if there is no history at all.
func (f keyFile) history() (hashes [][]byte, exists bool) {
	text, err := os.ReadFile(f.historyPath())
	for line := range strings.FieldsSeq(string(text)) {
		if hash, err := hex.DecodeString(line); err == nil {
			hashes = append(hashes, hash)
		}
	}
	return hashes, err == nil
}

// remember adds to the history, which it starts if there is none.
func (f keyFile) remember(hashes ...[]byte) error {
	if err := localpg.CheckOwner(f.dir); err != nil {
		return err
	}
	file, err := os.OpenFile(f.historyPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		_, writeErr := fmt.Fprintf(file, "%x\n", hash)
		err = errors.Join(err, writeErr)
	}
	return errors.Join(err, file.Sync(), file.Close())
}
