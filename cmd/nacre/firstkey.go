package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/store"
)

// The places that a server's first key comes from. A key is listed under the name of its place.
const (
	keyVariable = "NACRE_API_KEY"
	keyFileName = "api-key file"
)

// A firstKey is the key of the default workspace that a server starts with.
type firstKey struct {
	db   *store.Store
	log  *slog.Logger
	file keyFile
}

// installFirstKey stores the key in the variable, or else the one in the file, and revokes those that it replaces.
func (f databaseFlags) installFirstKey(ctx context.Context, p *program, c console) error {
	first := firstKey{p.store, p.service.Log, keyFile{f.DataDir}}
	if key := strings.TrimSpace(os.Getenv(keyVariable)); key != "" {
		return first.fromVariable(ctx, key)
	}
	return first.fromFile(ctx, f.DatabaseURL == "", c)
}

// fromVariable replaces the variable's earlier keys, on any server. A new key also replaces the file's.
func (f firstKey) fromVariable(ctx context.Context, key string) error {
	stored, isNew, err := f.add(ctx, key, keyVariable)
	if err != nil || !f.canReplace(stored, keyVariable) {
		return err
	}
	if len(key) < 20 {
		f.log.Warn(keyVariable + " is short enough to guess: make one with nacre keys create")
	}
	// A key that came from elsewhere must fall to the variable's next one too.
	if err := f.db.AppendKeyName(ctx, stored, keyVariable); err != nil {
		return err
	}
	earlier := store.Succession{Name: keyVariable}
	if isNew {
		earlier.Hashes, _ = f.file.history()
		if inFile, err := f.file.read(); err == nil {
			earlier.Hashes = append(earlier.Hashes, service.HashKey(inFile))
		}
	}
	return f.replace(ctx, stored, earlier)
}

// fromFile replaces only what this file held. A start that forgets the variable must not lock its users out.
func (f firstKey) fromFile(ctx context.Context, privateDatabase bool, c console) error {
	key, err := f.file.readOrMake()
	if err != nil {
		return fmt.Errorf("keeping the first key (set %s to do without the file): %w", keyVariable, err)
	}
	stored, isNew, err := f.add(ctx, key, keyFileName)
	if err != nil || !f.canReplace(stored, keyFileName) {
		return err
	}
	history, hasHistory := f.file.history()
	earlier := store.Succession{Hashes: history}
	if isNew && !hasHistory && privateDatabase {
		earlier.Name = keyFileName // no other file serves this database
	}
	if err := f.replace(ctx, stored, earlier); err != nil {
		return err
	}
	hash := service.HashKey(key)
	if !slices.ContainsFunc(history, func(held []byte) bool { return bytes.Equal(held, hash) }) {
		if err := f.file.remember(hash); err != nil {
			f.log.Warn("changing the api-key file will not revoke its key: use nacre keys revoke", "error", err)
		}
	}
	if f.file.isExposed() {
		f.log.Warn("other users can read the api-key file: chmod 600 it", "path", f.file.path())
	}
	_, err = fmt.Fprintf(c.out, "export %s=$(cat '%s')\n", keyVariable, strings.ReplaceAll(f.file.path(), "'", `'\''`))
	return err
}

func (f firstKey) add(ctx context.Context, key, place string) (stored store.Key, isNew bool, err error) {
	stored, err = f.db.ValidKey(ctx, service.HashKey(key))
	if !errors.Is(err, store.ErrNotFound) {
		return stored, false, err
	}
	stored, err = service.AddKey(ctx, f.db, key, service.DefaultWorkspace, place)
	return stored, stored.RevokedAt == nil, err
}

// canReplace reports whether a key opens the default workspace, and logs why not.
func (f firstKey) canReplace(key store.Key, place string) bool {
	switch {
	case key.RevokedAt != nil:
		f.log.Warn("the key in the " + place + " was revoked, and stays so: put a new one there")
	case key.Workspace != service.DefaultWorkspace: // clients keep theirs in the same variable
		f.log.Warn("the key in the "+place+" is another workspace's, so it replaces none", "workspace", key.Workspace)
	default:
		return true
	}
	return false
}

func (f firstKey) replace(ctx context.Context, successor store.Key, earlier store.Succession) error {
	replaced, err := f.db.RevokeReplaced(ctx, successor, earlier)
	for _, key := range replaced {
		f.log.Warn("revoked a replaced key", "id", key.ID, "name", key.Name, "successor", successor.ID)
	}
	return err
}
