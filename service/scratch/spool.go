package scratch

import (
	"os"
	"sync/atomic"
)

// A Spool is a [File] that one goroutine can read while another adds to it. Close it when done.
type Spool struct {
	file  *os.File
	size  atomic.Int64
	grown chan struct{}
}

// NewSpool returns an empty spool in dir.
func NewSpool(dir string) (*Spool, error) {
	file, err := File(dir)
	return &Spool{file: file, grown: make(chan struct{}, 1)}, err
}

func (s *Spool) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	s.size.Add(int64(n))
	select {
	case s.grown <- struct{}{}:
	default:
	}
	return n, err
}

// ReadAt implements [io.ReaderAt].
func (s *Spool) ReadAt(p []byte, offset int64) (int, error) { return s.file.ReadAt(p, offset) }

// Size returns how much has been written.
func (s *Spool) Size() int64 { return s.size.Load() }

// Grown has a value if there was a Write since the last was taken.
func (s *Spool) Grown() <-chan struct{} { return s.grown }

// Close frees the file.
func (s *Spool) Close() error { return s.file.Close() }
