// Package workbook streams one sheet of an .xlsx file (ECMA-376), with the type of each cell.
//
// It reads the archive in place, so nothing is unzipped to disk, and only the shared strings, the
// number formats and the merged ranges stay in memory.
package workbook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/klauspost/compress/zip"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/scratch"
)

// maxKept bounds what stays in memory.
const maxKept = 64 << 20

type book struct {
	ctx     context.Context
	file    *os.File
	archive *zip.Reader
	limits  ingest.Limits

	memory          *ingest.Memory
	kept, tokenPeak int

	tabs         []tab
	from1904     bool // dates count from 1904, as on old Macs
	uncalculated bool // its writer leaves formulas to the program that opens it
	strings      sharedStrings
	formats      []numberFormat // of each style
}

// A tab is a sheet that has not been opened.
type tab struct {
	name, part string
	hidden     bool
}

// Open spools a workbook, and opens the sheet of the given name or number. By default that is the
// first visible one that holds a table. Close it when done.
func Open(ctx context.Context, source ingest.Source, memory *ingest.Memory, name string) (*Sheet, error) {
	file, err := scratch.File(source.TempDir)
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(file, io.LimitReader(source.Body, source.Limits.WorkbookBytes+1))
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("spooling the workbook: %w", err)
	}
	b := &book{ctx: ctx, file: file, limits: source.Limits, memory: memory}
	sheet, err := b.open(size, name)
	if err != nil {
		file.Close()
		return nil, b.explain(err)
	}
	return sheet, nil
}

func (b *book) open(size int64, name string) (*Sheet, error) {
	if err := b.openArchive(size); err != nil {
		return nil, err
	}
	if err := b.readIndex(); err != nil {
		return nil, err
	}
	chosen, err := b.choose(name)
	if err != nil {
		return nil, err
	}
	merges, err := b.readMerges(chosen.part)
	if err != nil {
		return nil, err
	}
	return b.openSheet(chosen, merges)
}

// explain blames the workbook for any error that is not the server's own.
func (b *book) explain(err error) error {
	errno, isSystem := errors.AsType[syscall.Errno](err)
	isDisk := isSystem && errno != syscall.EINVAL // a damaged archive can point outside its file
	if isDisk || problem.CodeOf(err) != problem.Internal || b.ctx.Err() != nil || b.memory.Use(0) != nil {
		return err
	}
	return ingest.InvalidFile("The workbook is damaged or cut short (%.200s). Save it again, as .xlsx or as text.", err.Error())
}

// keep accounts for something that stays in memory, with room for its slice to grow.
func (b *book) keep(bytes int) error {
	b.kept += bytes
	if b.kept > maxKept {
		return problem.New(problem.LimitExceeded, "The workbook has more than %d MiB of text and styles. Save the sheet as text.", maxKept>>20)
	}
	return b.memory.Use(2 * bytes)
}

// ReadAt lets archive/zip read the file. While that lists the parts, it keeps about five times what it reads.
func (b *book) ReadAt(p []byte, offset int64) (int, error) {
	if b.archive == nil {
		if err := b.keep(3 * len(p)); err != nil {
			return 0, err
		}
	}
	return b.file.ReadAt(p, offset)
}

func (b *book) openArchive(size int64) (err error) {
	overLimit := ingest.TooLarge("The workbook, once unzipped,", b.limits.WorkbookBytes, "--max-workbook")
	if size > b.limits.WorkbookBytes {
		return overLimit
	}
	b.archive, err = zip.NewReader(b, size)
	if err != nil {
		return err
	}
	room := uint64(b.limits.WorkbookBytes)
	for _, part := range b.archive.File { // the zip reader holds each part to the size that it declares
		if part.UncompressedSize64 > room {
			return overLimit
		}
		room -= part.UncompressedSize64
	}
	if b.find(indexPart) == nil {
		return ingest.InvalidFile("The file is a zip archive, but no .xlsx workbook. Upload the table inside it, plain or as gzip.")
	}
	return nil
}

const (
	indexPart = "xl/workbook.xml"
	linksPart = "xl/_rels/workbook.xml.rels"
	itemBytes = 64 // a small struct or map entry
)

// readIndex lists the sheets, and loads what they share.
func (b *book) readIndex() error {
	byID, byType := map[string]string{}, map[string]string{}
	err := b.eachElement(linksPart, func(e element) error {
		target, isAbsolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		byID[e.attribute("Id")], byType[path.Base(e.attribute("Type"))] = target, target
		return b.keep(itemBytes + len(target) + len(e.attribute("Id")) + len(e.attribute("Type")))
	})
	if err != nil {
		return err
	}
	err = b.eachElement(indexPart, func(e element) error {
		switch e.Name.Local {
		case "workbookPr":
			b.from1904 = b.from1904 || e.is("date1904")
		case "calcPr":
			b.uncalculated = e.is("fullCalcOnLoad")
		case "sheet":
			hidden := strings.HasSuffix(e.attribute("state"), "idden") // or veryHidden
			b.tabs = append(b.tabs, tab{e.attribute("name"), byID[e.attribute("id")], hidden})
			return b.keep(itemBytes + len(e.attribute("name")))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := b.readFormats(byType["styles"]); err != nil {
		return err
	}
	return b.readStrings(byType["sharedStrings"])
}

func (b *book) choose(wanted string) (tab, error) {
	var names []string
	for _, t := range b.tabs {
		names = append(names, t.name)
	}
	if wanted == "" {
		return b.firstTable(names)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) }); i >= 0 {
		return b.tabs[i], nil
	}
	if number, err := strconv.Atoi(wanted); err == nil && number >= 1 && number <= len(names) {
		return b.tabs[number-1], nil
	}
	return tab{}, ingest.InvalidOption("The workbook has no sheet %s. Its sheets are %s.", problem.Quote(wanted), problem.List(names, 10))
}

func (b *book) firstTable(names []string) (tab, error) {
	visible := slices.DeleteFunc(slices.Clone(b.tabs), func(t tab) bool { return t.hidden })
	if len(visible) == 1 {
		return visible[0], nil // reading it says what it lacks
	}
	tried := map[string]bool{} // many tabs could name one large part
	for _, t := range visible {
		if tried[t.part] {
			continue
		}
		tried[t.part] = true
		if found, err := b.holdsTable(t); found || err != nil {
			return t, err
		}
	}
	return tab{}, ingest.InvalidFile("No visible sheet of the workbook starts with a table. Choose one of %s with sheet=.", problem.List(names, 10))
}

// holdsTable reports whether two of a sheet's first rows have several cells.
func (b *book) holdsTable(t tab) (bool, error) {
	const firstRows = 200
	sheet, err := b.openSheet(t, nil)
	if err != nil {
		return false, err
	}
	sheet.probing = true
	for wide := 0; sheet.row < firstRows; {
		cells, err := sheet.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return false, err
		}
		if len(slices.DeleteFunc(cells, func(c Cell) bool { return c.Text == "" })) > 1 {
			wide++
		}
		if wide == 2 {
			return true, nil
		}
	}
	return false, nil
}
