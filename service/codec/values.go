package codec

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"math/bits"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// An uploaded matrix's values are stored as a stream of rows, each starting with its bits per value.
//
// At 64 bits, little-endian float64s follow. But most files hold short decimals, and the database
// is the slowest part of an upload, so such rows are packed: a byte d and an int64 base, then for
// each value the integer value·10^d − base, low bits first. All ones means missing. A row is packed
// only if dividing gives back every float64 exactly.
const (
	floatBytes   = 8
	floatWidth   = 64
	widestPacked = 56
	packedHeader = 1 + 8
	slack        = 8 // lets every packed value be moved as 8 bytes
)

var powersOfTen = kernel.PowersOfTen[:15]

// A RowWriter writes rows of finite values, with NaN for missing ones.
type RowWriter struct {
	out      *bufio.Writer
	integers []int64
	encoded  []byte
}

// NewRowWriter returns a writer of rows with the given number of columns. Flush it at the end.
func NewRowWriter(out io.Writer, columns int) *RowWriter {
	return &RowWriter{
		out:      bufio.NewWriterSize(out, 256<<10),
		integers: make([]int64, columns),
		encoded:  make([]byte, 1+packedHeader+floatBytes*columns+slack),
	}
}

// Write appends one row.
func (w *RowWriter) Write(row []float64) error {
	size := w.pack(row)
	if size == 0 {
		w.encoded[0], size = floatWidth, 1+floatBytes*len(row)
		for i, v := range row {
			binary.LittleEndian.PutUint64(w.encoded[1+floatBytes*i:], math.Float64bits(v))
		}
	}
	_, err := w.out.Write(w.encoded[:size])
	return err
}

// Flush writes out any buffered rows.
func (w *RowWriter) Flush() error { return w.out.Flush() }

const missingInteger = math.MinInt64

// pack returns the size of the packed row, or 0 if it cannot be packed.
func (w *RowWriter) pack(row []float64) int {
	for decimals, scale := range powersOfTen {
		lowest, highest, exact := w.scale(row, scale)
		if !exact {
			continue
		}
		width := bits.Len64(uint64(max(highest-lowest, 0) + 1))
		if width > widestPacked {
			return 0
		}
		w.encoded[0], w.encoded[1] = byte(width), byte(decimals)
		binary.LittleEndian.PutUint64(w.encoded[2:], uint64(lowest))
		packBits(w.encoded[1+packedHeader:], w.integers, lowest, uint(width))
		return 1 + packedHeader + (width*len(row)+7)/8
	}
	return 0
}

func packBits(packed []byte, integers []int64, lowest int64, width uint) {
	allOnes := uint64(1)<<width - 1
	var pending uint64 // the word in progress
	var held uint
	for _, k := range integers {
		offset := min(uint64(k-lowest), allOnes) // a missing one is far out of range
		pending |= offset << (held & 63)
		if held += width; held >= 64 {
			binary.LittleEndian.PutUint64(packed, pending)
			held -= 64
			packed, pending = packed[8:], offset>>((width-held)&63)
		}
	}
	binary.LittleEndian.PutUint64(packed, pending)
}

// scale sets w.integers to row·scale, if that loses nothing.
func (w *RowWriter) scale(row []float64, scale float64) (lowest, highest int64, exact bool) {
	const largest = 1 << 51
	lowest, highest = largest, -largest
	integers := w.integers[:len(row)]
	for i, v := range row {
		switch k, rounded := kernel.Nearest(float64(v * scale)); {
		case rounded/scale == v && uint64(k+largest) < 2*largest:
			integers[i], lowest, highest = k, min(lowest, k), max(highest, k)
		case math.IsNaN(v):
			integers[i] = missingInteger
		default:
			return 0, 0, false
		}
	}
	return lowest, highest, true
}

// ScanValues calls visit with each of the rows that a [RowWriter] wrote. The values are lent for the call.
func ScanValues(stream Stream, rows, columns int, visit func(values []float64) error) error {
	r := rowReader{
		in:      bufio.NewReaderSize(io.NewSectionReader(stream, 0, stream.Size()), 64<<10),
		encoded: make([]byte, packedHeader+floatBytes*columns+slack),
	}
	values := make([]float64, columns)
	for row := range rows {
		err := r.read(values)
		if err == io.EOF || err == io.ErrUnexpectedEOF { //nolint:errorlint // a lost connection would wrap them
			return damaged("the values end at row %d of %d", row, rows)
		}
		if err != nil {
			return err
		}
		if err := visit(values); err != nil {
			return err
		}
	}
	return nil
}

type rowReader struct {
	in      *bufio.Reader
	encoded []byte
}

func (r *rowReader) read(row []float64) error {
	width, err := r.in.ReadByte()
	switch {
	case err != nil:
		return err
	case width == floatWidth:
		return r.readFloats(row)
	case width > widestPacked:
		return damaged("a row has %d bits for each value", width)
	}
	return r.readPacked(row, int(width))
}

func (r *rowReader) readFloats(row []float64) error {
	if _, err := io.ReadFull(r.in, r.encoded[:floatBytes*len(row)]); err != nil {
		return err
	}
	for i := range row {
		row[i] = math.Float64frombits(binary.LittleEndian.Uint64(r.encoded[floatBytes*i:]))
	}
	return nil
}

func (r *rowReader) readPacked(row []float64, width int) error {
	if _, err := io.ReadFull(r.in, r.encoded[:packedHeader+(width*len(row)+7)/8]); err != nil {
		return err
	}
	decimals := int(r.encoded[0])
	if decimals >= len(powersOfTen) {
		return damaged("a row has %d decimals", decimals)
	}
	scale, base := powersOfTen[decimals], int64(binary.LittleEndian.Uint64(r.encoded[1:]))
	packed, allOnes := r.encoded[packedHeader:], uint64(1)<<width-1
	for i := range row {
		bit := uint(i * width)
		offset := binary.LittleEndian.Uint64(packed[bit/8:]) >> (bit % 8) & allOnes
		row[i] = float64(base+int64(offset)) / scale
		if offset == allOnes {
			row[i] = math.NaN()
		}
	}
	return nil
}
