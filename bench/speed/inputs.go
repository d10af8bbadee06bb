package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/xuri/excelize/v2"

	"github.com/nacre-omics/nacre/bench/rig"
)

func cacheDir() string {
	dir := filepath.Join(rig.Must(os.UserCacheDir()), "nacre-bench")
	if *vary != 0 {
		dir = filepath.Join(dir, fmt.Sprint("varied-", *vary))
	}
	rig.Check(os.MkdirAll(dir, 0o755))
	return dir
}

// cached returns the path of an input, making it on first use.
func cached(name string, create func(path string)) string {
	path := filepath.Join(cacheDir(), name)
	if _, err := os.Stat(path); err != nil {
		create(path + ".part")
		rig.Check(os.Rename(path+".part", path))
	}
	return path
}

func cachedFile(name string, write func(out *bufio.Writer)) string {
	return cached(name, func(path string) {
		file := rig.Must(os.Create(path))
		out := bufio.NewWriterSize(file, 1<<20)
		write(out)
		rig.Check(out.Flush())
		rig.Check(file.Close())
	})
}

// varied returns a size as it is, or with -vary from three quarters to four thirds of it.
func varied(size int) int {
	if *vary == 0 {
		return size
	}
	return int(float64(size) * math.Pow(4.0/3, 2*rand.New(rand.NewPCG(*vary, uint64(size))).Float64()-1))
}

// layers are a cohort of four subtypes, whose features follow 40 programmes.
type layers struct {
	samples  int
	features []int
}

func (l layers) String() string {
	counts := make([]string, len(l.features))
	for i, features := range l.features {
		counts[i] = count(features)
	}
	return fmt.Sprintf("%s samples of %s features", count(l.samples), strings.Join(counts, " + "))
}

func (l layers) varied() layers {
	other := layers{samples: varied(l.samples)}
	for _, features := range l.features {
		other.features = append(other.features, varied(features))
	}
	return other
}

func (l layers) files() (paths []string) {
	sizes := strings.Fields(strings.Trim(fmt.Sprint(append([]int{l.samples}, l.features...)), "[]"))
	dir := cached("layers-"+strings.Join(sizes, "-"), func(dir string) {
		output(pythonCommand("make_layers.py", append([]string{dir, fmt.Sprint(1 + *vary)}, sizes...)...))
	})
	for i := range l.features {
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("layer%d.tsv", i)))
	}
	return paths
}

// A shape describes a matrix unlike those of layers: modules of very unequal size, heavy tails,
// shuffled ids, and five subtypes.
type shape struct {
	features, samples int
	gaps              float64
	counts            bool
}

func (s shape) String() string { return count(s.features) + " × " + count(s.samples) }

func (s shape) file() string {
	return cachedFile(fmt.Sprintf("matrix-%d-%d-%g-%t.tsv", s.features, s.samples, s.gaps, s.counts), func(out *bufio.Writer) {
		random, activity := rand.New(rand.NewPCG(uint64(s.features), uint64(s.samples))), make([][]float64, 150)
		for m := range activity {
			bySubtype := [5]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
			for j := range s.samples {
				activity[m] = append(activity[m], random.NormFloat64()+0.6*bySubtype[j%5])
			}
		}
		line := []byte("gene")
		for j := range s.samples {
			line = fmt.Appendf(line, "\tcase%d", j)
		}
		for _, gene := range random.Perm(s.features) {
			line = fmt.Appendf(line, "\nGene%d", gene)
			module, loading, level := activity[int(math.Pow(float64(len(activity)), random.Float64()))], random.ExpFloat64(), 4+8*random.Float64()
			for _, a := range module {
				switch v := level + 0.5*(loading*a+random.NormFloat64()*(0.5+random.ExpFloat64()/2)); {
				case random.Float64() < s.gaps:
					line = append(line, "\tNA"...)
				case s.counts:
					line = strconv.AppendInt(append(line, '\t'), int64(math.Exp2(min(v, 24))), 10)
				default:
					line = strconv.AppendFloat(append(line, '\t'), math.Round(v*1000)/1000, 'f', -1, 64)
				}
			}
			rig.Must(out.Write(line))
			line = line[:0]
		}
	})
}

// resaved writes a TSV file again in another form: "gz", "xlsx", or "csv" as a European spreadsheet writes it.
func resaved(path, form string) string {
	return cachedFile(filepath.Base(path)+"."+form, func(out *bufio.Writer) {
		text := string(rig.Must(os.ReadFile(path)))
		switch form {
		case "gz":
			packed := gzip.NewWriter(out)
			rig.Must(io.WriteString(packed, text))
			rig.Check(packed.Close())
		case "csv":
			rig.Must(strings.NewReplacer("\t", ";", ".", ",", "\n", "\r\n").WriteString(out, text))
		case "xlsx":
			writeWorkbook(out, text)
		}
	})
}

func writeWorkbook(out io.Writer, text string) {
	book := excelize.NewFile()
	defer book.Close()
	sheet := rig.Must(book.NewStreamWriter("Sheet1"))
	for i, line := range strings.Split(text, "\n") {
		var cells []any
		for cell := range strings.SplitSeq(line, "\t") {
			cells = append(cells, cell)
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				cells[len(cells)-1] = number
			}
		}
		rig.Check(sheet.SetRow(fmt.Sprint("A", i+1), cells))
	}
	rig.Check(sheet.Flush())
	rig.Check(book.Write(out))
}
