package demo

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nacre-omics/nacre/algorithms/simulate"
)

// Cohort is the demo's cohort, which is also what nacre simulate writes by default.
var Cohort = simulate.Options{Patients: 200, Noise: 0.8, Seed: 1}

// A File is a file's name and its content.
type File struct {
	Name    string
	Route   string // that uploads it; empty for the truth, which is not uploaded
	Content []byte
}

func gene(number int) string { return fmt.Sprintf("GENE%03d", number+1) }

func patient(number int) string { return fmt.Sprintf("P%03d", number+1) }

func subtype(p simulate.Patient) string { return string(rune('A' + p.Subtype)) }

// Files writes a simulated cohort as a lab would hold it. The three layers come first.
func Files(c simulate.Cohort) []File {
	var clinical, ppi, targets, pathways, modules, subtypes bytes.Buffer
	fmt.Fprintln(&clinical, "sample\tdays\tevent\tage\tsex\ttrue_subtype")
	fmt.Fprintln(&subtypes, "sample\tsubtype")
	for i, p := range c.Patients {
		sex := map[bool]string{true: "female", false: "male"}[p.Female]
		fmt.Fprintf(&clinical, "%s\t%d\t%t\t%d\t%s\t%s\n", patient(i), p.Days, p.Died, p.Age, sex, subtype(p))
		fmt.Fprintf(&subtypes, "%s\t%s\n", patient(i), subtype(p))
	}
	fmt.Fprintln(&ppi, "gene_a\tgene_b")
	for _, pair := range c.Pairs {
		fmt.Fprintf(&ppi, "%s\t%s\n", gene(pair[0]), gene(pair[1]))
	}
	fmt.Fprintln(&targets, "regulator\ttarget")
	for regulator, genes := range c.Regulators {
		for _, target := range genes {
			fmt.Fprintf(&targets, "TF%02d\t%s\n", regulator+1, gene(target))
		}
	}
	for i, genes := range c.Pathways {
		description := "Random genes"
		if i < simulate.Modules {
			description = fmt.Sprint("Mostly planted module ", i+1)
		}
		writeSet(&pathways, fmt.Sprintf("PATHWAY_%02d", i+1), description, genes)
	}
	for module := range simulate.Modules {
		genes := make([]int, simulate.ModuleSize)
		for i := range genes {
			genes[i] = module*simulate.ModuleSize + i
		}
		writeSet(&modules, fmt.Sprint("planted_", module+1), "A true module", genes)
	}
	return []File{
		{"mrna.tsv", "matrix?name=mrna", matrix(c.MRNA)},
		{"protein.tsv", "matrix?name=protein", matrix(c.Protein)},
		{"methylation.tsv", "matrix?name=methylation", matrix(c.Methylation)},
		{"clinical.tsv", "clinical?name=clinical", clinical.Bytes()},
		{"ppi.tsv", "interactions?type=ppi&name=ppi", ppi.Bytes()},
		{"tf_targets.tsv", "interactions?type=regulatory&name=tf_targets", targets.Bytes()},
		{"pathways.gmt", "gene-sets?name=pathways", pathways.Bytes()},
		{"true_modules.gmt", "gene-sets?name=true_modules", modules.Bytes()},
		{"true_subtypes.tsv", "", subtypes.Bytes()},
	}
}

func writeSet(out *bytes.Buffer, name, description string, genes []int) {
	fmt.Fprint(out, name, "\t", description)
	for _, g := range genes {
		fmt.Fprint(out, "\t", gene(g))
	}
	fmt.Fprintln(out)
}

func matrix(layer simulate.Layer) []byte {
	text := []byte("feature")
	for i := range layer.Values.Columns {
		text = append(append(text, '\t'), patient(i)...)
	}
	for row := range layer.Values.Rows {
		if layer.Genes == nil {
			text = fmt.Appendf(text, "\ncg%05d", row+1)
		} else {
			text = append(append(text, '\n'), gene(layer.Genes[row])...)
		}
		for _, v := range layer.Values.Row(row) {
			text = fmt.Appendf(text, "\t%.3f", v)
		}
	}
	return append(text, '\n')
}

// Write saves files in a directory, making it if need be.
func Write(dir string, files []File) error {
	err := os.MkdirAll(dir, 0o755)
	for _, file := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, file.Name), file.Content, 0o644)
		}
	}
	return err
}
