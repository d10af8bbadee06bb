package runner

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
)

const (
	requestFile  = "request.json"
	jobFile      = "job.json"
	reportFile   = "report.html"
	manifestFile = ".nacre-run.json"
)

// A manifest says what a run wrote. A file is the command's own only while it has this hash.
type manifest struct {
	Kind  model.JobKind     `json:"kind"`
	Files map[string]string `json:"sha256"`
}

// A folder takes a run's files. They wait in a draft until all have come, so a run that fails changes nothing.
type folder struct {
	dir     string
	root    *os.Root // which no name or link can lead out of
	draft   string
	made    bool // by this run
	written manifest
}

// claimFolder refuses a folder in which something else has one of the names that the run may need.
func claimFolder(dir string, p *Plan, names []string) (f *folder, err error) {
	_, err = os.Stat(dir)
	f = &folder{dir: dir, draft: "unfinished-" + rand.Text()[:8], made: err != nil, written: manifest{p.kind.Name, map[string]string{}}}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f.root, err = os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	own, err := f.replaceable(names)
	if err == nil {
		err = f.checkInputs(p, own)
	}
	if err == nil {
		err = f.root.Mkdir(f.draft, 0o777)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

// replaceable lists the untouched files of the last run. It fails if any other file is at or under one of the names.
func (f *folder) replaceable(names []string) (own []string, err error) {
	var last manifest
	err = readJSON(filepath.Join(f.dir, manifestFile), &last)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err == nil && last.Kind != f.written.Kind {
		return nil, fmt.Errorf("%s holds the results of another kind of job, %s: choose another --out", f.dir, last.Kind)
	}
	for name, sum := range last.Files {
		if f.hash(name) == sum && sum != "" {
			own = append(own, name)
		}
	}
	for _, name := range names {
		err := filepath.WalkDir(filepath.Join(f.dir, name), func(found string, entry fs.DirEntry, err error) error {
			inside, _ := filepath.Rel(f.dir, found)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil || slices.Contains(own, inside):
				return err
			case entry.IsDir() && path.Ext(entry.Name()) == "", strings.HasPrefix(entry.Name(), "."): // no file of ours is named so
				return nil
			}
			return fmt.Errorf("%s is in the way, and is not as nacre run wrote it: move it, or choose another --out", found)
		})
		if err != nil {
			return nil, err
		}
	}
	return own, nil
}

// hash is "" for anything but a plain file.
func (f *folder) hash(name string) string {
	info, err := f.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := f.root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum, _, _ := hashOf(file) // part of a file has another hash
	return sum
}

// checkInputs keeps a run from replacing what it reads.
func (f *folder) checkInputs(p *Plan, own []string) error {
	for _, in := range p.inputs {
		read, _ := os.Stat(in.File)
		for _, name := range append(own, ".") {
			replaced, _ := f.root.Stat(name)
			if os.SameFile(read, replaced) {
				return fmt.Errorf("this run reads %s, and would replace it: choose another --out", in.File)
			}
		}
	}
	return nil
}

// add writes a file of the draft, or leaves nothing of it.
func (f *folder) add(name string, write func(io.Writer) error) error {
	drafted := path.Join(f.draft, name)
	if err := f.root.MkdirAll(path.Dir(drafted), 0o777); err != nil {
		return err
	}
	file, err := f.root.Create(drafted)
	if err != nil {
		return err
	}
	err = errors.Join(write(file), file.Close())
	if err != nil {
		return errors.Join(err, f.root.Remove(drafted))
	}
	f.written.Files[name] = f.hash(drafted)
	return nil
}

func addJSON[T any](f *folder, name string, value T) error {
	return f.add(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

// publish replaces the last run's files with the draft's. If it cannot, the draft stays.
func (f *folder) publish() error {
	err := f.moveIn()
	if err != nil {
		err = fmt.Errorf("%w\nThe results are in %s", err, filepath.Join(f.dir, f.draft))
		f.draft = ""
	}
	return err
}

func (f *folder) moveIn() error {
	names := slices.Sorted(maps.Keys(f.written.Files))
	own, err := f.replaceable(names) // again, since the job took time
	if err != nil {
		return err
	}
	if err := addJSON(f, manifestFile, manifest{f.written.Kind, maps.Clone(f.written.Files)}); err != nil {
		return err
	}
	for _, name := range own {
		if err := f.root.Remove(name); err != nil {
			return err
		}
		_ = f.root.Remove(path.Dir(name)) // if that was its last file
	}
	for _, name := range append([]string{manifestFile}, names...) {
		if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := f.root.Rename(path.Join(f.draft, name), name); err != nil {
			return err
		}
	}
	delete(f.written.Files, manifestFile)
	return nil
}

func (f *folder) close() {
	if f.draft != "" {
		_ = f.root.RemoveAll(f.draft)
	}
	f.root.Close()
	if f.made {
		_ = os.Remove(f.dir) // if it is empty
	}
}
