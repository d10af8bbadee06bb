// Speed times a real server, and prints Markdown tables. Run it with make bench, on a quiet machine.
//
//	speed [-only REGEXP] [-rounds N] [targets] [sizes] [results] [joint]
//
// targets, the default, runs each journey in turn with the Python baseline. sizes times each job
// and upload at several sizes, and compares memory with its estimate. results times downloads.
// joint times that job on up to 100,000 patients.
// Rows on real data need NACRE_REFERENCE_DIR.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"regexp"
	"runtime"
	"time"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

var (
	only   = flag.String("only", "", "run only the rows whose names match this")
	rounds = flag.Int("rounds", 3, "each side runs twice in a round, and its best time counts")
)

func main() {
	flag.Parse()
	fmt.Printf("%d processors, %s/%s, %s kernels\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, kernel.InstructionSet())
	parts, chosen := map[string]func(){"targets": targets, "sizes": sizes, "results": results, "joint": jointSizes}, flag.Args()
	if len(chosen) == 0 {
		chosen = []string{"targets"}
	}
	for _, name := range chosen {
		if parts[name] == nil {
			log.Fatalf("there is no part %q: choose targets, sizes, results or joint", name)
		}
		parts[name]()
	}
}

func wanted(name string) bool { return regexp.MustCompile(*only).MatchString(name) }

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func bestOf(runs int, work func()) float64 {
	best := math.Inf(1)
	for range runs {
		best = min(best, timed(work))
	}
	return best
}

func seconds(s float64) string {
	if s < 1 {
		return fmt.Sprintf("%.0f ms", 1000*s)
	}
	return fmt.Sprintf("%.3g s", s)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }
