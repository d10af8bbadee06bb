// Package random derives independent random streams from one seed.
//
// A stream is named by the seed, a purpose such as "consensus", and a number. Each resample or
// permutation takes the stream with its own number, so no result depends on which thread ran it.
package random

import (
	"math/bits"
	"math/rand/v2"
)

// Stream returns the random stream with the given seed, purpose and number.
func Stream(seed uint64, purpose string, number int) *rand.Rand {
	source := NewFamily(seed, purpose).Source(number)
	return rand.New(&source)
}

// A Family is all the streams of one seed and purpose. Hot loops use it in place of [Stream],
// since starting one of its sources takes a few instructions and no allocation.
type Family struct{ key uint64 }

// NewFamily returns the family with the given seed and purpose.
func NewFamily(seed uint64, purpose string) Family {
	key := mix(seed + golden)
	for _, letter := range []byte(purpose) {
		key = mix(key + golden + uint64(letter))
	}
	return Family{key}
}

// Source returns the generator behind the stream with the given number.
func (f Family) Source(number int) Source {
	return Source{mix(f.key + golden*uint64(number))}
}

// A Source is a SplitMix64 generator (Steele, Lea and Flood 2014). It implements [rand.Source].
type Source struct{ state uint64 }

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	s.state += golden
	return mix(s.state)
}

// Below returns a number in [0, n), for n > 0. It never redraws, so each number's probability is
// off by up to 2⁻⁶⁴, which no feasible number of draws could reveal.
func (s *Source) Below(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// golden is 2⁶⁴ divided by the golden ratio, made odd.
const golden = 0x9e3779b97f4a7c15

// mix is a bijection in which each input bit flips each output bit half of the time.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
