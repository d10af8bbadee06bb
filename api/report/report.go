// Package report writes what a job's kind says of it as one self-contained HTML page: the findings,
// figures and top tables, then the notes, and a methods paragraph with citations.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/writeup"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").
	Funcs(template.FuncMap{"few": prose.Few, "whole": prose.Whole, "layout": layout}).Parse(pageText))

// A page is what the template shows.
type page struct {
	*writeup.Report
	Title, Subtitle string
	Sections        []section
}

type section struct {
	*writeup.Section
	Figures []template.HTML
}

// Write draws all figures first, so that a failure leaves no half of a page.
func Write(w io.Writer, r *writeup.Report, draw func(writeup.Figure) (figure.Figure, error)) error {
	p := page{Report: r, Title: r.Job.Name, Subtitle: r.Subject}
	if r.Job.Name == string(r.Job.Kind) { // the job was given no name
		p.Title, p.Subtitle = r.Subject, "Nacre"
	}
	for _, written := range r.Sections {
		s := section{Section: written}
		for _, wanted := range written.Figures {
			drawing, err := draw(wanted)
			if err != nil {
				return err
			}
			var svg strings.Builder
			if err := drawing.SVG(&svg); err != nil {
				return err
			}
			s.Figures = append(s.Figures, template.HTML(svg.String())) // the figure escapes users' text
		}
		p.Sections = append(p.Sections, s)
	}
	return pageTemplate.Execute(w, p)
}
