package study

import (
	"cmp"
	"io"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
)

// A table is written out as it is published, so its rows need not stay in memory. Tables are
// written one at a time. An error in writing one fails the job at its end.

// Publish adds a table to the results.
func Publish[Row any](s *Study, table result.Table[Row], rows []Row) {
	s.Offer(string(table))
	Attach(s, table, rows)
}

// Attach stores a table that is reached through another result.
func Attach[Row any](s *Study, table result.Table[Row], rows []Row) {
	s.failure = cmp.Or(s.failure, AttachEach(s, table, codec.Made(rows)))
}

// PublishEach adds a table whose rows may be too many to hold.
func PublishEach[Row any](s *Study, table result.Table[Row], makeRows codec.RowMaker[Row]) error {
	s.Offer(string(table))
	return AttachEach(s, table, makeRows)
}

// AttachEach is [Attach] for such a table.
func AttachEach[Row any](s *Study, table result.Table[Row], makeRows codec.RowMaker[Row]) error {
	stream, err := Spool(s, makeRows)
	s.streams = append(s.streams, codec.Copy(string(table), stream))
	return err
}

// Spool writes a table that can be read until the study is closed.
func Spool[Row any](s *Study, makeRows codec.RowMaker[Row]) (codec.Stream, error) {
	return s.tables.Add(func(w io.Writer) error { return codec.WriteTable(w, makeRows) })
}

// PublishMatrix adds a matrix to the results. It is scanned when the job ends, and must not change before.
func (s *Study) PublishMatrix(name string, m result.Matrix) {
	s.Offer(name)
	s.AttachMatrix(name, m)
}

// AttachMatrix stores a matrix that is reached through another result.
func (s *Study) AttachMatrix(name string, m result.Matrix) {
	s.streams = append(s.streams, codec.Writable{Name: name, Write: func(w io.Writer) error { return codec.WriteMatrix(w, m) }})
}

// SpoolMatrix is [Study.AttachMatrix] for a matrix that may change, or be freed, once it returns.
func (s *Study) SpoolMatrix(name string, m result.Matrix) {
	stream, err := s.tables.Add(func(w io.Writer) error { return codec.WriteMatrix(w, m) })
	s.streams, s.failure = append(s.streams, codec.Copy(name, stream)), cmp.Or(s.failure, err)
}

// Offer lists a result among the job's links. On its own, it serves a result that is made on request.
func (s *Study) Offer(name string) { s.results = append(s.results, name) }

// Output returns the names of the results, and all the streams to store.
func (s *Study) Output() (results []string, streams []codec.Writable, err error) {
	streams = slices.Clone(s.streams)
	for _, a := range s.asides { // last, since they may not be done yet
		streams = append(streams, a.writable())
	}
	return s.results, streams, s.failure
}
