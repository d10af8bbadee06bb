package figure

import (
	"image/color"
	"math"
)

var (
	white    = rgb(0xffffff)
	ink      = rgb(0x1a1a1a)
	mutedInk = rgb(0x595959)
	missing  = rgb(0xb3b3b3)
	gridLine = rgb(0xe8e8e8)

	// Six colours of Okabe and Ito, then four dark or dull ones that stay apart from them for
	// colour-blind readers.
	palette = []color.NRGBA{
		rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00),
		rgb(0x56b4e9), rgb(0x332288), rgb(0x882255), rgb(0xddcc77), rgb(0x222222),
	}
	primary, accent = palette[0], palette[1]

	// ColorBrewer's YlGnBu and RdBu.
	sequential = ramp{rgb(0xffffd9), rgb(0xc7e9b4), rgb(0x41b6c4), rgb(0x225ea8), rgb(0x081d58)}
	diverging  = ramp{rgb(0x2166ac), rgb(0x92c5de), rgb(0xf7f7f7), rgb(0xf4a582), rgb(0xb2182b)}
)

// groupColor returns the colour of a subtype in every figure. The first ten suit colour-blind
// readers, and later ones are lighter and darker shades of them. Below 1 it is grey.
func groupColor(number int) color.NRGBA {
	if number < 1 {
		return missing
	}
	base, round := palette[(number-1)%len(palette)], (number-1)/len(palette)
	shades := []color.NRGBA{base, mix(base, white, 0.45), mix(base, rgb(0), 0.4), mix(base, white, 0.22), mix(base, mutedInk, 0.5)}
	return shades[round%len(shades)]
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

func mix(from, to color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-share) + float64(b)*share)) }
	return color.NRGBA{R: channel(from.R, to.R), G: channel(from.G, to.G), B: channel(from.B, to.B), A: 255}
}

// inkOn returns the colour of text that is legible on a background.
func inkOn(background color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 140 {
		return white
	}
	return ink
}

// A ramp is evenly spaced colours to blend between.
type ramp []color.NRGBA

// at returns the colour a share of the way along.
func (r ramp) at(share float64) color.NRGBA {
	position := share * float64(len(r)-1)
	i := min(int(position), len(r)-2)
	return mix(r[i], r[i+1], position-float64(i))
}

// A colorScale colours the values of an interval. Values beyond it get the colour of its end.
type colorScale struct {
	title string
	interval
	ramp
}

func (s colorScale) color(value float64) color.NRGBA {
	if math.IsNaN(value) {
		return missing
	}
	return s.at(s.share(value))
}
