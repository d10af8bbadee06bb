package interactions

import (
	"bytes"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/result"
)

// evidence reads the columns in which BioGRID says what kind of interaction a row is. Any may be absent.
type evidence struct {
	system, organismA, organismB int
	genetic, acrossSpecies       ingest.Tally
}

func findEvidence(header []string) *evidence {
	keys := table.NameKeys(header)
	return &evidence{
		system:    table.Words("experimentalsystemtype").Find(keys),
		organismA: table.Words("organismidinteractora organisminteractora organismaid").Find(keys),
		organismB: table.Words("organismidinteractorb organisminteractorb organismbid").Find(keys),
	}
}

// isNoBinding reports whether a row is anything but two proteins of one species in contact.
func (e *evidence) isNoBinding(r *table.Row) bool {
	a, b := r.Cell(e.organismA), r.Cell(e.organismB)
	switch {
	case bytes.EqualFold(r.Cell(e.system), []byte("genetic")):
		e.genetic.AddLine(r.First)
	case len(a) > 0 && len(b) > 0 && !bytes.Equal(a, b):
		e.acrossSpecies.AddLine(r.First)
	default:
		return false
	}
	return true
}

func (e *evidence) note(notes *result.Notes) {
	e.genetic.Note(notes, "genetic_interactions", "Genetic interactions were left out, since they need no contact between proteins.")
	e.acrossSpecies.Note(notes, "across_species", "Pairs of proteins from two species were left out.")
}
