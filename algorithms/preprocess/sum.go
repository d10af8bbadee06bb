package preprocess

// A sum carries its own rounding error (Knuth's two-sum), so that the order of its terms does not show.
type sum struct {
	rounded, lost float64
	terms         int
}

func (s *sum) add(term float64) {
	next := s.rounded + term
	taken := next - s.rounded
	s.lost += (s.rounded - (next - taken)) + (term - taken)
	s.rounded = next
	s.terms++
}

func (s sum) total() float64 { return s.rounded + s.lost }
