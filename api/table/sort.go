package table

import (
	"bufio"
	"cmp"
	"container/heap"
	"io"
	"reflect"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/scratch"
)

// sortBytes is about the most that sorting holds. A larger table is sorted in runs, which are merged from a file.
const sortBytes = 2*runBytes + scratch.MemoryBytes

const runBytes = 12 << 20

// An entry is a row, and its place in the order.
type entry struct {
	row     reflect.Value
	ranks   []rank
	arrival int // settles ties, so that the sort is stable
	bytes   int
}

// A sorter finds the first so many rows.
type sorter struct {
	keys     sortKeys
	row      reflect.Type
	wanted   int
	runBytes int

	held      []entry
	heldBytes int
	arrivals  int
	cutoff    []rank // once there are enough rows, a new one must come before this
	runs      []codec.Stream
	file      scratch.Buffer
}

func (s *sorter) compare(a, b entry) int {
	return cmp.Or(s.keys.compare(a.ranks, b.ranks), a.arrival-b.arrival)
}

// scanSorted visits the first rows that pass, by the keys.
func (t *filtered) scanSorted(keys sortKeys, wanted int, visit visitor) error {
	s := &sorter{keys: keys, row: t.Row, wanted: wanted, runBytes: cmp.Or(t.runBytes, runBytes)}
	defer s.file.Close()
	for block := range t.Blocks() {
		needed, err := t.mayPlace(block, s)
		if err != nil {
			return err
		}
		if !needed {
			continue
		}
		rowBytes := t.MemoryIn(block) / t.RowsIn(block)
		if err := t.each(block, nil, func(row reflect.Value) error { return s.add(row, rowBytes) }); err != nil {
			return err
		}
	}
	return s.finish(visit)
}

// mayPlace reports whether a block has a row before the cutoff. It decodes only what that takes.
func (t *filtered) mayPlace(block int, s *sorter) (needed bool, err error) {
	if t.passing[block] == 0 || s.cutoff == nil {
		return t.passing[block] > 0, nil
	}
	var ranks []rank
	err = t.each(block, append(t.filter.columns(), s.keys.columns()...), func(row reflect.Value) error {
		ranks = s.keys.appendRanks(ranks[:0], row)
		needed = needed || s.admits(ranks)
		return nil
	})
	return needed, err
}

func (s *sorter) admits(ranks []rank) bool {
	return s.cutoff == nil || s.keys.compare(ranks, s.cutoff) < 0
}

func (s *sorter) add(row reflect.Value, rowBytes int) error {
	const entryBytes, rankBytes = 64, 24
	e := entry{ranks: s.keys.appendRanks(nil, row), arrival: s.arrivals, bytes: rowBytes + entryBytes + rankBytes*len(s.keys)}
	if !s.admits(e.ranks) {
		return nil
	}
	e.row = reflect.New(s.row).Elem() // a copy, which does not keep its block alive
	e.row.Set(row)
	s.held, s.heldBytes, s.arrivals = append(s.held, e), s.heldBytes+e.bytes, s.arrivals+1
	if len(s.held)/2 < s.wanted && s.heldBytes < s.runBytes {
		return nil
	}
	s.sortHeld()
	if s.heldBytes < s.runBytes/2 {
		return nil
	}
	return s.spill()
}

// sortHeld also drops the rows that cannot be among those wanted.
func (s *sorter) sortHeld() {
	slices.SortFunc(s.held, s.compare)
	if len(s.held) < s.wanted {
		return
	}
	for _, e := range s.held[s.wanted:] {
		s.heldBytes -= e.bytes
	}
	s.held = slices.Delete(s.held, s.wanted, len(s.held))
	s.cutoff = s.held[s.wanted-1].ranks
}

// spill writes the sorted rows as a run, in small blocks: the merge holds one of each run.
func (s *sorter) spill() error {
	run, err := s.file.Add(func(out io.Writer) error {
		buffered := bufio.NewWriter(out)
		w := codec.NewTableWriter(buffered, s.row)
		w.BlockBytes = 4 << 10
		for _, e := range s.held {
			w.Append(e.row)
		}
		return cmp.Or(w.Close(), buffered.Flush())
	})
	s.runs, s.held, s.heldBytes = append(s.runs, run), nil, 0
	return err
}

func (s *sorter) finish(visit visitor) error {
	s.sortHeld()
	if s.runs != nil {
		if err := s.spill(); err != nil {
			return err
		}
		return s.merge(visit)
	}
	for _, e := range s.held {
		if err := visit(e.row); err != nil {
			return err
		}
	}
	return nil
}

func (s *sorter) merge(visit visitor) error {
	heads := &cursors{sorter: s}
	for number, run := range s.runs {
		reader, err := codec.OpenTable(run, s.row)
		if err != nil {
			return err
		}
		heads.list = append(heads.list, &cursor{reader: reader, entry: entry{arrival: number}})
		if err := heads.advance(heads.Len() - 1); err != nil {
			return err
		}
	}
	for range s.wanted {
		if err := visit(heads.list[0].row); err != nil {
			return err
		}
		if err := heads.advance(0); err != nil {
			return err
		}
	}
	return nil
}

// A cursor is the next row of a run.
type cursor struct {
	entry
	reader       *codec.TableReader
	block        reflect.Value
	blocks, next int // how many blocks have been read, and the place after row in this one
}

// cursors are a heap.
type cursors struct {
	*sorter
	list []*cursor
}

// advance moves a cursor to its next row, or removes it after its last.
func (h *cursors) advance(at int) (err error) {
	c := h.list[at]
	if c.blocks == 0 || c.next == c.block.Len() {
		if c.blocks == c.reader.Blocks() {
			heap.Remove(h, at)
			return nil
		}
		if c.block, err = c.reader.Read(c.blocks); err != nil {
			return err
		}
		c.blocks, c.next = c.blocks+1, 0
	}
	c.row = c.block.Index(c.next)
	c.ranks, c.next = h.keys.appendRanks(c.ranks[:0], c.row), c.next+1
	heap.Fix(h, at)
	return nil
}

func (h *cursors) Len() int           { return len(h.list) }
func (h *cursors) Less(i, j int) bool { return h.compare(h.list[i].entry, h.list[j].entry) < 0 }
func (h *cursors) Swap(i, j int)      { h.list[i], h.list[j] = h.list[j], h.list[i] }
func (h *cursors) Push(c any)         { h.list = append(h.list, c.(*cursor)) }

func (h *cursors) Pop() any {
	last := h.list[len(h.list)-1]
	h.list = h.list[:len(h.list)-1]
	return last
}
