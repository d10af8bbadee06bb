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

// write returns how many bytes it stored.
//
// It does not use COPY, whose binary form holds back 1,000 rows of any size before it stores one.
func (o owners) write(ctx context.Context, tx pgx.Tx, owner uuid.UUID, streams []Stream) (bytes int64, err error) {
	c := &cutter{insert: func(name string, number int32, data []byte) error {
		_, err := tx.Exec(ctx, `INSERT INTO `+o.chunks+` (owner, name, number, version, data) VALUES ($1, $2, $3, $4, $5)`,
			[16]byte(owner), name, number, streamVersion, data)
		return err
	}}
	buffers := chunkBuffers.Get().(*[2][chunkBytes]byte)
	defer chunkBuffers.Put(buffers)
	defer c.inserting.Wait()
	c.filling, c.sent = buffers[0][:0], buffers[1][:0]
	for _, stream := range streams {
		c.name, c.number = stream.Name, 0
		if err := stream.Write(c); err != nil {
			return 0, err
		}
		if err := c.emit(); err != nil {
			return 0, err
		}
	}
	c.inserting.Wait()
	return c.bytes, c.err
}

var chunkBuffers = sync.Pool{New: func() any { return new([2][chunkBytes]byte) }}

// A cutter is the writer that cuts streams into chunks. It fills one while the database takes the last.
type cutter struct {
	insert        func(name string, number int32, data []byte) error
	name          string
	number        int32
	filling, sent []byte
	bytes         int64

	inserting sync.WaitGroup
	err       error
}

func (c *cutter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(c.filling) == chunkBytes {
			if err := c.emit(); err != nil {
				return 0, err
			}
		}
		taken := min(len(rest), chunkBytes-len(c.filling))
		c.filling, rest = append(c.filling, rest[:taken]...), rest[taken:]
	}
	return len(p), nil
}

func (c *cutter) emit() error {
	c.inserting.Wait()
	if c.err != nil {
		return c.err
	}
	name, number, data := c.name, c.number, c.filling
	c.inserting.Go(func() { c.err = c.insert(name, number, data) })
	c.number, c.bytes, c.filling, c.sent = number+1, c.bytes+int64(len(data)), c.sent[:0], data
	return nil
}
