// Package upgrade rewrites what release 0.1.0 stored, version 1 of the stored form, as package codec
// writes it. It is the only code that knows gob.
//
// The types here are those of that release, and never change. A column that was added since is
// therefore absent from a rewritten table, and reads as null.
package upgrade

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// A rewriter reads one stream of version 1, and writes it anew.
type rewriter func(in *bufio.Reader, out io.Writer) error

// The rewriters of datasets' content, by kind.
var contents = map[string]rewriter{
	"matrix": record[matrixContent], "interactions": record[interactions], "gene-sets": record[geneSets], "clinical": record[clinical],
}

// The rewriters of jobs' results, by name. A name that ends in a slash stands for all below it.
var results = map[string]rewriter{
	"modules": table[Module], "genes": table[gene], "genes/": geneKeys, "network": table[edge],
	"module-scores": table[moduleScore], "gene-survival": table[geneSurvival],
	"sweep-runs": table[sweepRun], "sweep-genes": table[sweepGene], "sweep-terms": table[sweepTerm], "evaluation": table[evaluation],
	"subtypes": table[patient], "cluster-counts": table[clusterCount], "agreement": table[agreement],
	"features": table[marker], "core-genes": table[coreGene], "predictions": table[prediction],
	"similarity": matrix(true), "similarity/": matrix(true), "consensus": matrix(true), "feature-values": matrix(false),
	"enrichment": table[enrichment], "survival": table[SurvivalTest], "survival/": table[comparison],
}

// FromVersion1 is the [store.Rewriter] of version 1.
func FromVersion1(old store.OldStream) func(io.Writer) error {
	if !old.OfJob && old.Name == codec.ValuesStream {
		return nil // its form has not changed
	}
	rewrite := contents[old.Kind]
	if old.OfJob {
		rewrite = results[strings.SplitAfter(old.Name, "/")[0]]
	}
	return func(out io.Writer) error {
		if rewrite == nil {
			return unreadable(fmt.Errorf("version 1 had no stream %q", old.Name))
		}
		return rewrite(bufio.NewReader(old.Content), out) // gob reads no further than it must from a ByteReader
	}
}

func unreadable(cause error) error { return fmt.Errorf("%w: %w", store.ErrUnreadable, cause) }

// record rewrites one gob.
func record[Content any](in *bufio.Reader, out io.Writer) error {
	var content Content
	if err := gob.NewDecoder(in).Decode(&content); err != nil {
		return unreadable(err)
	}
	return codec.WriteRecord(out, &content)
}

// eachBatch reads a table, which was the number of rows and then the rows in batches.
func eachBatch[Row any](in *bufio.Reader, visit func(...Row)) error {
	decoder, left := gob.NewDecoder(in), 0
	if err := decoder.Decode(&left); err != nil {
		return unreadable(err)
	}
	for left > 0 {
		var batch []Row // a new one, since gob leaves a field alone if its value is zero
		if err := decoder.Decode(&batch); err != nil {
			return unreadable(err)
		}
		visit(batch...)
		left -= len(batch)
	}
	return nil
}

func table[Row any](in *bufio.Reader, out io.Writer) error {
	return codec.WriteTable(out, func(add func(...Row)) error { return eachBatch(in, add) })
}

func geneKeys(in *bufio.Reader, out io.Writer) error {
	return codec.WriteTable(out, func(add func(...geneKey)) error {
		return eachBatch(in, func(keys ...string) {
			for _, key := range keys {
				add(geneKey{key})
			}
		})
	})
}

// matrix rewrites the ids as a gob, and then rows of little-endian float32. A symmetric matrix had
// only its lower triangle, which is all that [codec.WriteMatrix] looks at.
func matrix(symmetric bool) rewriter {
	return func(in *bufio.Reader, out io.Writer) error {
		var ids struct{ Samples, Features, Layers []string }
		if err := gob.NewDecoder(in).Decode(&ids); err != nil {
			return unreadable(err)
		}
		m := result.Matrix{Samples: ids.Samples}
		if !symmetric {
			m.Features, m.Layers = append([]string{}, ids.Features...), append([]string{}, ids.Layers...)
		}
		encoded, values := make([]byte, 4*len(m.Samples)), make([]float32, len(m.Samples))
		m.Scan = func(rows []int, visit func(int, []float32) error) error {
			for _, row := range rows {
				stored := len(values)
				if symmetric {
					stored = row + 1
				}
				if _, err := io.ReadFull(in, encoded[:4*stored]); err != nil {
					return unreadable(err)
				}
				for i := range stored {
					values[i] = math.Float32frombits(binary.LittleEndian.Uint32(encoded[4*i:]))
				}
				if err := visit(row, values); err != nil {
					return err
				}
			}
			return nil
		}
		return codec.WriteMatrix(out, m)
	}
}
