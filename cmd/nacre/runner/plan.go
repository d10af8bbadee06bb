// Package runner takes files to a folder of results, as a client of any server. Requests follow from
// the catalog, and results from the job's links and the server's description of its routes.
package runner

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// Arguments describe a job on the command line.
type Arguments struct {
	Kind      model.JobKind `arg:"" optional:"" help:"The kind of job. A request that an earlier run wrote names its own."`
	Layer     []string      `sep:"none" env:"-" placeholder:"[NAME=]FILE" help:"A matrix. Repeat this and the other flags for several."`
	Clinical  []string      `sep:"none" env:"-" placeholder:"FILE" help:"A table of survival or other traits."`
	GeneSets  []string      `sep:"none" env:"-" placeholder:"FILE" help:"A library to test for enrichment."`
	Prior     []string      `sep:"none" env:"-" placeholder:"FILE" help:"Known interactions, or a GMT file."`
	Mutations []string      `sep:"none" env:"-" placeholder:"FILE" help:"A table of mutations, such as a MAF."`
	IDMap     []string      `sep:"none" env:"-" placeholder:"FILE" name:"id-map" help:"A table that translates gene ids to symbols."`
	Set       []string      `sep:"none" env:"-" placeholder:"FIELD=VALUE" help:"A field of the request, as in clusters=4, covariates=age,sex or layers.mrna.top_features=2000."`
	Upload    []string      `sep:"none" env:"-" placeholder:"NAME.OPTION=VALUE" help:"How to read a file, as in protein.measure=LFQ. NAME is its name without extensions."`
	Request   string        `env:"-" placeholder:"FILE" help:"A request in JSON, with paths in place of ids. Other flags add to it."`
}

// A request is held as JSON, since its type depends on its kind.
type (
	jsonValue  = any
	jsonObject = map[string]jsonValue
	jsonList   = []jsonValue
)

const (
	kindField   = "kind" // of a request's file
	layersField = "layers"
	nameField   = "name"
)

// A Plan is a request that has passed every check that needs no server.
type Plan struct {
	kind    jobkind.Kind
	request jsonObject // with an *input for each file and each earlier run
	inputs  []*input
}

// Plan reads the arguments. It opens no file but requests.
func (a Arguments) Plan() (*Plan, error) {
	p, err := load(a.Request, a.Kind)
	if err != nil {
		return nil, err
	}
	if err := p.addFiles(a); err != nil {
		return nil, err
	}
	if err := p.setAll(a.Set); err != nil {
		return nil, err
	}
	if err := p.findInputs("."); err != nil {
		return nil, err
	}
	for _, option := range a.Upload {
		if err := p.setUploadOption(option); err != nil {
			return nil, fmt.Errorf("--upload %s: %w", option, err)
		}
	}
	return p, p.check()
}

// load starts a plan from a request's file, if there is one.
func load(path string, name model.JobKind) (p *Plan, err error) {
	p = &Plan{request: jsonObject{}}
	if path != "" {
		if err := readJSON(path, &p.request); err != nil {
			return nil, err
		}
		if p.request == nil {
			return nil, fmt.Errorf("%s holds no request", path)
		}
	}
	written, _ := p.request[kindField].(string)
	delete(p.request, kindField)
	p.kind, err = findKind(cmp.Or(name, model.JobKind(written)))
	if err != nil {
		return nil, err
	}
	return p, p.findInputs(filepath.Dir(path))
}

func readJSON[T any](path string, into *T) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func findKind(name model.JobKind) (jobkind.Kind, error) {
	var names []string
	for _, kind := range catalog.All().Jobs {
		if kind.Name == name {
			return kind, nil
		}
		names = append(names, string(kind.Name))
	}
	if name == "" {
		return jobkind.Kind{}, fmt.Errorf("name a kind of job: %s", strings.Join(names, ", "))
	}
	return jobkind.Kind{}, fmt.Errorf("%q is no kind of job. The kinds are: %s", name, strings.Join(names, ", "))
}

func (p *Plan) addFiles(a Arguments) error {
	for _, flag := range []struct {
		name, field string
		files       []string
	}{
		{"layer", layersField, a.Layer}, {"clinical", "clinical", a.Clinical}, {"gene-sets", "gene_sets", a.GeneSets},
		{"prior", "priors", a.Prior}, {"mutations", "mutations", a.Mutations}, {"id-map", "id_maps", a.IDMap},
	} {
		field, takes := result.FieldNamed(p.kind.Request, flag.field)
		for _, file := range flag.files {
			value := namedFile(file)
			if flag.field == layersField {
				value = jsonObject{"dataset": value, nameField: value[nameField]}
			}
			switch {
			case !takes:
				return fmt.Errorf("%s takes no --%s. Its fields are: %s", p.kind.Name, flag.name, fieldNames(p.kind.Request))
			case field.Type.Kind() == reflect.Slice:
				p.request[flag.field] = append(listOf(p.request[flag.field]), value)
			case len(flag.files) > 1:
				return fmt.Errorf("%s takes only one --%s", p.kind.Name, flag.name)
			default:
				p.request[flag.field] = value
			}
		}
	}
	return nil
}

// listOf takes one item for a list of one, as the API does.
func listOf(value jsonValue) jsonList {
	list, isList := value.(jsonList)
	if isList || value == nil {
		return list
	}
	return jsonList{value}
}

func fieldNames(record reflect.Type) string {
	var names []string
	for _, field := range result.Fields(record) {
		names = append(names, field.Name)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// check holds the request and the upload options to the schemas that the server uses.
func (p *Plan) check() error {
	schemas := openapi.New(openapi.Info{})
	schemas.SchemaOf(p.kind.Request)
	schemas.Finish()
	if _, err := schemas.CheckBody(model.Encode(p.request), p.kind.Request); err != nil {
		return fmt.Errorf("the %s request: %w", p.kind.Name, err)
	}
	names := layerNames(p.request)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("two layers are named %q: tell them apart with --layer NAME=FILE", name)
		}
	}
	for _, in := range p.inputs {
		if err := in.check(); err != nil {
			return err
		}
	}
	return nil
}

func layerNames(request jsonObject) (names []string) {
	for _, item := range listOf(request[layersField]) {
		layer, _ := item.(jsonObject)
		name, _ := layer[nameField].(string)
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// record returns the request as the job settled it, with paths from dir in place of ids.
func (p *Plan) record(job model.Job, dir string) (jsonObject, error) {
	var request jsonObject
	if err := json.Unmarshal(job.Request, &request); err != nil {
		return nil, err
	}
	dir, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	err = replaceReferences(p.kind.Request, request, func(field string, id jsonValue) (jsonValue, error) {
		for _, in := range p.inputs {
			if in.id == id {
				return in.seenFrom(dir, field)
			}
		}
		return id, nil
	})
	request[kindField] = job.Kind
	return request, err
}

// realPath resolves links, so that ".." from there means the same to us as to the system.
func realPath(dir string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil || filepath.IsAbs(dir) {
		return dir, err
	}
	current, err := os.Getwd()
	if err == nil {
		current, err = filepath.EvalSymlinks(current)
	}
	return filepath.Join(current, dir), err
}
