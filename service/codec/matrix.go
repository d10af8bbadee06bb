package codec

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/result"
)

// A matrix's body is square tiles of little-endian float32, band by band and row by row within a
// tile. A symmetric matrix has no tiles above its diagonal. The tiles let a reader find the rest of
// a row, which is then part of a column, without reading the whole.
type matrixFooter struct {
	Samples  []string `json:"samples"`
	Features []string `json:"features"` // null if symmetric
	Layers   []string `json:"layers"`
	Tile     int      `json:"tile"`
}

const (
	tileSide  = 128
	cellBytes = 4
)

// MatrixBytes is about the most that reading a stored matrix holds at once, beside its ids.
const MatrixBytes = 24 << 20

// A tiling says where a matrix's tiles are.
type tiling struct {
	rows, columns, side int
	symmetric           bool
}

// A tile holds the rows from top and the columns from left.
type tile struct{ top, left, height, width int }

func (t tile) bytes() int { return cellBytes * t.height * t.width }

// band returns the stored tiles of the rows from top.
func (g tiling) band(top int) (tiles []tile) {
	for left := 0; left < g.columns && (!g.symmetric || left <= top); left += g.side {
		tiles = append(tiles, tile{top, left, min(g.side, g.rows-top), min(g.side, g.columns-left)})
	}
	return tiles
}

func (g tiling) bandBytes(top int) int {
	height := min(g.side, g.rows-top)
	if g.symmetric {
		return cellBytes * height * (top + height)
	}
	return cellBytes * height * g.columns
}

// WriteMatrix scans the rows once, in order. Of a symmetric matrix it reads only the lower triangle.
func WriteMatrix(out io.Writer, m result.Matrix) error {
	g := tiling{len(m.RowIDs()), len(m.Samples), tileSide, m.Symmetric()}
	if _, err := out.Write(matrixForm.header()); err != nil {
		return err
	}
	band := make([]byte, cellBytes*min(g.side, g.rows)*g.columns)
	var tiles []tile
	err := m.Scan(order.Places(g.rows), func(row int, values []float32) error {
		within := row % g.side
		if within == 0 {
			tiles = g.band(row)
		}
		filled := 0
		for _, t := range tiles {
			t.put(band[filled:], within, values, g.symmetric && t.top == t.left)
			filled += t.bytes()
		}
		if within < g.side-1 && row < g.rows-1 {
			return nil
		}
		_, err := out.Write(band[:filled])
		return err
	})
	if err != nil {
		return err
	}
	return writeFooter(out, matrixFooter{m.Samples, m.Features, m.Layers, g.side})
}

// put stores the tile's part of one of its rows.
func (t tile) put(cells []byte, within int, values []float32, onDiagonal bool) {
	values = values[t.left : t.left+t.width]
	if onDiagonal {
		values = values[:within+1]
		for j, v := range values {
			binary.LittleEndian.PutUint32(cells[cellBytes*(j*t.width+within):], math.Float32bits(v))
		}
	}
	cells = cells[cellBytes*within*t.width:]
	for j, v := range values {
		binary.LittleEndian.PutUint32(cells[cellBytes*j:], math.Float32bits(v))
	}
}

// OpenMatrix reads a matrix's ids. Its values are read as they are scanned.
func OpenMatrix(stream Stream) (result.Matrix, error) {
	footer, bodyBytes, err := readFooter[matrixFooter](stream, matrixForm)
	if err != nil {
		return result.Matrix{}, err
	}
	m := result.Matrix{Samples: footer.Samples, Features: footer.Features, Layers: footer.Layers}
	r := matrixReader{stream, tiling{len(m.RowIDs()), len(m.Samples), max(footer.Tile, 1), m.Symmetric()}}
	for top := 0; top < r.rows; top += r.side {
		bodyBytes -= int64(r.bandBytes(top))
	}
	if bodyBytes != 0 || m.Layers != nil && len(m.Layers) != len(m.Features) {
		return result.Matrix{}, damaged("the footer does not describe the matrix")
	}
	m.Scan = r.scan
	return m, nil
}

type matrixReader struct {
	stream Stream
	tiling
}

// scan gathers as many rows as fit in memory with each pass over the tiles.
func (r matrixReader) scan(rows []int, visit func(int, []float32) error) error {
	atOnce := max(1, min(len(rows), MatrixBytes/cellBytes/max(r.columns, 1)))
	values := make([]float32, atOnce*r.columns)
	for batch := range slices.Chunk(rows, atOnce) {
		wanted := make([][]wantedRow, (r.rows+r.side-1)/r.side)
		for i, row := range batch {
			wanted[row/r.side] = append(wanted[row/r.side], wantedRow{row % r.side, values[i*r.columns:][:r.columns]})
		}
		if err := r.gather(wanted); err != nil {
			return err
		}
		for i, row := range batch {
			if err := visit(row, values[i*r.columns:][:r.columns]); err != nil {
				return err
			}
		}
	}
	return nil
}

// A wantedRow is a row's place within its band, and where its values go.
type wantedRow struct {
	within int
	values []float32
}

// gather fills the wanted rows of each band.
func (r matrixReader) gather(wanted [][]wantedRow) (err error) {
	var cells []byte
	offset := headerBytes
	for top := 0; top < r.rows; top += r.side {
		for _, t := range r.band(top) {
			across, down := wanted[t.top/r.side], []wantedRow(nil)
			if r.symmetric && t.left < t.top {
				down = wanted[t.left/r.side]
			}
			if len(across)+len(down) > 0 {
				if cells, err = readAt(r.stream, cells, offset, int64(t.bytes())); err != nil {
					return err
				}
			}
			for _, row := range across {
				copyCells(row.values[t.left:][:t.width], cells[cellBytes*row.within*t.width:], 1)
			}
			for _, row := range down {
				copyCells(row.values[t.top:][:t.height], cells[cellBytes*row.within:], t.width)
			}
			offset += int64(t.bytes())
		}
	}
	return nil
}

func copyCells(values []float32, cells []byte, stride int) {
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(cells[cellBytes*i*stride:]))
	}
}
