package input

// MayHaveGaps reports whether the layer has gaps, or may come to have as it is prepared.
func (l Layer) MayHaveGaps() bool { return l.hasGaps }
