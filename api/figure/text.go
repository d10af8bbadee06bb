package figure

import (
	"image/color"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
)

// Alignments are the share of a label that lies before its anchor.
const (
	alignCenter = 0.5
	alignRight  = 1
)

type textStyle struct {
	size, align  float64
	bold, upward bool
	color        color.NRGBA
}

var (
	titleText = textStyle{size: 11, bold: true, color: ink}
	bodyText  = textStyle{size: 9, color: ink}
	smallText = textStyle{size: 8, color: ink}
	tinyText  = textStyle{size: 7, color: ink}
	noteText  = textStyle{size: 7.5, color: mutedInk}
)

func (s textStyle) centered() textStyle { s.align = alignCenter; return s }
func (s textStyle) right() textStyle    { s.align = alignRight; return s }
func (s textStyle) strong() textStyle   { s.bold = true; return s }
func (s textStyle) turned() textStyle   { s.upward = true; return s }

// Liberation Sans has the widths of Arial and Helvetica, which an SVG asks for.
var regularFace, boldFace = loadFace("LiberationSans-Regular"), loadFace("LiberationSans-Bold")

func loadFace(name string) func() font.Face {
	return sync.OnceValue(func() font.Face {
		faces := liberation.Collection()
		return faces[slices.IndexFunc(faces, func(f font.Face) bool { return f.Name() == name })]
	})
}

func (s textStyle) face() font.Face {
	face := regularFace()
	if s.bold {
		face = boldFace()
	}
	face.Font.Size = font.Length(s.size)
	return face
}

// clean makes any bytes into one line that XML can hold.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, strings.Join(strings.Fields(text), " "))
}

// withKnownGlyphs puts a box for each character that the font lacks, which would otherwise vanish.
func withKnownGlyphs(text string) (known string, boxes int) {
	known = strings.Map(func(r rune) rune {
		if glyph, err := regularFace().Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			boxes++
			return '□'
		}
		return r
	}, text)
	return known, boxes
}

var (
	negativeExponent = regexp.MustCompile(`⁻[⁰¹²³⁴-⁹]+`)
	lowered          = strings.NewReplacer("⁻", "−", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// typeset lays text out from the origin, as runs. An exponent is a run of small, raised characters,
// since the font lacks several superscripts. A character that it lacks is given a whole em, as a
// browser needs for Chinese, Japanese and Korean.
func (s textStyle) typeset(text string) (runs []label, width float64) {
	add := func(text string, style textStyle, rise float64) {
		if text != "" {
			face := style.face()
			known, boxes := withKnownGlyphs(text)
			length := face.Width(known).Points() + float64(boxes)*(style.size-face.Width("□").Points())
			runs = append(runs, label{text, point{width, -rise}, length, style})
			width += length
		}
	}
	small, end := s, 0
	small.size *= 0.75
	for _, span := range negativeExponent.FindAllStringIndex(text, -1) {
		add(text[end:span[0]], s, 0)
		add(lowered.Replace(text[span[0]:span[1]]), small, 0.35*s.size)
		end = span[1]
	}
	add(text[end:], s, 0)
	return runs, width
}

func (s textStyle) measure(text string) float64 {
	_, width := s.typeset(text)
	return width
}

// widest returns the room that a column of texts needs, up to limit.
func (s textStyle) widest(texts []string, limit float64) float64 {
	var width float64
	for _, text := range texts {
		width = max(width, s.measure(s.fit(text, limit)))
	}
	return width
}

// longestLine is more characters than a line can show. It bounds the work on a huge label.
const longestLine = 300

// fit cleans text and shortens it to width. It cuts the middle, as ids often differ only at the end.
func (s textStyle) fit(text string, width float64) string {
	runes := []rune(clean(text))
	if len(runes) <= longestLine && s.measure(string(runes)) <= width {
		return string(runes)
	}
	keep := func(n int) string { return string(runes[:n-n/3]) + "…" + string(runes[len(runes)-n/3:]) }
	return keep(sort.Search(min(len(runes), longestLine), func(n int) bool { return s.measure(keep(n+1)) > width }))
}

// wrap breaks text where it may, and fits what is left into the last line allowed.
func (s textStyle) wrap(text string, width float64, maxLines int) []string {
	var lines []string
	rest := clean(text)
	for len(lines) < maxLines-1 && s.fit(rest, width) != rest {
		end := 0
		for i := range rest {
			if !breaksAfter(rest, i) {
				continue
			}
			if s.measure(rest[:i+1]) > width {
				break
			}
			end = i + 1
		}
		if end == 0 {
			break
		}
		lines, rest = append(lines, clean(rest[:end])), clean(rest[end:])
	}
	return append(lines, s.fit(rest, width))
}

// breaksAfter allows a break between words, and between the parts of a file's name, but none in "p = 2.5 × 10⁻⁴".
func breaksAfter(text string, i int) bool {
	before, after := text[:i], text[i+1:]
	switch text[i] {
	case ' ':
		return !strings.HasSuffix(before, " =") && !strings.HasSuffix(before, " ×") &&
			!strings.HasPrefix(after, "= ") && !strings.HasPrefix(after, "× ")
	case '.':
		return after != "" && unicode.IsLetter(rune(after[0]))
	}
	return text[i] == '_'
}
