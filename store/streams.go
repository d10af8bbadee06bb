package store

import (
	"cmp"
	"context"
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
// All chunks but a stream's last have this size.
const chunkBytes = 1 << 20

// streamVersion is that of the stored form in which streams are written.
const streamVersion int16 = 2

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

// write returns how many bytes it stored.
func (o owners) write(ctx context.Context, tx pgx.Tx, owner uuid.UUID, streams []Stream) (bytes int64, err error) {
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
	columns := []string{"owner", "name", "number", "version", "data"}
	var failure error // pgx reports only its text
	_, err = tx.CopyFrom(ctx, pgx.Identifier{o.chunks}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		c, err, more := next()
		if failure = err; !more || err != nil {
			return nil, err
		}
		bytes += int64(len(c.data))
		return []any{[16]byte(owner), c.name, c.number, streamVersion, c.data}, nil
	}))
	return bytes, cmp.Or(failure, err)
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
