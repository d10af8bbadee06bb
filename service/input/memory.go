package input

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/study"
)

// Sizes in bytes, for estimates of a job's memory.
const (
	Float64Bytes = 8
	Float32Bytes = 4

	stringBytes    = 16  // beside its text
	sliceBytes     = 24  // likewise
	idBytes        = 150 // a feature's numbers in the layer and among all genes, beside the text of its id and key
	rowTallyBytes  = 100 // what preparation records about each stored row
	sourceBytes    = 100 // a translated gene's list of source ids
	fitBytes       = 250 // a feature's model of its batches, beside a shift and a variance for each
	nameBytes      = 100 // a gene or a set of a library, with its key
	memberBytes    = 12  // a member of a set or an end of a pair, as stored and as renumbered
	setIndexBytes  = 40  // a member of a set, cut down to the analysed genes and indexed by gene
	knnCopiesTimes = 2.5 // imputation by neighbours holds the filled values, and packed copies for its search
)

// ValueBytes bounds the size of the layer's values once prepared.
func (l Layer) ValueBytes() int { return Float64Bytes * l.MostFeatures() * len(l.Samples) }

// LayerBytes returns what prepared layers hold, and what preparing them takes on top of that.
func LayerBytes(layers []Layer) (held, preparing int) {
	for _, l := range layers {
		held += l.ValueBytes() + idBytes*len(l.rowOf) + sourceBytes*len(l.sources)
		held += 2*textBytes(l.stored.Features) + 2*textBytes(l.stored.Samples)
		preparing += rowTallyBytes*len(l.rowOf) + preprocess.MergeBytes*l.repeatedFeatures()*len(l.Samples)
		if l.MostFeatures() < l.Features.Size() {
			preparing += Float64Bytes * min(preprocess.PanelFeatures, l.Features.Size()) * len(l.Samples)
		}
		if l.hasGaps { // the place of each, in a list that has grown
			held += sliceBytes*l.MostFeatures() + int(l.MaxMissing*float64(l.ValueBytes()))
		}
		if l.correction != nil {
			preparing += l.MostFeatures() * (fitBytes + 2*Float64Bytes*l.correction.batches)
		}
		needsFilling := l.hasGaps || l.options().Zeros == preprocess.ZerosAuto && l.isSmall()
		switch {
		case needsFilling && l.options().Impute == preprocess.ImputeKNN:
			preparing += int(knnCopiesTimes * float64(l.ValueBytes()))
		case needsFilling || l.TopFeatures > 0:
			preparing += l.ValueBytes()
		}
	}
	return held, preparing
}

func (l Layer) repeatedFeatures() (repeated int) {
	rows := make([]int32, l.Features.Size())
	for _, feature := range l.rowOf {
		rows[feature]++
		if rows[feature] == 2 {
			repeated++
		}
	}
	return repeated
}

// isSmall reports whether the layer takes too little memory to be worth a look at its values.
func (l Layer) isSmall() bool { return l.ValueBytes() < 8<<20 && len(l.Samples) < 2000 }

// mayGainGaps reports whether zeros may become gaps, by the layer's first rows.
func (l Layer) mayGainGaps(ctx context.Context, s *study.Study) (bool, error) {
	zeros := l.options().Zeros
	if zeros != preprocess.ZerosAuto || l.isSmall() {
		return zeros == preprocess.ZerosMissing, nil
	}
	return preprocess.MayHoldIntensities(study.Quiet(ctx), l.rows(s))
}

// LargestLayer returns the most [Layer.ValueBytes] of any.
func LargestLayer(layers []Layer) (bytes int) {
	for _, l := range layers {
		bytes = max(bytes, l.ValueBytes())
	}
	return bytes
}

// LibraryBytes returns what libraries hold while they are in use.
func LibraryBytes(libraries []*Library) (bytes int) {
	for _, l := range libraries {
		bytes += nameBytes*(len(l.Genes)+len(l.Sets)) + memberBytes*l.Entries() + 2*textBytes(l.Genes)
		for _, set := range l.Sets {
			bytes += len(set.Name) + len(set.Description)
		}
		if l.Pairs == nil {
			bytes += setIndexBytes * l.Entries()
		}
	}
	return bytes
}

// Bytes returns what the tables hold.
func (c *Clinical) Bytes() (bytes int) {
	for _, table := range c.Tables {
		bytes += idBytes*len(table.IDs) + textBytes(table.IDs) + textBytes(table.Patients)
		for _, column := range table.Columns {
			bytes += stringBytes*len(column.Values) + textBytes(column.Values)
		}
	}
	return bytes
}

func textBytes(texts []string) (bytes int) {
	for _, text := range texts {
		bytes += len(text)
	}
	return bytes
}
