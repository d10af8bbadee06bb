package service

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/nacre-omics/nacre/service/scratch"
	"github.com/nacre-omics/nacre/service/share"
	"github.com/nacre-omics/nacre/store"
)

// A head start begins at this size, and must then keep up this pace. It is given some slack at first.
const (
	headStartBytes = 512 << 10
	headStartPace  = time.Second / (2 << 20) // for each byte
	headStartSlack = time.Second / 2
)

var errFellBehind = errors.New("the upload is slow, or has failed")

// A headStart stores one stream of an upload while the file is still coming. Nothing waits for its place
// or relies on it: if it finds none, falls behind or fails, the stream is stored with the others.
type headStart struct {
	data  store.Workspace
	place *share.Claim

	whole, failed chan struct{} // closed when the upload is so
	running       sync.WaitGroup
	draft         *store.Draft // nil unless it holds all of the stream
	stream        string
}

func (w *Workspace) newHeadStart() *headStart {
	return &headStart{data: w.data, place: w.service.headStarts.Brief(w.Name), whole: make(chan struct{}), failed: make(chan struct{})}
}

func (h *headStart) begin(ctx context.Context, stream string, spool *scratch.Spool) {
	h.running.Go(func() {
		for spool.Size() < headStartBytes {
			if grows, _ := h.await(spool, nil); !grows {
				return
			}
		}
		if !h.place.TryRaise(1) {
			return
		}
		draft, err := h.data.NewDraft(ctx)
		if err != nil {
			return
		}
		if draft.Add(ctx, store.Stream{Name: stream, Write: func(w io.Writer) error { return h.follow(w, spool) }}) != nil {
			draft.Drop(ctx)
			h.place.Release()
			return
		}
		h.draft, h.stream = draft, stream
	})
}

// follow copies the spool as it grows, until the upload is whole.
func (h *headStart) follow(w io.Writer, spool *scratch.Spool) (err error) {
	started, copied, buffer := time.Now(), int64(0), make([]byte, 64<<10)
	for grows := true; grows && err == nil; {
		allowed := headStartSlack + time.Duration(spool.Size())*headStartPace
		if grows, err = h.await(spool, time.After(allowed-time.Since(started))); err == nil {
			var n int64
			n, err = io.CopyBuffer(w, io.NewSectionReader(spool, copied, spool.Size()-copied), buffer)
			copied += n
		}
	}
	return err
}

// await waits until the spool has grown, or will grow no more.
func (h *headStart) await(spool *scratch.Spool, timeUp <-chan time.Time) (grows bool, err error) {
	select {
	case <-spool.Grown():
		return true, nil
	case <-h.whole:
		return false, nil
	case <-h.failed:
	case <-timeUp:
	}
	return false, errFellBehind
}

// finish waits until the stream is stored, or given up.
func (h *headStart) finish() {
	close(h.whole)
	h.running.Wait()
}

func (h *headStart) close(ctx context.Context) {
	close(h.failed)
	h.running.Wait()
	if h.draft != nil {
		h.draft.Drop(ctx)
	}
	h.place.Release()
}
