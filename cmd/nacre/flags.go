package main

import (
	"errors"
	"log/slog"
	"math"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/store/localpg"
)

type databaseFlags struct {
	DataDir     string `default:"${data_dir}" type:"path" help:"Where the private database and the first key are kept."`
	DatabaseURL string `env:"NACRE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"Use this PostgreSQL, and not the private one."`
}

type workerFlags struct {
	Workers    int           `default:"${workers}" help:"Jobs that run at once, and up to 2 more for workspaces that have none running. 0 runs none."`
	Threads    int           `default:"${threads}" help:"Processors that a job may use."`
	JobMemory  byteSize      `default:"${job_memory}" help:"Memory for the jobs and large requests under way: 60% of the machine's or the container's."`
	JobTimeout time.Duration `default:"24h" help:"Fail a job that runs longer than this."`
	MaxStorage byteSize      `default:"1TiB" help:"What one workspace may store."`
	MaxLayers  int           `default:"16" help:"Layers in a job."`
	LogLevel   slog.Level    `default:"info" help:"debug, info, warn or error."`
}

type limitFlags struct {
	MaxUpload     byteSize `default:"8GiB" help:"One upload, after decompression."`
	MaxWorkbook   byteSize `default:"1GiB" help:"A workbook, unzipped."`
	MaxLine       byteSize `default:"16MiB" help:"One line of a file."`
	MaxBody       byteSize `default:"16MiB" help:"One JSON body."`
	MaxFeatures   int      `default:"2000000" help:"Features in a matrix."`
	MaxSamples    int      `default:"100000" help:"Samples in a matrix."`
	MaxQueuedJobs int      `default:"1000" help:"Queued jobs in a workspace."`
	MaxUploads    int      `default:"16" help:"Uploads at once. More wait their turn."`
	MaxAnalyses   int      `default:"4" help:"Direct analyses and checks of new jobs at once. More wait their turn."`
}

func (f workerFlags) check() error {
	if f.Workers < 0 || f.Threads < 1 || f.JobMemory < 1 || f.MaxLayers < 1 || f.MaxLayers > math.MaxUint8 {
		return errors.New("--workers cannot be negative, --threads and --job-memory must be positive, and --max-layers must be from 1 to 255")
	}
	if f.JobTimeout <= 0 || f.MaxStorage < 1 {
		return errors.New("--job-timeout and --max-storage must be positive")
	}
	return nil
}

func (f limitFlags) check() error {
	if min(f.MaxUpload, f.MaxWorkbook, f.MaxLine, f.MaxBody) < 1 || slices.Min([]int{f.MaxFeatures, f.MaxSamples, f.MaxQueuedJobs, f.MaxUploads, f.MaxAnalyses}) < 1 {
		return errors.New("every --max- limit must be positive")
	}
	return nil
}

func limitsOf(w workerFlags, f limitFlags) service.Limits {
	return service.Limits{
		UploadBytes: int64(f.MaxUpload), WorkbookBytes: int64(f.MaxWorkbook), LineBytes: int(f.MaxLine), BodyBytes: int64(f.MaxBody),
		Features: f.MaxFeatures, Samples: f.MaxSamples, Layers: w.MaxLayers, JobMemory: int64(w.JobMemory),
		JobSeconds: w.JobTimeout.Seconds(), StorageBytes: int64(w.MaxStorage), QueuedJobs: f.MaxQueuedJobs, Uploads: f.MaxUploads, Analyses: f.MaxAnalyses,
	}
}

// A byteSize is written like 512MiB or 8GB.
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	*b = byteSize(min(size, math.MaxInt64/8))
	return err
}

// processors is read before tuneRuntime changes it. It respects a container's quota.
var processors = runtime.GOMAXPROCS(0)

func machineDefaults() kong.Vars {
	memory, _ := memlimit.FromSystem() // 0 if unknown, which the flag's check reports
	if container, err := memlimit.FromCgroup(); err == nil {
		memory = min(memory, container)
	}
	return kong.Vars{
		"data_dir":   localpg.DefaultDir(),
		"threads":    strconv.Itoa(processors),
		"workers":    strconv.Itoa(max(2, processors/4)),
		"job_memory": strconv.FormatUint(memory/10*6>>20, 10) + "MiB",
	}
}
