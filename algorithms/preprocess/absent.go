package preprocess

import "fmt"

// An AbsentError names samples that lack the layer. Prepare it again without them, so that they
// sway no filter.
type AbsentError struct {
	Samples []int // places in Source.Samples, rising
}

func (e *AbsentError) Error() string { return fmt.Sprintf("%d samples lack the layer", len(e.Samples)) }

// nearlyEmpty returns the samples with no value, or under a tenth as many as the median sample. It
// looks before the filters, or a few such samples would have all the features that they lack dropped.
func nearlyEmpty(s *selection, totals []float64) (absent []int) {
	present := make([]float64, len(s.gaps))
	for sample, gaps := range s.gaps {
		present[sample] = float64(s.offered - gaps)
	}
	usual := Median(present)
	for sample, gaps := range s.gaps {
		values := float64(s.offered - gaps)
		hasNoCounts := totals != nil && totals[sample] == 0
		if hasNoCounts || gaps > 0 && (values == 0 || 10*values < usual) {
			absent = append(absent, sample)
		}
	}
	return absent
}

// mostlyGaps returns the samples that lack over 90% of the kept features.
func (l *Layer) mostlyGaps() (absent []int) {
	for sample, gaps := range l.GapsOf {
		if 10*gaps > 9*len(l.Features) {
			absent = append(absent, sample)
		}
	}
	return absent
}
