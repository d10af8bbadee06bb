package main

import (
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/cmd/nacre/demo"
)

type demoCommand struct {
	Output string `default:"demo-output" help:"Where to write the reports."`
}

func (d *demoCommand) Run(ctx context.Context, c console) error {
	return withPrivateServer(ctx, c, func(workerFlags) {}, func(ctx context.Context, server client.Client, scratch string) error {
		return demo.Run(ctx, server, scratch, d.Output, c.out)
	})
}

type simulateCommand struct {
	Dir      string  `arg:"" help:"Where to write the files."`
	Patients int     `default:"200"`
	Noise    float64 `default:"0.8" help:"The standard deviation of measurement error."`
	Seed     uint64  `default:"1"`
}

func (s *simulateCommand) Run(c console) error {
	if s.Patients < 1 || !(s.Noise >= 0) {
		return fmt.Errorf("--patients must be positive, and --noise cannot be negative")
	}
	files := demo.Files(simulate.New(simulate.Options{Patients: s.Patients, Noise: s.Noise, Seed: s.Seed}))
	if err := demo.Write(s.Dir, files); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.out, "Wrote %d files to %s.\n", len(files), s.Dir)
	return err
}
