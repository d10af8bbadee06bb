package table

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/xuri/excelize/v2"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/problem"
)

// excelize streams the sheets, but holds a workbook's other parts in memory.
const maxWorkbookExtras = 64 << 20

// openSheet returns one sheet of a workbook as a grid: see [appendGridRow].
func openSheet(ctx context.Context, in io.Reader, source ingest.Source, sheet string) (io.ReadCloser, error) {
	archive, err := ingest.TempFile(source.TempDir)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	size, err := io.Copy(archive, io.LimitReader(in, source.Limits.WorkbookBytes+1))
	if err != nil {
		return nil, fmt.Errorf("spooling the workbook: %w", err)
	}
	largestExtra, err := checkWorkbook(ctx, archive, size, source.Limits)
	if err != nil {
		return nil, explainWorkbook(err)
	}

	// excelize unzips sheets to named files. They lose their names as soon as the sheet is open.
	dir, err := os.MkdirTemp(source.TempDir, "nacre-workbook-")
	if err != nil {
		return nil, fmt.Errorf("spooling the workbook: %w", err)
	}
	defer os.RemoveAll(dir)
	book, err := excelize.OpenFile(fmt.Sprint("/dev/fd/", archive.Fd()), excelize.Options{
		RawCellValue:      true, // else 1.23456789 reads as it is displayed
		TmpDir:            dir,
		UnzipSizeLimit:    source.Limits.WorkbookBytes,
		UnzipXMLSizeLimit: min(max(largestExtra, 1<<20), source.Limits.WorkbookBytes),
	})
	if err != nil {
		return nil, explainWorkbook(err)
	}
	if sheet, err = chooseSheet(book, sheet); err == nil {
		var rows *excelize.Rows
		if rows, err = book.Rows(sheet); err == nil {
			text := &sheetReader{book: book, rows: rows}
			return readCloser{&meter{ctx: ctx, in: text, limit: source.Limits.UploadBytes, explain: explainWorkbook}, text}, nil
		}
	}
	book.Close()
	return nil, explainWorkbook(err)
}

type readCloser struct {
	io.Reader
	io.Closer
}

// explainWorkbook blames the workbook for any error that is not the server's own.
func explainWorkbook(err error) error {
	// A damaged archive can point outside its file, which is no fault of the disk.
	if errno, isSystem := errors.AsType[syscall.Errno](err); isSystem && errno != syscall.EINVAL ||
		problem.CodeOf(err) != problem.Internal || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return ingest.InvalidFile("The workbook is damaged or cut short (%.200s). Save it again, as .xlsx or as text.", err.Error())
}

// checkWorkbook refuses what excelize would choke on or misread: it takes a damaged sheet for a
// shorter one. It returns the size of the largest part that is no sheet.
func checkWorkbook(ctx context.Context, file io.ReaderAt, size int64, limits ingest.Limits) (largestExtra int64, err error) {
	overLimit := tooLarge("The workbook, once unzipped,", limits.WorkbookBytes, "--max-workbook")
	if size > limits.WorkbookBytes {
		return 0, overLimit
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return 0, err
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasPrefix(part.Name, "xl") }) {
		return 0, ingest.InvalidFile("The file is a zip archive, but no .xlsx workbook. Upload the table inside it, plain or as gzip.")
	}
	var total, extras int64
	for _, part := range archive.File { // archive/zip holds each part to the size that it declares
		if part.UncompressedSize64 > uint64(limits.WorkbookBytes-total) {
			return 0, overLimit
		}
		partSize := int64(part.UncompressedSize64)
		if total += partSize; !strings.HasPrefix(strings.ToLower(part.Name), "xl/worksheets/sheet") {
			extras, largestExtra = extras+partSize, max(largestExtra, partSize)
		}
	}
	if extras > maxWorkbookExtras {
		return 0, problem.New(problem.LimitExceeded, "The workbook has more than %d MiB of text, styles and pictures. Save the sheet as text.", maxWorkbookExtras>>20)
	}
	for _, part := range archive.File {
		if name := strings.ToLower(part.Name); strings.HasSuffix(name, ".xml") && (strings.Contains(name, "sheet") || strings.Contains(name, "strings")) {
			if err := checkXML(ctx, part, limits.LineBytes); err != nil {
				return 0, err
			}
		}
	}
	return largestExtra, nil
}

// checkXML reads a part to its checksum, with the line limit on each of its rows and strings.
func checkXML(ctx context.Context, part *zip.File, lineBytes int) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	allowance := int64(lineBytes) + 64<<10 // the decoder reads ahead
	rest := &io.LimitedReader{R: content, N: allowance}
	decoder := xml.NewDecoder(bufio.NewReader(rest))
	for {
		token, err := decoder.Token()
		switch {
		case rest.N == 0:
			return tooLarge("A row of the workbook", int64(lineBytes), "--max-line")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		if end, ok := token.(xml.EndElement); ok && (end.Name.Local == "row" || end.Name.Local == "si") {
			if rest.N = allowance; ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
}

func chooseSheet(book *excelize.File, wanted string) (string, error) {
	sheets := book.GetSheetList()
	if wanted == "" {
		for _, sheet := range sheets {
			if holdsTable(book, sheet) {
				return sheet, nil
			}
		}
		if len(sheets) == 1 {
			return sheets[0], nil // reading it says what it lacks
		}
		return "", ingest.InvalidFile("No sheet of the workbook starts with a table. Choose one of %s with sheet=.", problem.List(sheets, 10))
	}
	if i := slices.IndexFunc(sheets, func(sheet string) bool { return strings.EqualFold(sheet, wanted) }); i >= 0 {
		return sheets[i], nil
	}
	if number, err := strconv.Atoi(wanted); err == nil && number >= 1 && number <= len(sheets) {
		return sheets[number-1], nil
	}
	return "", ingest.InvalidOption("The workbook has no sheet %s. Its sheets are %s.", problem.Quote(wanted), problem.List(sheets, 10))
}

// holdsTable reports whether two of a sheet's first rows have several cells.
func holdsTable(book *excelize.File, sheet string) bool {
	rows, err := book.Rows(sheet)
	if err != nil {
		return false
	}
	defer rows.Close()
	wide := 0
	for i := 0; i < headRows && wide < 2 && rows.Next(); i++ {
		cells, _ := rows.Columns() // reading the sheet reports the error
		if len(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })) > 1 {
			wide++
		}
	}
	return wide == 2
}

type sheetReader struct {
	book         *excelize.File
	rows         *excelize.Rows
	line, unread []byte
}

func (s *sheetReader) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		if !s.rows.Next() {
			if err := s.rows.Error(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		cells, err := s.rows.Columns()
		if err != nil {
			return 0, err
		}
		size := 0
		for _, cell := range cells {
			if size += len(cell); size > maxWorkbookExtras {
				return 0, errors.New("a row repeats one long text many times")
			}
			if strings.Contains(cell, "\x00") {
				return 0, errors.New("a cell holds a NUL")
			}
		}
		s.line = appendGridRow(s.line[:0], cells)
		s.unread = s.line
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *sheetReader) Close() error {
	s.rows.Close()
	s.book.Close() // fails to remove the files that are gone already
	return nil
}
