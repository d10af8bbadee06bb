package workbook

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/result"
)

// A Cell is the text of a value. A date is written as 2020-01-31, and a truth value as 1 or 0.
type Cell struct {
	Text     string
	IsNumber bool // Text has a decimal point or a sign, and is known not to be someone's typing
}

// A Sheet streams rows.
type Sheet struct {
	*part
	row, nextRow int // the last that was returned, and the one whose element has started
	cells        []Cell
	value        []byte
	probing      bool // only the layout matters

	merges     []merge       // yet to start
	openMerges map[int]merge // by column
	hidden     ingest.Tally
}

func (b *book) openSheet(t tab, merges []merge) (*Sheet, error) {
	p, err := b.openPart(t.part)
	return &Sheet{part: p, merges: merges, openMerges: map[int]merge{}}, err
}

// Close frees the spooled workbook.
func (s *Sheet) Close() error { return s.file.Close() }

// Note adds what there is to say about the rows so far.
func (s *Sheet) Note(notes *result.Notes) {
	s.hidden.Note(notes, "hidden_cells", "The sheet has hidden rows or columns. They were read like the others.")
}

// Next returns the next row, which lasts until the next call, or io.EOF. It skips no empty row.
func (s *Sheet) Next() ([]Cell, error) {
	err := s.readRow()
	if err != nil && !errors.Is(err, io.EOF) {
		err = s.explain(err)
	}
	return s.cells, err
}

func (s *Sheet) readRow() error {
	s.cells = s.cells[:0]
	if s.nextRow == s.row {
		if err := s.findRow(); err != nil {
			return err
		}
	}
	s.row++
	if s.row < s.nextRow {
		return nil
	}
	column := 0
	err := s.each(func(e element) error {
		if e.Name.Local != "c" {
			return nil
		}
		column++
		if _, stated, ok := parseReference(e.attribute("r")); ok {
			column = stated
		}
		if column > mostColumns {
			return errors.New("a row has too many cells")
		}
		cell, err := s.readCell(e)
		if cell.Text != "" {
			s.set(column, cell)
		}
		return err
	})
	s.fillMerges()
	return err
}

func (s *Sheet) set(column int, cell Cell) {
	for len(s.cells) < column {
		s.cells = append(s.cells, Cell{})
	}
	s.cells[column-1] = cell
}

// findRow moves to the start of the next row's element.
func (s *Sheet) findRow() error {
	for {
		s.startItem()
		e, err := s.child(0)
		switch {
		case err != nil:
			return err
		case e.Name.Local == "col" && e.is("hidden"):
			s.hidden.Add(fmt.Appendf(nil, "columns %s to %s", e.attribute("min"), e.attribute("max")))
		case e.Name.Local == "row":
			s.nextRow++
			if stated, err := strconv.Atoi(e.attribute("r")); err == nil {
				s.nextRow = stated
			}
			if s.nextRow <= s.row || s.nextRow > mostRows {
				return fmt.Errorf("row %d follows row %d", s.nextRow, s.row)
			}
			if e.is("hidden") {
				s.hidden.AddLine(s.nextRow)
			}
			return nil
		}
	}
}

func (s *Sheet) readCell(cell element) (Cell, error) {
	var inline string
	var hasFormula, hasValue bool
	s.value = s.value[:0]
	err := s.each(func(e element) (err error) {
		switch e.Name.Local {
		case "f":
			hasFormula = true
		case "v":
			hasValue = true
			s.value, err = s.appendText(s.value)
		case "is":
			inline, err = s.richText()
		}
		return err
	})
	kind, value := cell.attribute("t"), strings.TrimSpace(string(s.value))
	// Libraries that cannot calculate store no value, or a 0 and a request to calculate on opening.
	isUncalculated := inline == "" && (!hasValue || value == "" && kind != "str" || value == "0" && s.uncalculated)
	switch {
	case err != nil:
		return Cell{}, err
	case hasFormula && isUncalculated && s.probing:
		return Cell{Text: "="}, nil
	case hasFormula && isUncalculated:
		return Cell{}, ingest.InvalidFile("Line %d, cell %.10s, holds a formula that was never calculated. "+
			"Open the workbook in a spreadsheet, recalculate it, and save it.", s.row, cell.attribute("r"))
	case value == "":
		return Cell{Text: inline}, nil
	case kind == "s":
		text, err := s.strings.at(value)
		return Cell{Text: text}, err
	case kind == "" || kind == "n":
		style, _ := strconv.Atoi(cell.attribute("s")) // the first, by default
		return s.number(value, style), nil
	case kind == "d":
		return Cell{Text: strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00")}, nil
	}
	return Cell{Text: decodeEscapes(value)}, nil
}
