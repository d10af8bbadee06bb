package joint

import (
	"compress/gzip"
	"context"
	"encoding/csv"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/simulate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func whole(values kernel.Matrix[float64]) fusion.Layer {
	patients := make([]int, values.Columns)
	for i := range patients {
		patients[i] = i
	}
	return fusion.Layer{Values: values, Patients: patients, Standardize: true}
}

// without takes some patients out of a layer that has all.
func without(l fusion.Layer, lacks func(patient int) bool) fusion.Layer {
	l.Patients = slices.DeleteFunc(slices.Clone(l.Patients), lacks)
	l.Values = l.Values.SelectColumns(l.Patients)
	return l
}

// readLayer reads a table with no gaps, and puts its samples in order.
func readLayer(t *testing.T, path string) fusion.Layer {
	file := must(os.Open(path))
	t.Cleanup(func() { file.Close() })
	var text io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		text = must(gzip.NewReader(file))
	}
	reader := csv.NewReader(text)
	reader.Comma = '\t'
	samples, records := must(reader.Read())[1:], must(reader.ReadAll())
	values := kernel.NewMatrix[float64](len(records), len(records[0])-1)
	for i, record := range records {
		for j, cell := range record[1:] {
			values.Row(i)[j] = must(strconv.ParseFloat(cell, 64))
		}
	}
	order := whole(values).Patients
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(samples[a], samples[b]) })
	return whole(values.SelectColumns(order))
}

// gaussianLayers draws one cloud, in which the layers share so many hidden variables of falling size.
func gaussianLayers(r *rand.Rand, patients, hidden int, features ...int) (layers []fusion.Layer) {
	normal := func(rows, columns int) kernel.Matrix[float64] {
		m := kernel.NewMatrix[float64](rows, columns)
		for i := range m.Data {
			m.Data[i] = r.NormFloat64()
		}
		return m
	}
	variables := normal(hidden, patients)
	for _, size := range features {
		loadings := normal(size, hidden)
		for i := range loadings.Data {
			loadings.Data[i] /= float64(1 + i%hidden)
		}
		values := loadings.Times(variables)
		for i := range values.Data {
			values.Data[i] += r.NormFloat64()
		}
		layers = append(layers, whole(values))
	}
	return layers
}

func simulated(opts simulate.Options) (layers []fusion.Layer, truth []int) {
	c := simulate.New(opts)
	for _, p := range c.Patients {
		truth = append(truth, p.Subtype)
	}
	return []fusion.Layer{whole(c.MRNA.Values), whole(c.Protein.Values), whole(c.Methylation.Values)}, truth
}

func subtypesOf(ctx context.Context, f *Factors, clusters int) []int {
	network := must(Link(ctx, f.Scores, fusion.DefaultKernel(f.Scores.Columns), 1))
	return must(network.Subtypes(ctx, must(network.Spectrum(ctx, clusters, cluster.Rough, false)), clusters))
}
