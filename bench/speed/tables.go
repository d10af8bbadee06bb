package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/nacre-omics/nacre/bench/rig"
)

func clinicalFile(samples int) string {
	return cachedFile(fmt.Sprintf("patients-%d.tsv", samples), func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		fmt.Fprintln(out, "sample\ttime\tevent\tage\tstage\tsubtype")
		for j := range samples {
			fmt.Fprintf(out, "case%d\t%.0f\t%d\t%d\tstage %d\ttype %d\n",
				j, 900*random.ExpFloat64()/(1+float64(j%5)/8), random.IntN(2), 30+random.IntN(50), 1+random.IntN(4), j%5)
		}
	})
}

func pairsFile(pairs int) string {
	return cachedFile(fmt.Sprintf("pairs-%d.txt", pairs), func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		fmt.Fprintln(out, "protein1 protein2 combined_score")
		for range pairs {
			fmt.Fprintf(out, "Gene%d Gene%d %d\n", random.IntN(20000), random.IntN(20000), 150+random.IntN(850))
		}
	})
}

func setsFile(sets int) string {
	return cachedFile(fmt.Sprintf("sets-%d.gmt", sets), func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		for set := range sets {
			fmt.Fprintf(out, "set%d\trandom genes", set)
			for range int(8 * math.Pow(40, random.Float64())) {
				fmt.Fprintf(out, "\tGene%d", random.IntN(20000))
			}
			fmt.Fprintln(out)
		}
	})
}

// cancerTypesFile is like a study of all cancers: groups of very unequal size, whose hazards differ severalfold.
func cancerTypesFile(patients, groups int) string {
	return cachedFile(fmt.Sprintf("types-%d-%d.tsv", patients, groups), func(out *bufio.Writer) {
		random, hazards := rand.New(rand.NewPCG(1+*vary, 1)), make([]float64, groups)
		for group := range hazards {
			hazards[group] = math.Exp(random.NormFloat64())
		}
		fmt.Fprintln(out, "sample\ttime\tevent\ttype")
		for j := range patients {
			group := min(random.IntN(groups), random.IntN(groups+groups/4))
			death, censoring, event := 3000*random.ExpFloat64()/hazards[group], 1500*random.ExpFloat64(), 0
			if death < censoring {
				event = 1
			}
			fmt.Fprintf(out, "case%d\t%.0f\t%d\ttype %d\n", j, math.Ceil(min(death, censoring)), event, group)
		}
	})
}

// renamedGO is GO's biological processes, with the genes named as in a [shape].
func renamedGO() string {
	return cachedFile("go.gmt", func(out *bufio.Writer) {
		file := rig.Must(os.Open(rig.Real("gene_sets", "go_bp_human.gmt.gz")))
		defer file.Close()
		numbers := map[string]int{}
		for line := range strings.Lines(string(rig.Must(io.ReadAll(rig.Must(gzip.NewReader(file)))))) {
			cells := strings.Split(strings.TrimSpace(line), "\t")
			fmt.Fprintf(out, "%s\t%s", cells[0], cells[1])
			for _, gene := range cells[2:] {
				if _, seen := numbers[gene]; !seen {
					numbers[gene] = len(numbers)
				}
				fmt.Fprintf(out, "\tGene%d", numbers[gene])
			}
			fmt.Fprintln(out)
		}
	})
}
