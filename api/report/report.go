// Package report writes a job as one self-contained HTML page: the findings, figures and top
// tables, then the notes, and a methods paragraph with citations.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"few": few}).Parse(pageText))

// A page is what the template shows.
type page struct {
	Job        service.Job
	Title      string
	Subtitle   string
	Findings   []string
	Sections   []*section
	Methods    []string // sentences
	References []string
}

type section struct {
	Title, Lead string
	Figures     []template.HTML
	Tables      []table
}

type table struct {
	Caption string
	Header  []string
	Rows    [][]string
}

// A builder fills a page from a job's results. It keeps its first error, and then does nothing.
type builder struct {
	page
	ctx     context.Context
	results *service.Results
	err     error
}

// Write writes the report of a CLAM, HOPES or SNF job.
func Write(ctx context.Context, w io.Writer, results *service.Results) error {
	b := &builder{page: page{Job: results.Job}, ctx: ctx, results: results}
	if b.Job.Kind == analysis.KindCLAM {
		b.modules()
	} else {
		b.subtypes()
	}
	if b.err != nil {
		return b.err
	}
	if b.Title = b.Job.Name; b.Title == string(b.Job.Kind) { // the job was given no name
		b.Title, b.Subtitle = b.Subtitle, "Nacre"
	}
	return pageTemplate.Execute(w, b.page)
}

func (b *builder) has(name string) bool { return b.err == nil && slices.Contains(b.Job.Results, name) }

// rowsOf returns nothing if the job has no such table.
func rowsOf[Row any](b *builder, t result.Table[Row]) (rows []Row) {
	if b.has(string(t)) {
		rows, b.err = service.ReadTable(b.ctx, b.results, t)
	}
	return rows
}

func (b *builder) matrix(name string) (m result.Matrix) {
	if b.has(name) {
		m, b.err = b.results.Matrix(b.ctx, name)
	}
	return m
}

func (b *builder) comparison(id string) result.Comparison {
	rows, err := service.ReadTable(b.ctx, b.results, result.ComparisonTable(id))
	if b.err = cmp.Or(b.err, err); err != nil {
		return result.Comparison{}
	}
	return rows[0]
}

func (b *builder) find(format string, args ...any) {
	b.Findings = append(b.Findings, fmt.Sprintf(format, args...))
}

func (b *builder) section(title, lead string) *section {
	s := &section{Title: title, Lead: lead}
	b.Sections = append(b.Sections, s)
	return s
}

func (b *builder) draw(s *section, f figure.Figure) {
	var svg strings.Builder
	b.err = cmp.Or(b.err, f.SVG(&svg))
	s.Figures = append(s.Figures, template.HTML(svg.String())) // the figure escapes users' text
}

const topRows = 12

// addTable shows the first few items, and says where the rest are.
func addTable[Item any](s *section, caption, source string, items []Item, header []string, cells func(Item) []string) {
	if len(items) > topRows {
		caption += fmt.Sprintf(" The first %d of %s; all are in the result “%s”.", topRows, whole(len(items)), source)
	}
	t := table{Caption: caption, Header: header}
	for _, item := range items[:min(len(items), topRows)] {
		t.Rows = append(t.Rows, cells(item))
	}
	if len(items) > 0 {
		s.Tables = append(s.Tables, t)
	}
}
