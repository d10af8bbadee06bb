package writeup

import (
	"fmt"
	"iter"
	"net/url"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/prose"
)

// A Section is a heading, a paragraph, and then figures and tables.
type Section struct {
	Title, Lead string
	Figures     []Figure
	Tables      []Table
}

// Section adds a section.
func (r *Report) Section(title, lead string) *Section {
	s := &Section{Title: title, Lead: lead}
	r.Sections = append(r.Sections, s)
	return s
}

// A Figure is the one that the route of a result draws, given that query.
type Figure struct {
	Result string
	Query  url.Values
}

// Draw adds the figure of a result. The query may be nil.
func Draw[Name ~string](s *Section, name Name, query url.Values) {
	s.Figures = append(s.Figures, Figure{string(name), query})
}

// A Table is text in rows and columns.
type Table struct {
	Caption string
	Header  []string
	Rows    [][]string // a row of one cell heads those beneath it
	Details []Detail   // beneath each row, or nil
}

// A Detail is text that a reader can fold away under its title.
type Detail struct {
	Title, Text string
	Folded      bool // at first
}

// TopRows is how many rows a table shows.
const TopRows = 12

// First returns the first [TopRows] items by compare, or as they come if that is nil. It holds no others.
func First[Item any](items iter.Seq[Item], compare func(a, b Item) int) (first Top[Item]) {
	for item := range items {
		first.Add(item, compare)
	}
	return first
}

// FirstOf is [First] for a list that is in order.
func FirstOf[Item any](items []Item) Top[Item] { return First(slices.Values(items), nil) }

// Top is the first few of many items.
type Top[Item any] struct {
	Items []Item
	Total int
}

// Add counts an item, and keeps it if it is among the first by compare, which may be nil.
func (top *Top[Item]) Add(item Item, compare func(a, b Item) int) {
	top.Total++
	if compare != nil {
		top.Items = order.Insert(top.Items, item, compare)
	} else {
		top.Items = append(top.Items, item)
	}
	top.Items = top.Items[:min(len(top.Items), TopRows)]
}

// AddTo shows the items as a table, if there are any, and says in which result the rest are.
func (top Top[Item]) AddTo(s *Section, caption, source string, header []string, cells func(Item) []string) {
	if top.Total == 0 {
		return
	}
	if top.Total > len(top.Items) {
		caption += fmt.Sprintf(" The first %d of %s; all are in the result “%s”.", len(top.Items), prose.Whole(top.Total), source)
	}
	table := Table{Caption: caption, Header: header}
	for _, item := range top.Items {
		table.Rows = append(table.Rows, cells(item))
	}
	s.Tables = append(s.Tables, table)
}
