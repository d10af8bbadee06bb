package store

import (
	"context"
	"io"

	"github.com/google/uuid"
)

// A Reader reads any part of a stored stream. It serves one goroutine, and holds no connection
// between chunks, so it needs no closing. If the owner is deleted meanwhile, it fails with [ErrNotFound].
type Reader struct {
	size    int64
	fetch   func(number int, into []byte) fetched
	current fetched
	spare   fetched      // the chunk before, which a read across a boundary may want again
	ahead   chan fetched // the database finds the next chunk while this one is read
}

type fetched struct {
	number int
	data   []byte // empty if the stream lacks the chunk
	err    error
}

// ScanBytes implements pgx's BytesScanner, to reuse the buffer.
func (f *fetched) ScanBytes(data []byte) error {
	f.data = append(f.data[:0], data...)
	return nil
}

func (o owners) open(ctx context.Context, w Workspace, owner uuid.UUID, name string) (*Reader, error) {
	pool := w.store.pool
	r := &Reader{spare: fetched{number: -1}, fetch: func(number int, into []byte) fetched {
		f := fetched{number: number, data: into}
		f.err = absent(pool.QueryRow(ctx, `
			SELECT (SELECT data FROM `+o.chunks+` WHERE owner = id AND name = $2 AND number = $3)
			FROM `+o.table+` WHERE id = $1`, owner, name, number).Scan(&f))
		return f
	}}
	err := pool.QueryRow(ctx, `
		SELECT (SELECT data FROM `+o.chunks+` WHERE owner = $2 AND name = $3 AND number = 0 AND length(data) <= $4), sum(length(data))
		FROM `+o.chunks+` AS chunks JOIN `+o.table+` AS owners ON id = owner
		WHERE workspace = $1 AND owner = $2 AND chunks.name = $3 HAVING count(*) > 0`,
		w.name, owner, name, smallStreamBytes).Scan(&r.current, &r.size)
	r.Rest()
	return r, absent(err)
}

// A stream of up to this size is held from the moment that it is opened.
const smallStreamBytes = 64 << 10

// Rest lets go of the chunks of a larger stream, so that a request can wait for memory without holding any.
func (r *Reader) Rest() {
	const none = -2 // which chunk 0 does not follow, so reading the header fetches nothing ahead
	if r.size > smallStreamBytes {
		r.current, r.spare, r.ahead = fetched{number: none}, fetched{number: none}, nil
	}
}

// Size returns the stream's length.
func (r *Reader) Size() int64 { return r.size }

// ReadAt implements [io.ReaderAt]. A chunk that is missing or short ends the stream there.
func (r *Reader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= r.size {
			return n, io.EOF
		}
		r.turnTo(int(at / chunkBytes))
		if r.current.err != nil {
			return n, r.current.err
		}
		within := int(at % chunkBytes)
		if within >= len(r.current.data) {
			return n, io.EOF
		}
		n += copy(p[n:], r.current.data[within:])
	}
	return n, nil
}

// turnTo makes a chunk the current one. Once chunks are read in order, it fetches ahead.
func (r *Reader) turnTo(number int) {
	if number == r.current.number {
		return
	}
	inOrder := number == r.current.number+1
	if r.ahead != nil {
		r.spare, r.ahead = <-r.ahead, nil
	}
	if r.spare.number != number {
		r.spare = r.fetch(number, r.spare.data)
	}
	r.current, r.spare = r.spare, r.current
	if inOrder && int64(number+1)*chunkBytes < r.size {
		ahead, buffer := make(chan fetched, 1), r.spare.data
		r.ahead = ahead
		go func() { ahead <- r.fetch(number+1, buffer) }()
	}
}
