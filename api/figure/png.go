package figure

import (
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const dotsPerInch = 200

// PNGBytes bounds what writing the figure as PNG takes: the canvas twice over, and the encoder.
func (f Figure) PNGBytes() int {
	const pixelBytes, encoderBytes, dotsPerPoint = 4, 2 << 20, dotsPerInch / 72.0
	return 2*pixelBytes*int(pageWidth*dotsPerPoint*f.height*dotsPerPoint) + encoderBytes
}

func writePNG(w io.Writer, f Figure) error {
	canvas := vgimg.NewWith(vgimg.UseWH(pageWidth, vg.Length(max(f.height, 1))), vgimg.UseDPI(dotsPerInch))
	for _, m := range f.marks {
		m.paint(canvas)
	}
	return png.Encode(w, canvas.Image())
}

// on converts to the canvas's coordinates, which start at the bottom.
func (p point) on(canvas *vgimg.Canvas) vg.Point {
	_, height := canvas.Size()
	return vg.Point{X: vg.Length(p.x), Y: height - vg.Length(p.y)}
}

func (p path) paint(canvas *vgimg.Canvas) {
	for _, line := range p.lines {
		var outline vg.Path
		outline.Move(line[0].on(canvas))
		for _, to := range line[1:] {
			outline.Line(to.on(canvas))
		}
		if p.closed {
			outline.Close()
		}
		p.trace(canvas, outline)
	}
}

func (d dots) paint(canvas *vgimg.Canvas) {
	for _, center := range d.centers {
		var outline vg.Path
		outline.Arc(center.on(canvas), vg.Length(d.radius), 0, 2*math.Pi)
		outline.Close()
		d.trace(canvas, outline)
	}
}

func (p pen) trace(canvas *vgimg.Canvas, outline vg.Path) {
	if p.fill.A > 0 {
		canvas.SetColor(p.fill)
		canvas.Fill(outline)
	}
	if p.stroke.A > 0 {
		canvas.SetColor(p.stroke)
		canvas.SetLineWidth(vg.Length(p.width))
		canvas.Stroke(outline)
	}
}

func (l label) paint(canvas *vgimg.Canvas) {
	text, _ := withKnownGlyphs(l.text)
	start := l.start.on(canvas)
	canvas.Push()
	defer canvas.Pop()
	// Glyphs are resampled, and so blurred, unless they move by whole pixels.
	const pixel = vg.Inch / dotsPerInch
	canvas.Translate(vg.Point{X: vg.Length(pixels(start.X.Points())), Y: vg.Length(pixels(start.Y.Points()))}.Scale(pixel))
	if l.upward {
		canvas.Rotate(math.Pi / 2)
	}
	canvas.SetColor(l.color)
	canvas.FillString(l.face(), vg.Point{}, text)
}

// The canvas's own DrawImage would blend neighbouring cells.
func (r raster) paint(canvas *vgimg.Canvas) {
	left, top := pixels(r.left), pixels(r.top)
	width, height := pixels(r.right)-left, pixels(r.bottom)-top
	page, cells := canvas.Image(), r.pixels.Rect.Size()
	for y := range height {
		for x := range width {
			page.Set(left+x, top+y, r.pixels.At(x*cells.X/width, y*cells.Y/height))
		}
	}
}

func pixels(length float64) int { return int(math.Round(vg.Length(length).Dots(dotsPerInch))) }
