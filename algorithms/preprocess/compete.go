package preprocess

import "container/heap"

// compete gives the feature a free row, or that of a weaker feature.
func (s *selection) compete(feature int) {
	if len(s.weakest) < s.rows.Rows {
		s.features[feature].slot = len(s.weakest)
		s.weakest = append(s.weakest, feature)
		if len(s.weakest) == s.rows.Rows {
			heap.Init(s)
		}
	} else if loser := s.weakest[0]; s.weaker(loser, feature) {
		s.features[feature].slot, s.features[loser].slot = s.features[loser].slot, -1
		s.weakest[0] = feature
		heap.Fix(s, 0)
	}
}

func (s *selection) weaker(a, b int) bool {
	x, y := s.features[a].variance, s.features[b].variance
	return x < y || x == y && a > b
}

// The heap never grows or shrinks once it is ordered.
func (s *selection) Len() int           { return len(s.weakest) }
func (s *selection) Less(i, j int) bool { return s.weaker(s.weakest[i], s.weakest[j]) }
func (s *selection) Swap(i, j int)      { s.weakest[i], s.weakest[j] = s.weakest[j], s.weakest[i] }
func (*selection) Push(any)             {}
func (*selection) Pop() any             { return nil }
