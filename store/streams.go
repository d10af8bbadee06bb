package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A Stream is a named run of bytes to store with a dataset or a job. Write must write at least one.
type Stream struct {
	Name  string
	Write func(io.Writer) error
}

// chunkBytes keeps memory small on both sides, whatever a stream's length.
const chunkBytes = 1 << 20

// owners are the tables that have streams.
type owners struct{ table, chunks string }

var (
	datasetStreams = owners{"datasets", "dataset_chunks"}
	jobStreams     = owners{"jobs", "job_chunks"}
)

type chunk struct {
	name   string
	number int32
	data   []byte
}

func (o owners) write(ctx context.Context, tx pgx.Tx, owner uuid.UUID, streams []Stream) error {
	next, stop := iter.Pull2(func(yield func(chunk, error) bool) {
		cutter := &cutter{yield: yield}
		for _, stream := range streams {
			cutter.chunk = chunk{name: stream.Name, data: cutter.data[:0]}
			err := stream.Write(cutter)
			if err == nil {
				err = cutter.emit()
			}
			if err != nil {
				if !cutter.stopped {
					yield(chunk{}, err)
				}
				return
			}
		}
	})
	defer stop()
	var failure error // pgx reports only its text
	_, err := tx.CopyFrom(ctx, pgx.Identifier{o.chunks}, []string{"owner", "name", "number", "data"}, pgx.CopyFromFunc(func() ([]any, error) {
		c, err, more := next()
		if failure = err; !more || err != nil {
			return nil, err
		}
		return []any{[16]byte(owner), c.name, c.number, c.data}, nil
	}))
	return errors.Join(failure, err)
}

// A cutter is the writer that cuts a stream into chunks.
type cutter struct {
	chunk
	yield   func(chunk, error) bool
	stopped bool
}

func (c *cutter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(c.data) == chunkBytes {
			if err := c.emit(); err != nil {
				return 0, err
			}
		}
		taken := min(len(rest), chunkBytes-len(c.data))
		c.data, rest = append(c.data, rest[:taken]...), rest[taken:]
	}
	return len(p), nil
}

func (c *cutter) emit() error {
	if c.stopped = c.stopped || !c.yield(c.chunk, nil); c.stopped {
		return io.ErrClosedPipe
	}
	c.number, c.data = c.number+1, c.data[:0]
	return nil
}

// A Reader reads a stored stream. It holds no connection between chunks, so it needs no closing.
// If the owner is deleted meanwhile, it fails with [ErrNotFound].
type Reader struct {
	Size int64

	fetch   func(number int, into []byte) fetched
	next    chan fetched // the database finds the next chunk while this one is read
	current fetched
	unread  []byte
	left    int64 // after the current chunk
}

type fetched struct {
	number int
	data   []byte
	size   int64 // of the whole stream, in chunk 0
	err    error
}

// ScanBytes implements pgx's BytesScanner, to reuse the buffer.
func (f *fetched) ScanBytes(data []byte) error {
	f.data = append(f.data[:0], data...)
	return nil
}

func (o owners) open(ctx context.Context, w Workspace, owner uuid.UUID, name string) (*Reader, error) {
	r := &Reader{fetch: func(number int, into []byte) fetched {
		f := fetched{number: number, data: into}
		f.err = w.store.pool.QueryRow(ctx, `
			SELECT data, CASE number WHEN 0 THEN (SELECT sum(length(data)) FROM `+o.chunks+` WHERE owner = $2 AND name = $3) ELSE 0 END
			FROM `+o.chunks+` AS chunks JOIN `+o.table+` AS owners ON id = owner
			WHERE workspace = $1 AND owner = $2 AND chunks.name = $3 AND number = $4`,
			w.name, owner, name, number).Scan(&f, &f.size)
		if errors.Is(f.err, pgx.ErrNoRows) {
			f.err = ErrNotFound
		}
		return f
	}}
	first := r.fetch(0, nil)
	r.Size, r.left = first.size, first.size
	r.advance(first)
	return r, first.err
}

func (r *Reader) advance(chunk fetched) {
	spare := r.current.data
	if r.current, r.unread, r.left = chunk, chunk.data, r.left-int64(len(chunk.data)); chunk.err != nil {
		r.unread = nil
	} else if r.left > 0 {
		r.next = make(chan fetched, 1)
		go func() { r.next <- r.fetch(chunk.number+1, spare) }()
	}
}

func (r *Reader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if r.current.err != nil || r.left == 0 {
			return 0, cmp.Or(r.current.err, io.EOF)
		}
		r.advance(<-r.next)
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
