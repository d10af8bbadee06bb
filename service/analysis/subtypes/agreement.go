package subtypes

import (
	"slices"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// ofSubtypes marks the rows of agreement that are about the subtypes, and not one layer's clusters.
const ofSubtypes = "subtypes"

// agreement compares the subtypes with each layer's own clusters, and all of them with each column.
func (c *clustering) agreement(cohort input.Cohort, columns []input.Column) (rows []result.Agreement) {
	names, clusterings := []string{ofSubtypes}, [][]int{c.labels}
	for l, labels := range c.byLayer {
		own := slices.Repeat([]int{-1}, len(cohort.Patients))
		for column, patient := range cohort.Members[l] {
			own[patient] = labels[column]
		}
		names, clusterings = append(names, cohort.Layers[l].Name), append(clusterings, own)
		row := compareLabels(c.labels, own, c.names())
		row.Of, row.With, row.Source = ofSubtypes, cohort.Layers[l].Name, "layer"
		rows = append(rows, row)
	}
	for _, column := range columns {
		compare := comparerFor(column, column.ValuesFor(cohort.Patients))
		for i, clusters := range clusterings {
			row := compare(clusters)
			row.Of, row.With, row.Source = names[i], column.Name, "clinical"
			rows = append(rows, row)
		}
	}
	return rows
}

// comparerFor ranks a measurement, and cross-tabulates anything else.
func comparerFor(column input.Column, values []string) func(clusters []int) result.Agreement {
	levels, places := input.LevelsOf(values)
	if !column.IsQuantity() || len(levels) <= input.MostNumericLabels {
		return func(clusters []int) result.Agreement { return compareLabels(clusters, places, levels) }
	}
	return func(clusters []int) result.Agreement {
		test, patients, reason := agreement.KruskalWallis(clusters, input.Quantities(values))
		return agreementRow("kruskal_wallis", patients, test, reason)
	}
}

func compareLabels(clusters, labels []int, names []string) result.Agreement {
	table := agreement.NewTable(clusters, labels)
	test, reason := table.ChiSquare()
	row := agreementRow("chi_square", table.Patients, test, reason)
	if table.Patients > 0 {
		row.NMI, row.ARI, row.Accuracy = result.Number(table.NMI()), result.Number(table.AdjustedRand()), result.Number(table.Accuracy())
	}
	for i, counts := range table.Counts {
		for j, count := range counts {
			row.Table = append(row.Table, result.TableCell{Cluster: table.Clusters[i] + 1, Label: names[table.Labels[j]], Patients: count})
		}
	}
	return row
}

func agreementRow(name string, patients int, test agreement.Test, reason error) result.Agreement {
	null := result.Null()
	row := result.Agreement{Test: name, Patients: patients, Statistic: null, PValue: null, Log10P: null, NMI: null, ARI: null, Accuracy: null}
	if reason != nil {
		row.Reason = result.Text(reason.Error())
		return row
	}
	row.Statistic, row.DF = result.Number(test.Statistic), test.DF
	row.PValue, row.Log10P = result.Number(test.P().Value()), result.Number(test.P().Log10())
	return row
}
