package runner

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// earlierRun stands for the kind of a field that takes a job.
const earlierRun dataset.Kind = "job"

// references are the fields of requests that hold ids, and what a path there is taken for.
var references = map[string]dataset.Kind{
	"dataset": "matrix", "clinical": "clinical", "mutations": "mutations", "id_maps": "id-map", "priors": "interactions",
	"gene_sets": "gene-sets", "known": "gene-sets", "modules": "gene-sets", "feature_genes": "gene-sets",
	"job": earlierRun, "subtypes": earlierRun,
}

// A source is a file and how to read it, as a request's file has it.
type source struct {
	File    string       `json:"file"`
	Name    string       `json:"name,omitempty"`
	Kind    dataset.Kind `json:"kind,omitempty"`
	Options jsonObject   `json:"options,omitempty"`
}

// An input is a file, or the folder of an earlier run.
type input struct {
	source
	field string // of the request
	id    string // once the server has it
}

// MarshalJSON gives the id. Until there is one, the checks see the path.
func (in *input) MarshalJSON() ([]byte, error) { return json.Marshal(cmp.Or(in.id, in.File)) }

// namedFile reads FILE or NAME=FILE.
func namedFile(argument string) jsonObject {
	name, path, named := strings.Cut(argument, "=")
	_, err := os.Stat(argument)
	if err == nil || !named {
		name, path = "", argument
	}
	return jsonObject{"file": path, nameField: cmp.Or(name, stem(path))}
}

// stem turns "data/mrna.tsv.gz" into "mrna".
func stem(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

// replaceReferences replaces each value in a record that stands for a dataset or a job.
func replaceReferences(record reflect.Type, object jsonObject, replace func(field string, value jsonValue) (jsonValue, error)) (err error) {
	for _, field := range result.Fields(record) {
		items := listOf(object[field.Name])
		for i, item := range items {
			inner, isObject := item.(jsonObject)
			if references[field.Name] != "" {
				items[i], err = replace(field.Name, item)
			} else if isObject && holdsRecords(field.Type) {
				err = replaceReferences(field.Type.Elem(), inner, replace)
			}
			if err != nil {
				return err
			}
		}
		if len(items) == 1 && field.Type.Kind() != reflect.Slice {
			object[field.Name] = items[0]
		} else if items != nil {
			object[field.Name] = items
		}
	}
	return nil
}

// findInputs makes an input of each path in the request. Paths start from dir, and ids stay as they are.
func (p *Plan) findInputs(dir string) error {
	dir, err := realPath(dir)
	if err != nil {
		return err
	}
	p.inputs = nil
	return replaceReferences(p.kind.Request, p.request, func(field string, value jsonValue) (jsonValue, error) {
		text, isText := value.(string)
		if isText && (text == "" || len(text) == len(uuid.Nil.String()) && uuid.Validate(text) == nil) {
			return text, nil
		}
		in, err := inputOf(field, value, dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field, err)
		}
		if !slices.Contains(p.inputs, in) {
			p.inputs = append(p.inputs, in)
		}
		return in, nil
	})
}

func inputOf(field string, value jsonValue, dir string) (*input, error) {
	in := &input{field: field}
	switch value := value.(type) {
	case *input:
		return value, nil
	case string:
		in.File = value
	default:
		decoder := json.NewDecoder(bytes.NewReader(model.Encode(value)))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&in.source) != nil || in.File == "" {
			return nil, errors.New("expected an id, a path, or an object with file, and perhaps name, kind and options")
		}
	}
	if filepath.IsAbs(in.File) || strings.HasPrefix(in.File, "~/") {
		in.File = kong.ExpandPath(in.File)
	} else {
		in.File = filepath.Join(dir, in.File)
	}
	in.Name = cmp.Or(in.Name, stem(in.File))
	return in, nil
}

// kind goes by the field, unless the file says otherwise: priors and libraries may each be pairs or sets.
func (in *input) kind() dataset.Kind {
	usual := references[in.field]
	switch {
	case in.Kind != "":
		return in.Kind
	case usual == "gene-sets" && in.Options["type"] != nil:
		return "interactions"
	case usual == "interactions" && in.Options["type"] == nil && strings.Contains(strings.ToLower(filepath.Base(in.File)), ".gmt"):
		return "gene-sets"
	}
	return usual
}

func (p *Plan) setUploadOption(setting string) error {
	path, value, hasValue := strings.Cut(setting, "=")
	name, option := cutAtLastDot(path)
	if !hasValue || name == "" {
		return errors.New("write NAME.OPTION=VALUE")
	}
	var names []string
	for _, in := range p.inputs {
		names = append(names, in.Name)
		switch {
		case in.Name != name:
		case option == kindField:
			in.Kind = dataset.Kind(value)
		case in.Options == nil:
			in.Options = jsonObject{option: value}
		default:
			in.Options[option] = value
		}
	}
	if !slices.Contains(names, name) {
		return fmt.Errorf("no file is named %q. The names are: %s", name, strings.Join(names, ", "))
	}
	return nil
}

func (in *input) options() url.Values {
	query := url.Values{}
	for option, value := range in.Options {
		for _, item := range listOf(value) {
			query.Add(option, fmt.Sprint(item))
		}
	}
	return query
}

func (in *input) check() error {
	info, err := os.Stat(in.File)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", in.File, errors.Unwrap(err))
	case in.kind() == earlierRun:
		_, _, err := readEarlierRun(in.File)
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a folder or a pipe: give a file", in.File)
	}
	kind, err := catalog.All().Dataset(in.kind())
	if err != nil {
		return err
	}
	route := openapi.Operation{Method: http.MethodPost, Path: "/", Parameters: openapi.ParametersOf(kind.Options)}
	_, err = openapi.New(openapi.Info{}).Add(route).Check(&http.Request{URL: &url.URL{RawQuery: in.options().Encode()}})
	if err != nil {
		return in.refused(err)
	}
	return nil
}

// refused says how to follow a refusal's advice on the command line.
func (in *input) refused(cause error) error {
	return fmt.Errorf("%s: %w\nGive this file an option with --upload %s.OPTION=VALUE", in.File, cause, in.Name)
}

// seenFrom returns the input as a request's file in dir has it: a bare path, if that says all.
func (in *input) seenFrom(dir, field string) (jsonValue, error) {
	path, err := filepath.Rel(dir, in.File)
	if in.Name == stem(in.File) && in.kind() == references[field] && len(in.Options) == 0 {
		return path, err
	}
	return source{File: path, Name: in.Name, Kind: in.kind(), Options: in.Options}, err
}
