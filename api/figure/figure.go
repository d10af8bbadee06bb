// Package figure draws results as SVG and PNG, fit for a paper.
//
// Each function lays its result out at once, as a list of marks that both formats then render.
// Lengths are in points, from the top left corner. Where there is nothing to draw, the figure says
// so in words. The same input always gives the same bytes.
package figure

import (
	"bytes"
	"image"
	"image/color"
	"io"

	"gonum.org/v1/plot/vg/vgimg"
)

// A Figure is a finished drawing, seven inches wide and as tall as it needs. It never changes, so
// many goroutines may write it at once.
type Figure struct {
	title  string
	height float64
	marks  []mark // from back to front
}

const pageWidth = 7 * 72.0

// SVG writes the figure as one svg element. It has no prolog, ids, style sheet or outside
// references, so it serves both as a file and inline in HTML.
func (f Figure) SVG(w io.Writer) error { return writeSVG(w, f) }

// PNG writes the figure at 200 dots per inch, on white.
func (f Figure) PNG(w io.Writer) error { return writePNG(w, f) }

// A mark is a path, some dots, a label or a raster.
type mark interface {
	svg(out *bytes.Buffer) error
	paint(canvas *vgimg.Canvas)
}

type point struct{ x, y float64 }

type box struct{ left, top, right, bottom float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }
func (b box) center() point   { return point{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }

func (b box) corners() []point {
	return []point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom
}

// A pen fills and outlines. A zero colour draws nothing.
type pen struct {
	fill, stroke color.NRGBA
	width        float64
}

// A path is some polylines, or polygons if it is closed.
type path struct {
	lines  [][]point
	closed bool
	pen
}

// dots are circles of one size.
type dots struct {
	centers []point
	radius  float64
	pen
}

// A label is a run of cleaned text.
type label struct {
	text  string
	start point // of the baseline
	width float64
	textStyle
}

// A raster is an image stretched over a box, with sharp edges between its pixels.
type raster struct {
	box
	pixels *image.Paletted
}
