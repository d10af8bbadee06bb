package store

import (
	"bytes"
	"encoding/binary"
	"io"
	"sync"

	"github.com/google/uuid"
)

// A cutter is the writer that cuts streams into chunks, as rows in the binary format of COPY.
//
// It sends them in batches of about one chunk, since a binary COPY holds back 1,000 rows of any size
// before it stores one. It fills a batch while the database takes the last, and reuses both, where
// pgx's encoding would leave twice their size as garbage.
type cutter struct {
	copy   func(batch io.Reader) error
	owner  uuid.UUID
	name   string
	number uint32
	bytes  int64 // of all chunks so far

	filling, sent []byte
	data          int // where in filling the chunk's data begins

	copying sync.WaitGroup
	err     error
}

func newCutter() *cutter {
	const room = chunkBytes + 1024
	return &cutter{filling: make([]byte, 0, room), sent: make([]byte, 0, room)}
}

const (
	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00" // no flags, and no extension
	copyTrailer = "\xff\xff"
	lengthBytes = 4 // before each field
)

// beginChunk writes a row whose data is empty so far.
func (c *cutter) beginChunk(name string, number uint32) {
	network := binary.BigEndian
	fields := [][]byte{c.owner[:], []byte(name), network.AppendUint32(nil, number), network.AppendUint16(nil, uint16(streamVersion)), nil}
	c.filling = network.AppendUint16(c.filling, uint16(len(fields)))
	for _, field := range fields {
		c.filling = append(network.AppendUint32(c.filling, uint32(len(field))), field...)
	}
	c.name, c.number, c.data = name, number, len(c.filling)
}

func (c *cutter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(c.filling) == c.data+chunkBytes {
			if err := c.endChunk(); err != nil {
				return 0, err
			}
			c.beginChunk(c.name, c.number+1)
		}
		taken := min(len(rest), c.data+chunkBytes-len(c.filling))
		c.filling, rest = append(c.filling, rest[:taken]...), rest[taken:]
	}
	return len(p), nil
}

func (c *cutter) endChunk() error {
	size := len(c.filling) - c.data
	binary.BigEndian.PutUint32(c.filling[c.data-lengthBytes:], uint32(size))
	c.bytes += int64(size)
	if len(c.filling) < chunkBytes {
		return nil
	}
	return c.send()
}

// send returns the error of an earlier batch.
func (c *cutter) send() error {
	c.copying.Wait()
	if c.err != nil || len(c.filling) == len(copyHeader) {
		return c.err
	}
	c.filling, c.sent = c.sent[:0], c.filling
	c.filling, c.sent = append(c.filling, copyHeader...), append(c.sent, copyTrailer...)
	c.copying.Go(func() { c.err = c.copy(bytes.NewReader(c.sent)) })
	return nil
}
