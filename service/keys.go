package service

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store"
)

// DefaultWorkspace is the workspace of the key that a new server starts with.
const DefaultWorkspace = "default"

// HashKey gives the form in which a key is stored. Keys are long and random, so a fast hash will do.
func HashKey(key string) []byte {
	hash := sha256.Sum256([]byte(key))
	return hash[:]
}

// NewKey returns a key with 130 random bits.
func NewKey() string { return "nacre_" + rand.Text() }

var workspaceName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]{0,63}$`)

// CheckWorkspaceName refuses a name that no workspace can have.
func CheckWorkspaceName(name string) error {
	if !workspaceName.MatchString(name) {
		return fmt.Errorf("%q cannot name a workspace: use up to 64 letters, digits, dots, dashes and underscores", name)
	}
	return nil
}

// AddKey lets a key open a workspace. A key that is known already stays as it is.
func AddKey(ctx context.Context, db *store.Store, key, workspace, name string) (store.Key, error) {
	if err := CheckWorkspaceName(workspace); err != nil {
		return store.Key{}, err
	}
	return db.AddKey(ctx, workspace, name, HashKey(key))
}

// Authenticate returns the workspace that a key opens. Nothing is cached, so a revoked key stops at once.
func (s *Service) Authenticate(ctx context.Context, key string) (*Workspace, error) {
	hash := HashKey(key)
	valid, err := s.validKey(ctx, hash)
	if err != nil {
		return nil, err
	}
	return s.newWorkspace(valid.Workspace, hash), nil
}

func (s *Service) validKey(ctx context.Context, hash []byte) (store.Key, error) {
	key, err := s.store.ValidKey(ctx, hash)
	if errors.Is(err, store.ErrNotFound) {
		return key, problem.New(problem.Unauthorized, "The API key is unknown or revoked. Ask whoever runs this server for a key.")
	}
	return key, err
}
