// Package scratch holds bytes that may outgrow memory, in files that not even a killed process leaves behind.
package scratch

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
)

// File returns a temporary file that has no name. An empty dir means the system's.
func File(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, "nacre-")
	if err != nil {
		return nil, fmt.Errorf("making a temporary file: %w", err)
	}
	if err := os.Remove(file.Name()); err != nil {
		file.Close()
		return nil, fmt.Errorf("making a temporary file: %w", err)
	}
	return file, nil
}

// MemoryBytes is the most that a [Buffer] keeps in memory.
const MemoryBytes = 4 << 20

// A Buffer keeps what is written to it: in memory at first, and then in a [File]. The zero value is
// ready for use. Close it when done.
type Buffer struct {
	memory []byte
	file   *os.File
	size   int64
}

func (b *Buffer) Write(p []byte) (n int, err error) {
	if b.file == nil && len(b.memory)+len(p) <= MemoryBytes {
		if len(b.memory)+len(p) > cap(b.memory) { // doubling copies far less than append would
			b.memory = slices.Grow(b.memory, min(len(b.memory)+len(p), MemoryBytes-len(b.memory)))
		}
		b.memory = append(b.memory, p...)
		b.size += int64(len(p))
		return len(p), nil
	}
	if err := b.moveToFile(); err != nil {
		return 0, err
	}
	n, err = b.file.Write(p)
	b.size += int64(n)
	return n, err
}

func (b *Buffer) moveToFile() (err error) {
	if b.file != nil {
		return nil
	}
	if b.file, err = File(""); err != nil {
		return err
	}
	_, err = b.file.Write(b.memory)
	b.memory = nil
	return err
}

// ReadAt implements [io.ReaderAt].
func (b *Buffer) ReadAt(p []byte, offset int64) (int, error) {
	if b.file != nil {
		return b.file.ReadAt(p, offset)
	}
	return bytes.NewReader(b.memory).ReadAt(p, offset)
}

// Size returns how much has been written.
func (b *Buffer) Size() int64 { return b.size }

// Add returns the section of the buffer that write fills.
func (b *Buffer) Add(write func(io.Writer) error) (*io.SectionReader, error) {
	start := b.size
	err := write(b)
	return io.NewSectionReader(b, start, b.size-start), err
}

// Close frees the file, if there is one.
func (b *Buffer) Close() {
	if b.file != nil {
		b.file.Close()
	}
}
