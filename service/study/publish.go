package study

import (
	"cmp"
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/scratch"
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

// PublishInParallel is [PublishEach] for a table that takes long to make.
func PublishInParallel[Row any](s *Study, table result.Table[Row], makeTable func(codec.RangeAdder[Row]) error) error {
	s.Offer(string(table))
	return s.attach(string(table), func(w io.Writer) error { return codec.WriteTableInParallel(w, makeTable) })
}

// AttachEach is [Attach] for a table whose rows may be too many to hold.
func AttachEach[Row any](s *Study, table result.Table[Row], makeRows codec.RowMaker[Row]) error {
	return s.attach(string(table), func(w io.Writer) error { return codec.WriteTable(w, makeRows) })
}

func (s *Study) attach(name string, write func(io.Writer) error) error {
	stream, err := s.tables.Add(write)
	s.streams = append(s.streams, codec.Copy(name, stream))
	return err
}

// Spool writes a table that can be read until the study is closed.
func Spool[Row any](s *Study, makeRows codec.RowMaker[Row]) (codec.Stream, error) {
	return s.tables.Add(func(w io.Writer) error { return codec.WriteTable(w, makeRows) })
}

// PublishAside is [PublishInParallel], but returns at once. What the rows are made from must not change
// afterwards. The context of makeTable ends with the saving.
func PublishAside[Row any](s *Study, table result.Table[Row], makeTable func(context.Context, codec.RangeAdder[Row]) error) {
	s.Offer(string(table))
	s.ahead.add(string(table), func(w io.Writer) error {
		return codec.WriteTableInParallel(w, func(add codec.RangeAdder[Row]) error { return makeTable(s.ahead.ctx, add) })
	}, func() {})
}

// PublishMatrix adds a matrix to the results. It is scanned while the job goes on, and must not change afterwards.
func (s *Study) PublishMatrix(name string, m result.Matrix) {
	s.Offer(name)
	s.AttachMatrix(name, m)
}

// AttachMatrix stores a matrix that is reached through another result.
func (s *Study) AttachMatrix(name string, m result.Matrix) {
	s.ahead.add(name, func(w io.Writer) error { return codec.WriteMatrix(w, m) }, func() {})
}

// SpoolMatrix is [Study.AttachMatrix] for a matrix that may change, or be freed, once it returns.
func (s *Study) SpoolMatrix(name string, m result.Matrix) {
	var spool scratch.Buffer
	s.failure = cmp.Or(s.failure, codec.WriteMatrix(&spool, m))
	s.ahead.add(name, codec.Copy(name, &spool).Write, spool.Close)
}

// Offer lists a result among the job's links. On its own, it serves a result that is made on request.
func (s *Study) Offer(name string) { s.results = append(s.results, name) }

// Output waits for what is saved ahead. It returns the names of the results, and the streams that are left to store.
func (s *Study) Output() (results []string, streams []codec.Writable, err error) {
	return s.results, s.streams, cmp.Or(s.failure, s.ahead.wait())
}
