package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/workbook"
)

// A line is valid UTF-8 without NUL. Its bytes last until the next is read.
type line struct {
	number int
	text   []byte
	end    string // the line break, which a quoted cell keeps
}

func (l line) isComment() bool { return len(l.text) > 0 && (l.text[0] == '#' || l.text[0] == '!') }

// A lineReader streams lines, and can look ahead.
type lineReader struct {
	io.Closer
	scanner   *bufio.Scanner
	lineBytes int
	grid      bool            // see grid.go:  the delimiter is known and rows may stop short
	decoded   bool            // a decoder has put U+FFFD in place of invalid bytes
	sheet     *workbook.Sheet // that the cells came from, if any

	memory *ingest.Memory
	peak   *int // of the buffers of one line

	ahead  []line
	number int   // of the last line scanned
	err    error // what follows the lines ahead: io.EOF, or a fault
}

func newLines(in io.ReadCloser, lineBytes int, memory *ingest.Memory, split bufio.SplitFunc) *lineReader {
	r := &lineReader{Closer: in, scanner: bufio.NewScanner(in), lineBytes: lineBytes, memory: memory, peak: new(0)}
	r.scanner.Buffer(nil, lineBytes+len("\r\n"))
	r.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, _ := split(data, atEOF) // neither kind can fail
		if advance == 0 {
			return 0, nil, r.expect(len(data))
		}
		return advance, line, r.expect(advance)
	})
	return r
}

// expect accounts for the buffers of a line of some length: the scanner's, which doubles, the row's
// copy, and the places of its cells, which are at most one for each byte.
func (r *lineReader) expect(length int) error {
	const mostCells = 4 << 20
	return r.memory.Raise(r.peak, 5*length+wordBytes*min(length, mostCells))
}

// splitAtLineBreak is a [bufio.SplitFunc] for lines that end in LF, CRLF or CR, and keep that end.
func splitAtLineBreak(data []byte, atEOF bool) (int, []byte, error) {
	end := indexLineBreak(data) + 1
	switch {
	case end > 0 && data[end-1] == '\n':
	case end > 0 && end < len(data):
		if data[end] == '\n' {
			end++
		}
	case atEOF && len(data) > 0:
		end = len(data)
	default:
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// indexLineBreak searches in growing windows, since a file may hold no LF at all.
func indexLineBreak(data []byte) int {
	for start, width := 0, 256; start < len(data); start, width = start+width, 2*width {
		window := data[start:min(start+width, len(data))]
		lf := bytes.IndexByte(window, '\n')
		if lf >= 0 {
			window = window[:lf]
		}
		if cr := bytes.IndexByte(window, '\r'); cr >= 0 {
			return start + cr
		}
		if lf >= 0 {
			return start + lf
		}
	}
	return -1
}

// next returns the next line, or io.EOF.
func (r *lineReader) next() (line, error) {
	if len(r.ahead) > 0 {
		l := r.ahead[0]
		r.ahead = r.ahead[1:]
		return l, nil
	}
	return r.scan()
}

func (r *lineReader) scan() (line, error) {
	if r.err != nil {
		return line{}, r.err
	}
	r.number++
	more := r.scanner.Scan()
	l := line{number: r.number, text: r.scanner.Bytes()}
	for _, end := range [...]string{"\r\n", "\n", "\r"} {
		if text, ok := bytes.CutSuffix(l.text, []byte(end)); ok {
			l.text, l.end = text, end
			break
		}
	}
	// The error comes first, because a scanner hands out the line that the error cut short.
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong) || err == nil && len(l.text) > r.lineBytes:
		r.err = lineTooLong(l.number, r.lineBytes)
	case err != nil:
		r.err = err
	case !more:
		r.err = io.EOF
	case bytes.IndexByte(l.text, 0) >= 0:
		r.err = ingest.InvalidFile("Line %d holds a NUL byte, so the file is not text. Upload text, gzip or .xlsx. For UTF-16 without a byte-order mark, give encoding=utf-16le.", l.number)
	case !utf8.Valid(l.text) || r.decoded && bytes.ContainsRune(l.text, utf8.RuneError):
		r.err = ingest.InvalidFile("Line %d holds bytes that are not valid text. Save the file as UTF-8, or name its encoding, as in encoding=windows-1252.", l.number)
	}
	return l, r.err
}

func lineTooLong(number, limit int) error {
	return ingest.TooLarge(fmt.Sprint("Line ", number), int64(limit), "--max-line")
}

// The head is this many rows, or fewer if they are long.
const (
	headRows       = 200
	fewestHeadRows = 6
	headBytes      = 1 << 20

	// Comments, blank lines and unclosed quotes cannot stretch it beyond these.
	mostHeadLines = 20_000
	mostHeadBytes = 32 << 20
)

// CoversHead reports whether so many rows, of so many bytes with their line ends, make a whole head.
func CoversHead(rows, bytes int) bool {
	return rows >= headRows || rows >= fewestHeadRows && bytes >= headBytes
}

// lookAhead fills r.ahead with the head of the file.
func (r *lineReader) lookAhead() error {
	const lineHeader = 48
	rows, rowBytes, allBytes, quotes := 0, 0, 0, 0
	for len(r.ahead) < mostHeadLines && allBytes < mostHeadBytes {
		l, err := r.scan()
		if isEnd(err) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.memory.Use(2*lineHeader + len(l.text)); err != nil {
			return err
		}
		l.text = bytes.Clone(l.text)
		r.ahead = append(r.ahead, l)
		allBytes += len(l.text)
		if quotes%2 == 0 && (l.isComment() || len(bytes.Trim(l.text, " \t,;")) == 0) {
			continue
		}
		rowBytes += len(l.text)
		if quotes += bytes.Count(l.text, []byte{'"'}); quotes%2 == 0 {
			rows++
			if CoversHead(rows, rowBytes+rows) {
				break
			}
		}
	}
	return nil
}

// dropThrough discards the lines ahead, up to and including the given one.
func (r *lineReader) dropThrough(number int) {
	for len(r.ahead) > 0 && r.ahead[0].number <= number {
		r.ahead = r.ahead[1:]
	}
}

// replay returns a reader of the lines ahead alone, and leaves r as it is.
func (r *lineReader) replay() *lineReader {
	return &lineReader{ahead: r.ahead, lineBytes: r.lineBytes, sheet: r.sheet, memory: r.memory, peak: r.peak, err: io.EOF}
}

// isEnd tells the end of the input from a fault that merely wraps io.EOF.
func isEnd(err error) bool { return err == io.EOF } //nolint:errorlint // see above
