package main

import (
	"context"
	"fmt"
	"os"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/cmd/nacre/demo"
	"github.com/nacre-omics/nacre/service"
)

type demoCommand struct {
	Output string `default:"demo-output" help:"Where to write the reports."`
}

func (d *demoCommand) Run(ctx context.Context, c console) error {
	dir, err := os.MkdirTemp("/tmp", "nacre-demo-") // TMPDIR may be too long for a socket
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	parsed, _, err := parse([]string{"serve", "--listen=127.0.0.1:0", "--workers=1", "--log-level=error", "--data-dir", dir}, c)
	if err != nil {
		return err
	}
	parsed.Serve.Database.DatabaseURL = "" // never the user's own, from the environment
	key := service.NewKey()
	return parsed.Serve.with(ctx, c, func(p *program) error {
		_, err := service.AddKey(ctx, p.store, key, "demo", "demo")
		return err
	}, func(p *program) error {
		defer client.CloseIdleConnections()
		return demo.Run(ctx, client.Client{URL: p.url, Key: key}, d.Output, c.out)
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
