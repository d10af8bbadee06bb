// Package codec reads and writes the stored forms of datasets and results. docs/storage.md describes them.
//
// A table or a matrix is one stream:
//
//	"NACRE", the version, the form   7 bytes
//	the body                         blocks of rows, or tiles of values
//	the footer                       JSON that says what the body holds, and where
//	its length, "NACRE"              4 and 5 bytes
//
// The footer comes last so that a writer need hold nothing, and a reader fetches only what it needs.
package codec

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nacre-omics/nacre/service/problem"
)

// Version is that of the forms here. Package upgrade reads version 1.
const Version = 2

// A Stream is stored bytes.
type Stream interface {
	io.ReaderAt
	Size() int64
}

// StreamBytes is the most that a stream from the database holds while it is read.
const StreamBytes = 3 << 20

// A Writable is a named stream that has yet to be stored.
type Writable struct {
	Name  string
	Write func(io.Writer) error
}

// Copy returns the stream under a name.
func Copy(name string, stream Stream) Writable {
	return Writable{name, func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(stream, 0, stream.Size()))
		return err
	}}
}

// The names of a dataset's streams.
const (
	ContentStream = "content" // a record: see package dataset
	ValuesStream  = "values"  // a matrix's rows: see [RowWriter]
)

// ErrDamaged says that a stream is cut short, or is not what was written. Trying again cannot help.
var ErrDamaged = problem.New(problem.Internal,
	"Stored data is damaged. Upload the dataset or run the job again, or ask the server's operator to restore a backup.")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), ErrDamaged)
}

// A form is what a stream holds.
type form byte

const (
	tableForm  form = 'T'
	matrixForm form = 'M'
)

const (
	magic        = "NACRE"
	headerBytes  = int64(len(magic) + 2)
	trailerBytes = int64(4 + len(magic))
)

func (f form) header() []byte { return append([]byte(magic), Version, byte(f)) }

func writeFooter[Footer any](w io.Writer, footer Footer) error {
	text, err := json.Marshal(footer)
	if err != nil {
		return err
	}
	text = binary.LittleEndian.AppendUint32(text, uint32(len(text)))
	_, err = w.Write(append(text, magic...))
	return err
}

// readFooter checks both ends of a stream, and also returns the size of its body.
func readFooter[Footer any](stream Stream, f form) (footer Footer, bodyBytes int64, err error) {
	if buffered, ok := stream.(interface{ Rest() }); ok {
		defer buffered.Rest() // the footer says how much memory to wait for
	}
	header, err := readAt(stream, nil, 0, headerBytes)
	if err != nil {
		return footer, 0, err
	}
	if string(header) != string(f.header()) {
		return footer, 0, damaged("the stream starts with %q, not %q", header, f.header())
	}
	end := stream.Size() - trailerBytes
	trailer, err := readAt(stream, nil, end, trailerBytes)
	if err != nil {
		return footer, 0, err
	}
	if string(trailer[4:]) != magic {
		return footer, 0, damaged("the stream is cut short")
	}
	length := int64(binary.LittleEndian.Uint32(trailer))
	text, err := readAt(stream, nil, end-length, length)
	if err != nil {
		return footer, 0, err
	}
	if err := json.Unmarshal(text, &footer); err != nil {
		return footer, 0, damaged("the footer: %v", err)
	}
	return footer, end - length - headerBytes, nil
}

// readAt reads so many bytes, into buffer if it has the room.
func readAt(stream Stream, buffer []byte, offset, length int64) ([]byte, error) {
	if offset < 0 || length < 0 || offset+length > stream.Size() {
		return nil, damaged("%d bytes at %d lie outside a stream of %d", length, offset, stream.Size())
	}
	if int64(cap(buffer)) < length {
		buffer = make([]byte, length)
	}
	n, err := stream.ReadAt(buffer[:length], offset)
	switch {
	case int64(n) == length:
		return buffer[:length], nil
	case errors.Is(err, io.EOF):
		return nil, damaged("the stream ends at %d", offset+int64(n))
	}
	return nil, err
}
