// Speed times a real server, and prints Markdown tables. Run it with make bench, on a quiet machine.
//
//	speed [-only REGEXP] [-rounds N] [-vary SEED] [PART…]
//
//	peers    each piece of work in turn with the fastest other tool for it
//	ratios   work against a simpler form of itself
//	release  work in turn with the last release
//	serial   each journey on one core and on two. It needs taskset
//	sizes    each job and upload at several sizes, and memory against its estimate
//	results  downloads
//	joint    that job on up to 100,000 patients
//
// The first three are the default.
// Rows on real data need NACRE_REFERENCE_DIR.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/bench/rig"
)

var (
	only   = flag.String("only", "", "run only the rows whose names match this")
	rounds = flag.Int("rounds", 3, "each side runs twice in a round, and its best time counts")
	vary   = flag.Uint64("vary", 0, "a seed for inputs of other shapes and values, on which nothing was tuned")
)

func main() {
	flag.Parse()
	fmt.Printf("%d processors, %s/%s, %s kernels\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, kernel.InstructionSet())
	parts := map[string]func(){
		"peers": peers, "ratios": ratios, "release": release, "serial": serialShares, "sizes": sizes, "results": results, "joint": jointSizes,
	}
	chosen := flag.Args()
	if len(chosen) == 0 {
		chosen = []string{"peers", "ratios", "release"}
	}
	for _, name := range chosen {
		if parts[name] == nil {
			log.Fatalf("there is no part %q: choose among %q", name, slices.Sorted(maps.Keys(parts)))
		}
		parts[name]()
	}
}

func wanted(name string) bool { return regexp.MustCompile(*only).MatchString(name) }

func onServer(name string, run func(s *rig.Server, name string)) {
	if wanted(name) {
		s := rig.Start()
		defer s.Stop()
		run(s, name)
	}
}

func timing(work func()) func() float64 { return func() float64 { return timed(work) } }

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

func count(n int) string { return humanize.Comma(int64(n)) }
