package figure

import (
	"maps"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// A scatter draws about maxPatients at most, but fewestDrawn of each subtype.
const maxPatients, fewestDrawn = 10_000, 200

// Patients draws each patient at its first two principal components, by subtype.
func Patients(patients []result.Patient, names Naming) Figure {
	s := newSheet("Patients by subtype")
	var xs, ys []float64
	members := map[int][]result.Patient{}
	for _, p := range patients {
		if !p.PC1.IsNull() && !p.PC2.IsNull() {
			xs, ys = append(xs, float64(p.PC1)), append(ys, float64(p.PC2))
			members[p.Subtype] = append(members[p.Subtype], p)
		}
	}
	if len(xs) == 0 {
		return s.finishWith("No patient has coordinates to draw.")
	}

	// Shape is a second cue beside colour, until the symbols are too small to have one.
	radius := min(max(45/math.Sqrt(float64(len(xs))), 1.2), 3.2)
	shapes := []symbol{circle, triangle, square, diamond}
	if radius < 1.5 {
		shapes = shapes[:1]
	}
	shapeOf := func(subtype int) symbol { return shapes[max(subtype-1, 0)%len(shapes)] }
	subtypes := slices.Sorted(maps.Keys(members)) // the largest first, so that it hides no other
	var entries []legendEntry
	for _, subtype := range subtypes {
		name := withSize(names.name(subtype), len(members[subtype]))
		entries = append(entries, s.symbolEntry(name, shapeOf(subtype), pen{fill: groupColor(subtype)}, 3.2))
	}
	s.legend(entries)

	x, y := covering(xs...).padded(), covering(ys...).padded()
	p := panel{box{margin + yAxisRoom(y), s.cursor + 4, rightEdge, s.cursor + 344}, x, y}
	s.yAxis(p, "Principal component 2")
	s.xAxis(p, "Principal component 1", x.ticks(8))
	for _, subtype := range subtypes {
		var centers []point
		for _, patient := range thinned(members[subtype], max(fewestDrawn, len(members[subtype])*maxPatients/len(xs))) {
			centers = append(centers, p.at(float64(patient.PC1), float64(patient.PC2)))
		}
		s.symbols(shapeOf(subtype), pen{fill: translucent(groupColor(subtype), 0.8)}, radius, centers...)
	}
	note := "The components are those of the fused similarity or, in a joint job, the first two factors."
	if len(xs) > maxPatients {
		note += " About " + prose.Count(maxPatients, "patient") + " are drawn."
	}
	if absent := len(patients) - len(xs); absent > 0 {
		note += " Left out for lack of coordinates: " + prose.Count(absent, "patient") + "."
	}
	s.paragraph(noteText, note)
	return s.finish()
}
