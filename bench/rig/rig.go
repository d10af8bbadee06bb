// Package rig runs bin/nacre for the benchmarks. They are tools, so any error ends them.
package rig

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// Check panics on an error, so that deferred calls stop the server.
func Check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// Must is [Check] for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// A Server is a real server with its default settings, on a new private database.
type Server struct {
	client.Client
	dir     string
	command []string
	process *exec.Cmd
}

// Binary is where make build puts the server.
const Binary = "bin/nacre"

// Start runs a server. Stop it when done.
func Start() *Server { return StartCommand(Binary) }

// StartCommand is [Start] for another binary, or through another program.
func StartCommand(command ...string) *Server {
	s := &Server{dir: Must(os.MkdirTemp("/tmp", "nacre-bench-")), command: command}
	s.Key = service.NewKey()
	s.launch()
	return s
}

func (s *Server) launch() {
	flags := []string{"serve", "--listen=127.0.0.1:0", "--log-level=warn", "--database-url=", "--data-dir", s.dir}
	s.process = exec.Command(s.command[0], slices.Concat(s.command[1:], flags)...)
	s.process.Env, s.process.Stderr = append(os.Environ(), "NACRE_API_KEY="+s.Key), os.Stderr
	output := bufio.NewReader(Must(s.process.StdoutPipe()))
	Check(s.process.Start())
	s.URL = regexp.MustCompile(`http://\S+`).FindString(Must(output.ReadString('\n')))
}

func (s *Server) halt() {
	client.CloseIdleConnections()
	Check(s.process.Process.Signal(os.Interrupt))
	Check(s.process.Wait())
}

// Restart gives the same data a new process, whose memory starts afresh.
func (s *Server) Restart() {
	s.halt()
	s.launch()
}

// Stop ends the server and removes its data.
func (s *Server) Stop() {
	s.halt()
	Check(os.RemoveAll(s.dir))
}

// PeakBytes is the most memory that the process has held, without PostgreSQL's. It is 0 outside Linux.
func (s *Server) PeakBytes() int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	kibibytes, _ := strconv.ParseInt(strings.Fields(rest + " 0")[0], 10, 64)
	return kibibytes << 10
}

// Put uploads a file, and returns the dataset's id.
func (s *Server) Put(route, path string) string {
	return Must(s.UploadFile(context.Background(), route, path)).ID
}

// Layers uploads matrices one after another, and returns the field "layers".
func (s *Server) Layers(paths ...string) string {
	ids := make([]string, len(paths))
	for i, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		ids[i] = s.Put("matrix?name="+name, path)
	}
	return client.Layers(ids...)
}

// Job runs a job with the given fields.
func (s *Server) Job(kind model.JobKind, fields string, args ...any) model.Job {
	return Must(s.Run(context.Background(), kind, "{"+fmt.Sprintf(fields, args...)+"}"))
}

// Get downloads a path.
func (s *Server) Get(path string) []byte { return Must(s.Call(context.Background(), "GET", path, nil)) }

// Post sends the given fields to a path.
func (s *Server) Post(path, fields string, args ...any) []byte {
	return Must(s.Call(context.Background(), "POST", path, strings.NewReader("{"+fmt.Sprintf(fields, args...)+"}")))
}

// Rows reads a job's table.
func Rows[Row any](s *Server, job model.Job, table result.Table[Row], query string) []Row {
	return Must(client.Rows(context.Background(), s.Client, job, table, query))
}

// HasRealData reports whether NACRE_REFERENCE_DIR is set.
func HasRealData() bool { return os.Getenv("NACRE_REFERENCE_DIR") != "" }

// Real returns the path of a file of real data.
func Real(folder, name string) string {
	return filepath.Join(os.Getenv("NACRE_REFERENCE_DIR"), "data", folder, name)
}

// Study is [Real] for the studies whose answers are known.
func Study(folder, name string) string {
	return filepath.Join(os.Getenv("NACRE_REFERENCE_DIR"), "studies", folder, name)
}

// RealLayers returns the paths of a real cohort's layers.
func RealLayers(cohort string, names ...string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = Real(cohort, name+".tsv.gz")
	}
	return paths
}

// HumanPriors uploads the four human prior tables, and returns their ids. KEGG is first.
func (s *Server) HumanPriors() []string {
	var ids []string
	for _, table := range [][2]string{{"gene-sets?", "kegg"}, {"interactions?type=regulatory&", "tf_targets"}, {"interactions?type=regulatory&", "mirna_targets"}, {"interactions?type=ppi&", "ppi"}} {
		ids = append(ids, s.Put(table[0]+"name="+table[1], Real("gene_sets", table[1]+"_human.tsv.gz")))
	}
	return ids
}

// List writes ids as a JSON list.
func List(ids ...string) string { return `["` + strings.Join(ids, `", "`) + `"]` }

// Header starts a Markdown table.
func Header(title string, columns ...string) {
	fmt.Printf("\n%s\n\n", title)
	Row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

// Row prints a row of a Markdown table.
func Row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
