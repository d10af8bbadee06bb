package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

const lastRelease = "ac2cc88" // 0.1.0

// release runs the same work in turn on this build and on the last release.
func release() {
	rig.Header("Beside release 0.1.0", "Work", "0.1.0", "Now", "Speed-up", "Target", "Peak memory then", "Now")
	for _, j := range journeys() {
		if j.kind != model.Joint {
			besideRelease(j.name, "1×", 2**rounds, func(s *rig.Server) { travel(s, j.kind, j.fields, j.files()) })
		}
	}
	large := layers{10000, manyPatients.features}.varied()
	besideRelease(fmt.Sprint("HOPES with the defaults, ", large), "2×, in 3 GB", 1, func(s *rig.Server) {
		travel(s, model.HOPES, "", large.files())
	})
	patients, groups := varied(10000), varied(33)
	besideRelease(fmt.Sprintf("Survival, %s patients in %d groups", count(patients), groups), "5×", 1, func(s *rig.Server) {
		s.Post("/v1/survival", `"clinical": [%q], "group_by": "type"`, s.Put("clinical", cancerTypesFile(patients, groups)))
	})
}

func besideRelease(name, target string, runs int, work func(s *rig.Server)) {
	if !wanted(name) {
		return
	}
	before, now := rig.StartCommand(releasedBinary()), rig.Start()
	defer before.Stop()
	defer now.Stop()
	theirs, ours := math.Inf(1), math.Inf(1)
	for range runs {
		theirs, ours = min(theirs, timed(func() { work(before) })), min(ours, timed(func() { work(now) }))
	}
	rig.Row(name, seconds(theirs), seconds(ours), fmt.Sprintf("%.2f×", theirs/ours), target, megabytes(before.PeakBytes()), megabytes(now.PeakBytes()))
}

// releasedBinary builds it from the repository's history.
func releasedBinary() string {
	return cached("nacre-"+lastRelease, func(binary string) {
		source := rig.Must(os.MkdirTemp("", "nacre-release-"))
		defer os.RemoveAll(source)
		archive := filepath.Join(source, "source.tar")
		output(exec.Command("git", "archive", "--output", archive, lastRelease))
		output(exec.Command("tar", "-C", source, "-xf", archive))
		output(exec.Command("go", "build", "-C", source, "-o", binary, "./cmd/nacre"))
	})
}
