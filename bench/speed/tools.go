package main

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/nacre-omics/nacre/bench/rig"
)

func output(command *exec.Cmd) string {
	command.Stderr = os.Stderr
	return strings.TrimSpace(string(rig.Must(command.Output())))
}

func pythonCommand(script string, args ...string) *exec.Cmd {
	return exec.Command("bench/python/run", append([]string{"bench/python/" + script}, args...)...)
}

// python returns a peer: a script that prints its own time.
func python(script string, args ...string) func() float64 {
	return func() float64 { return rig.Must(strconv.ParseFloat(output(pythonCommand(script, args...)), 64)) }
}

// r is such a peer in R. It runs once, since R takes long to read its data.
func r(args ...string) func() float64 {
	return sync.OnceValue(func() float64 {
		return rig.Must(strconv.ParseFloat(output(exec.Command("Rscript", append([]string{"bench/peers.R"}, args...)...)), 64))
	})
}
