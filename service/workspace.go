package service

import (
	"context"
	"time"

	"github.com/nacre-omics/nacre/service/share"
	"github.com/nacre-omics/nacre/store"
)

// A Workspace is the service as one request sees it, through its key. Release it when the request ends.
type Workspace struct {
	Name    string
	service *Service
	data    store.Workspace
	keyHash []byte
	checked time.Time // when the key was last found valid

	smallMemory, mainMemory, analysis *share.Claim
	clock                             *clock // of the analysis under way, if any
}

func (s *Service) newWorkspace(name string, keyHash []byte) *Workspace {
	return &Workspace{
		Name: name, service: s, data: s.store.Workspace(name), keyHash: keyHash, checked: time.Now(),
		smallMemory: s.memory.smallRequests.Brief(name), mainMemory: s.memory.main.Brief(name), analysis: s.analyses.Brief(name),
	}
}

// Release gives back the request's memory, and its place among the analyses. It can take them again.
func (w *Workspace) Release() {
	w.smallMemory.Release()
	w.mainMemory.Release()
	w.analysis.Release()
}

// enter waits for a place in a pool.
func (w *Workspace) enter(ctx context.Context, places *share.Pool, what string) (leave func(), err error) {
	place := places.Brief(w.Name)
	return place.Release, busy(place.Raise(ctx, 1), what)
}

// StillAllowed fails soon after the key is revoked. It is cheap enough for every piece of a download.
func (w *Workspace) StillAllowed(ctx context.Context) error {
	if time.Since(w.checked) < 250*time.Millisecond {
		return nil
	}
	return w.checkKey(ctx)
}

func (w *Workspace) checkKey(ctx context.Context) error {
	w.checked = time.Now()
	_, err := w.service.validKey(ctx, w.keyHash)
	return err
}
