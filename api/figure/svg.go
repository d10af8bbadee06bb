package figure

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"image/png"
	"io"
	"math"
)

// writeSVG stands in for gonum's vgsvg, which names one font with no fallback, cannot hold text to
// its measured width, and lets viewers blur a heatmap's cells.
func writeSVG(w io.Writer, f Figure) error {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" `+
		`width="%[1]gpt" height="%[2]gpt" viewBox="0 0 %[1]g %[2]g" stroke-linejoin="round" text-rendering="geometricPrecision" `+
		`font-family="Arial, Helvetica, 'Liberation Sans', sans-serif">`+"\n"+
		`<title>%[3]s</title><rect width="%[1]g" height="%[2]g" fill="#fff"/>`+"\n",
		pageWidth, f.height, html.EscapeString(f.title))
	for _, m := range f.marks {
		if err := m.svg(&out); err != nil {
			return err
		}
		out.WriteByte('\n')
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(w)
	return err
}

func (p path) svg(out *bytes.Buffer) error {
	fmt.Fprintf(out, `<path %s d="`, p.attributes())
	for _, line := range p.lines {
		for i, to := range line {
			switch {
			case i == 0:
				fmt.Fprintf(out, "M%g %g", short(to.x), short(to.y))
			case to.y == line[i-1].y:
				fmt.Fprintf(out, "H%g", short(to.x))
			case to.x == line[i-1].x:
				fmt.Fprintf(out, "V%g", short(to.y))
			default:
				fmt.Fprintf(out, "L%g %g", short(to.x), short(to.y))
			}
		}
		if p.closed {
			out.WriteByte('Z')
		}
	}
	out.WriteString(`"/>`)
	return nil
}

func (d dots) svg(out *bytes.Buffer) error {
	fmt.Fprintf(out, `<g %s>`, d.attributes())
	for _, at := range d.centers {
		fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="%g"/>`, at.x, at.y, short(d.radius))
	}
	out.WriteString("</g>")
	return nil
}

// The textLength keeps the layout true in whatever font the viewer has.
func (l label) svg(out *bytes.Buffer) error {
	fmt.Fprintf(out, `<text x="%g" y="%g" font-size="%g" textLength="%g" lengthAdjust="spacingAndGlyphs" %s`,
		short(l.start.x), short(l.start.y), l.size, short(l.width), svgColor("fill", l.color))
	if l.bold {
		out.WriteString(` font-weight="bold"`)
	}
	if l.upward {
		fmt.Fprintf(out, ` transform="rotate(-90 %g %g)"`, short(l.start.x), short(l.start.y))
	}
	fmt.Fprintf(out, ">%s</text>", html.EscapeString(l.text))
	return nil
}

// Browsers know "pixelated"; drawing programs know the older "optimizeSpeed".
func (r raster) svg(out *bytes.Buffer) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, r.pixels); err != nil {
		return err
	}
	fmt.Fprintf(out, `<image x="%g" y="%g" width="%g" height="%g" preserveAspectRatio="none" `+
		`image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,%s"/>`,
		short(r.left), short(r.top), short(r.width()), short(r.height()), base64.StdEncoding.EncodeToString(encoded.Bytes()))
	return nil
}

func (p pen) attributes() string {
	if p.stroke.A == 0 {
		return svgColor("fill", p.fill)
	}
	return fmt.Sprintf(`%s %s stroke-width="%g"`, svgColor("fill", p.fill), svgColor("stroke", p.stroke), short(p.width))
}

func svgColor(attribute string, c color.NRGBA) string {
	if c.A == 0 {
		return attribute + `="none"`
	}
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 255 {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float64(c.A)/255)
	}
	return text
}

// short rounds a length to what a printer can show.
func short(length float64) float64 { return math.Round(length*100) / 100 }
