package table

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/workbook"
	"github.com/nacre-omics/nacre/service/problem"
)

// The first bytes of the kinds of file that are told apart.
const (
	gzipMagic       = "\x1f\x8b"
	zipMagic        = "PK\x03\x04"
	utf8Mark        = "\xef\xbb\xbf"
	utf16LittleMark = "\xff\xfe"
	utf16BigMark    = "\xfe\xff"
)

const (
	exportAsText = ". Export the table as text or .xlsx"
	unpackFirst  = ". Unpack it, and upload the table plain or as gzip"
	webPage      = "a web page, as a failed download is. Download the table itself"
)

// otherFiles are often mistaken for tables.
var otherFiles = []struct{ magic, what string }{
	{"\xd0\xcf\x11\xe0", "an old (.xls) or password-protected workbook. Save it as a plain .xlsx, or as text"},
	{"<!DOCTYPE html", webPage}, {"<!doctype html", webPage}, {"<html", webPage},
	{"%PDF-", "a PDF" + exportAsText},
	{"\x89HDF", "HDF5, as .h5ad and .loom are" + exportAsText},
	{"PAR1\x15", "Parquet" + exportAsText},
	{"X\n\x00\x00", "an R object" + exportAsText}, {"RDX3\n", "an R workspace" + exportAsText},
	{"BZh91AY", "compressed with bzip2" + unpackFirst},
	{"\xfd7zXZ", "compressed with xz" + unpackFirst},
	{"\x28\xb5\x2f\xfd", "compressed with zstd" + unpackFirst},
}

type readCloser struct {
	io.Reader
	io.Closer
}

// openLines returns the lines of an upload, as UTF-8. Close them when done.
func openLines(ctx context.Context, source ingest.Source, options ingest.TableOptions, memory *ingest.Memory) (*lineReader, error) {
	var named encoding.Encoding
	if options.Encoding != "" {
		var err error
		if named, err = htmlindex.Get(options.Encoding); err != nil {
			return nil, ingest.InvalidOption("The encoding %s is unknown. Try utf-8, windows-1252, macintosh, gbk or shift_jis.", problem.Quote(options.Encoding))
		}
	}
	in, err := decompress(ctx, source)
	if err != nil {
		return nil, err
	}
	for _, other := range otherFiles {
		if startsWith(in, other.magic) {
			return nil, ingest.InvalidFile("The file is %s.", other.what)
		}
	}
	switch {
	case startsWith(in, zipMagic):
		source.Body = in
		sheet, err := workbook.Open(ctx, source, memory, options.Sheet)
		if err != nil {
			return nil, err
		}
		grid := &sheetGrid{Sheet: sheet, lineBytes: source.Limits.LineBytes}
		metered := &meter{ctx: ctx, in: grid, limit: source.Limits.UploadBytes, explain: func(err error) error { return err }}
		lines := newGridLines(readCloser{metered, sheet}, source.Limits.LineBytes, memory)
		lines.sheet = sheet
		return lines, nil
	case named != nil || startsWith(in, utf16LittleMark) || startsWith(in, utf16BigMark):
		decoder := unicode.BOMOverride(cmp.Or(named, unicode.UTF8).NewDecoder())
		lines := newLines(newReadAhead(transform.NewReader(in, decoder)), source.Limits.LineBytes, memory, splitAtLineBreak)
		lines.decoded = true
		return lines, nil
	case startsWith(in, utf8Mark):
		_, _ = in.Discard(len(utf8Mark)) // already buffered
	}
	return newLines(newReadAhead(in), source.Limits.LineBytes, memory, splitAtLineBreak), nil
}

// startsWith leaves errors to the next Read, which meets them again in the [meter].
func startsWith(in *bufio.Reader, magic string) bool {
	start, _ := in.Peek(len(magic))
	return bytes.Equal(start, []byte(magic))
}

func decompress(ctx context.Context, source ingest.Source) (*bufio.Reader, error) {
	body := &meter{ctx: ctx, in: source.Body, limit: source.Limits.UploadBytes, explain: func(err error) error {
		return fmt.Errorf("reading the upload: %w", err)
	}}
	in := bufio.NewReader(body)
	if !startsWith(in, gzipMagic) {
		return in, nil
	}
	explain := func(err error) error {
		if body.err != nil && !isEnd(body.err) {
			return body.err
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return ingest.InvalidFile("The gzip file is cut short. Download or compress it again.")
		}
		return ingest.InvalidFile("The gzip file is damaged (%v). Download or compress it again.", err)
	}
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(in, 64<<10))
	if err != nil {
		return nil, explain(err)
	}
	return bufio.NewReader(&meter{ctx: ctx, in: unzipped, limit: source.Limits.UploadBytes, explain: explain}), nil
}

// A meter ends a stream at the upload limit or with its context, and then repeats its error.
type meter struct {
	ctx         context.Context
	in          io.Reader
	read, limit int64
	explain     func(error) error
	err         error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err != nil {
		return 0, m.err
	}
	n, err := m.in.Read(p)
	switch m.read += int64(n); {
	case m.read > m.limit:
		m.err = ingest.TooLarge("The file, once decompressed,", m.limit, "--max-upload")
	case err == nil || isEnd(err):
		m.err = err
	default:
		m.err = m.explain(err)
	}
	return n, m.err
}
