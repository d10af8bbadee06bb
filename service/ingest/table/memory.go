package table

import "github.com/nacre-omics/nacre/service/problem"

// maxHeld bounds what a dataset keeps in memory: everything but a matrix's spooled values.
const maxHeld = 256 << 20

const (
	wordBytes   = 8
	stringBytes = 16 // without its text

	// MapEntryBytes covers an entry of a map with short keys and values, while the map grows.
	MapEntryBytes = 80

	// fixedBytes covers the buffers that every upload has: blocks read ahead, gzip's window, a row writer.
	fixedBytes = 2 << 20
	// columnBytes covers what any reader keeps for a column beside its name: keys, indexes, a value.
	columnBytes = 256
)

// Use accounts for memory that a reader needs. If the server has none to give, that ends the table.
func (t *Reader) Use(size int) {
	if t.Err == nil {
		t.Err = t.memory.Use(size)
	}
}

// Count counts bytes towards the limit on a dataset's size.
func (t *Reader) Count(size int) {
	t.held += size
	if t.held > maxHeld && t.Err == nil {
		t.Err = problem.New(problem.LimitExceeded, "The file has more than %d MiB of ids, pairs and text, which is the most that "+
			"one dataset may hold. Leave out the rows or columns that you do not need.", maxHeld>>20)
	}
}

// Hold accounts for memory that becomes part of the dataset.
func (t *Reader) Hold(size int) {
	t.Count(size)
	t.Use(size)
}

// Keep copies a cell for the dataset, where it will be in a slice that grows.
func (t *Reader) Keep(cell []byte) string {
	t.Hold(stringBytes + len(cell))
	t.Use(stringBytes + wordBytes + 2*len(cell)) // room to grow, and its stored form
	return string(cell)
}
