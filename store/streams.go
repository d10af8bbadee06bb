package store

import (
	"context"
	"io"
	"sync"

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

// cutters keep their buffers for the next write.
var cutters = sync.Pool{New: func() any { return newCutter() }}

// write returns how many bytes it stored.
func (o owners) write(ctx context.Context, tx pgx.Tx, owner uuid.UUID, streams []Stream) (bytes int64, err error) {
	c := cutters.Get().(*cutter)
	*c = cutter{owner: owner, filling: append(c.filling[:0], copyHeader...), sent: c.sent, copy: func(batch io.Reader) error {
		_, err := tx.Conn().PgConn().CopyFrom(ctx, batch, `COPY `+o.chunks+` (owner, name, number, version, data) FROM STDIN BINARY`)
		return err
	}}
	defer func() {
		if c.copying.Wait(); c.err == nil { // after a lost connection, pgx may still be reading a batch
			cutters.Put(c)
		}
	}()
	for _, stream := range streams {
		c.beginChunk(stream.Name, 0)
		if err := stream.Write(c); err != nil {
			return 0, err
		}
		if err := c.endChunk(); err != nil {
			return 0, err
		}
	}
	if err := c.send(); err != nil {
		return 0, err
	}
	c.copying.Wait()
	return c.bytes, c.err
}
