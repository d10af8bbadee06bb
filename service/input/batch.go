package input

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/combat"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// A correction is the clinical columns by which a layer is rid of its batch effects.
type correction struct {
	field   string // the layer's, in the request
	batch   Column
	protect []Column
	batches int
}

// OpenTables is [OpenClinical] for their columns alone, with no notes on survival.
func OpenTables(ctx context.Context, s *study.Study, tables model.ClinicalTables) (*Clinical, error) {
	notes := s.Notes
	defer func() { s.Notes = notes }()
	return OpenClinical(ctx, s, model.ClinicalOptions{Clinical: tables.Clinical, Categorical: tables.Categorical})
}

// OpenBatches finds the columns that the layers' batch and protect name, and checks them for the
// samples in use, so call it after any join. It reads the tables only if some layer has a batch.
func OpenBatches(ctx context.Context, s *study.Study, layers []Layer, tables model.ClinicalTables) ([]Layer, error) {
	if !slices.ContainsFunc(layers, func(l Layer) bool { return l.Batch != "" }) {
		return layers, nil
	}
	clinical, err := OpenTables(ctx, s, tables)
	layers = slices.Clone(layers)
	for i := 0; i < len(layers) && err == nil; i++ {
		if layers[i].Batch != "" {
			layers[i].correction, err = findCorrection(clinical, fmt.Sprintf("layers[%d]", i), layers[i])
		}
	}
	return layers, err
}

func findCorrection(clinical *Clinical, field string, l Layer) (*correction, error) {
	batch, err := clinical.Columns(field+".batch", []string{l.Batch})
	if err != nil {
		return nil, err
	}
	protect, err := clinical.Columns(field+".protect", l.Protect)
	if err != nil {
		return nil, err
	}
	c := &correction{field: field, batch: batch[0], protect: protect}
	_, levels, err := c.design(l.Samples)
	c.batches = len(levels)
	return c, err
}

// BatchColumn returns the column of the layer's batches, if it has one.
func (l Layer) BatchColumn() (column Column, has bool) {
	if l.correction == nil {
		return column, false
	}
	return l.correction.batch, true
}

// design also returns the names of the batches.
func (c *correction) design(samples []string) (*combat.Design, []string, error) {
	values, err := valuesOfAll(c.field+".batch", c.batch, samples)
	if err != nil {
		return nil, nil, err
	}
	batches, batchOf := LevelsOf(values)
	if err := c.batch.CheckTyping(c.field+".batch", batches); err != nil {
		return nil, nil, err
	}
	var covariates [][]float64
	var columnOf []string
	for _, column := range c.protect {
		more, err := covariatesOf(c.field+".protect", column, samples)
		if err != nil {
			return nil, nil, err
		}
		covariates = append(covariates, more...)
		columnOf = append(columnOf, slices.Repeat([]string{column.Name}, len(more))...)
	}
	design, err := combat.NewDesign(batchOf, covariates)
	lone, isLone := errors.AsType[*combat.LoneSampleError](err)
	confounded, isConfounded := errors.AsType[*combat.ConfoundedError](err)
	switch {
	case isLone:
		err = problem.Invalid("%s.batch: the batch %s of the column %s has only the sample %s, so its effect cannot be estimated. "+
			"Leave that sample out, or join it to another batch.", c.field, problem.Quote(batches[lone.Batch]),
			problem.Quote(c.batch.Name), problem.Quote(samples[slices.Index(batchOf, lone.Batch)]))
	case isConfounded:
		err = problem.Invalid("%s.protect: the column %s is confounded with the batches in %s, so their effects cannot be told apart.",
			c.field, problem.Quote(columnOf[confounded.Covariate]), problem.Quote(c.batch.Name))
	case err != nil:
		err = problem.Invalid("%s.protect: %v. Protect fewer columns.", c.field, err)
	}
	return design, batches, err
}

// valuesOfAll refuses a column that has no value for some sample.
func valuesOfAll(field string, column Column, samples []string) ([]string, error) {
	values := column.ValuesFor(samples)
	var lacking []string
	for i, value := range values {
		if value == "" {
			lacking = append(lacking, samples[i])
		}
	}
	if lacking == nil {
		return values, nil
	}
	return nil, problem.New(problem.UnmatchedIDs,
		"%s: the column %s has no value for %d of the %d samples: %s. Its table has %s. Add the values, or use exclude_samples.",
		field, problem.Quote(column.Name), len(lacking), len(samples), problem.Examples(lacking), problem.Examples(column.Table.IDs))
}

// covariatesOf returns a quantity as it is, and for labels an indicator of each level but the first.
func covariatesOf(field string, column Column, samples []string) ([][]float64, error) {
	values, err := valuesOfAll(field, column, samples)
	if err != nil || column.IsQuantity() {
		return [][]float64{Quantities(values)}, err
	}
	levels, levelOf := LevelsOf(values)
	if err := column.CheckGroups(field, levels); err != nil {
		return nil, err
	}
	indicators := make([][]float64, len(levels))
	for level := range indicators {
		indicators[level] = make([]float64, len(samples))
	}
	for sample, level := range levelOf {
		indicators[level][sample] = 1
	}
	return indicators[1:], nil
}

// removeBatches corrects the values in place, and returns the rows that it had to leave as they were.
func (l Layer) removeBatches(ctx context.Context, values kernel.Matrix[float64]) (unchanged []int, err error) {
	if l.Batch == "" {
		return nil, nil
	}
	if l.correction == nil {
		return nil, errors.New("a layer has a batch, but its job did not call OpenBatches")
	}
	design, _, err := l.correction.design(l.Samples)
	if err != nil {
		return nil, err
	}
	return combat.Correct(study.Quiet(ctx), values, design)
}
