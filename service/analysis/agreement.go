package analysis

import (
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/service/result"
)

// A numeric column with more distinct values than this is a measurement, not a label.
const mostNumericLabels = 10

// publishAgreement compares the subtypes with each layer's own clusters, and all of them with each column.
func (p *subtypePipeline) publishAgreement(s *subtypes) {
	names, clusterings := []string{string(result.SplitSubtypes)}, [][]int{s.labels}
	var rows []result.Agreement
	var clusterNames []string
	for cluster := range s.count {
		clusterNames = append(clusterNames, strconv.Itoa(cluster+1))
	}
	for l, labels := range s.byLayer {
		own := slices.Repeat([]int{-1}, len(p.patients))
		for column, patient := range p.members[l] {
			own[patient] = labels[column]
		}
		names, clusterings = append(names, p.layers[l].Name), append(clusterings, own)
		row := compareLabels(s.labels, own, clusterNames)
		row.Of, row.With, row.Source = names[0], p.layers[l].Name, "layer"
		rows = append(rows, row)
	}
	for _, column := range p.compared {
		values := column.valuesFor(p.patients)
		levels, places := levelsOf(values)
		for i, clusters := range clusterings {
			var row result.Agreement
			if column.isQuantity() && len(levels) > mostNumericLabels {
				test, patients, err := agreement.KruskalWallis(clusters, quantities(values))
				row = agreementRow("kruskal_wallis", patients, test, err)
			} else {
				row = compareLabels(clusters, places, levels)
			}
			row.Of, row.With, row.Source = names[i], column.Name, "clinical"
			rows = append(rows, row)
		}
	}
	publish(p.Study, result.Agreements, rows)
}

func compareLabels(clusters, labels []int, names []string) result.Agreement {
	table := agreement.NewTable(clusters, labels)
	test, err := table.ChiSquare()
	row := agreementRow("chi_square", table.Patients, test, err)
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

func agreementRow(name string, patients int, test agreement.Test, err error) result.Agreement {
	null := result.Null()
	row := result.Agreement{Test: name, Patients: patients, Statistic: null, PValue: null, Log10P: null, NMI: null, ARI: null, Accuracy: null}
	if err != nil {
		row.Reason = result.Text(err.Error())
		return row
	}
	row.Statistic, row.DF, row.PValue, row.Log10P = result.Number(test.Statistic), test.DF, result.Number(test.P().Value()), result.Number(test.P().Log10())
	return row
}
