package openapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/service/problem"
)

// A jsonValue is any JSON, before it is known to fit its type.
type jsonValue = any

// CheckBody checks JSON against the schema of a type that some operation has, and returns it in the
// form that the type reads. It fills in no defaults: package model does.
func (d *Document) CheckBody(text []byte, t reflect.Type) (json.RawMessage, error) {
	var tree jsonValue
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &tree); err != nil {
		place := ""
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			place = fmt.Sprintf(" at byte %d", syntax.Offset)
		}
		return nil, problem.New(problem.BadRequest, "The body is not valid JSON%s: %v.", place, err)
	}
	schema := d.schemas().Schema(t, false, "")
	tree, err := d.tidy(schema, tree, "")
	if err != nil {
		return nil, err
	}
	if err := validate(d.schemas(), schema, "", tree); err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}

// tidy takes one item for a list of one, as R writes it, and null for a field that is left out.
func (d *Document) tidy(schema *huma.Schema, value jsonValue, path string) (_ jsonValue, err error) {
	if schema.Ref != "" {
		schema = d.schemas().SchemaFromRef(schema.Ref)
	}
	list, isList := value.([]jsonValue)
	object, isObject := value.(map[string]jsonValue)
	switch text, _ := value.(string); {
	case !storable(text):
		return nil, problem.Invalid("%s: text cannot hold NUL.", path)
	case schema.Type == huma.TypeArray:
		if !isList {
			list = []jsonValue{value}
		}
		for i := 0; i < len(list) && err == nil; i++ {
			place := fmt.Sprintf("%s[%d]", path, i)
			list[i], err = d.tidy(schema.Items, list[i], place)
			err = cmp.Or(err, d.checkOneOfMany(len(list), schema.Items, place, list[i]))
		}
		return list, err
	case isList && len(list) == 1 && schema.Type != "" && schema.Type != huma.TypeObject:
		return nil, problem.Invalid("%s: expected one %s, got a list of one. Drop the brackets; with R's jsonlite, pass auto_unbox = TRUE.",
			path, schema.Type)
	case isObject && len(schema.Properties) > 0:
		return object, d.tidyObject(schema, object, path)
	case isObject:
		members, isMap := schema.AdditionalProperties.(*huma.Schema)
		for name, member := range object {
			if isMap && err == nil {
				err = d.checkOneOfMany(len(object), members, path+"."+name, member)
			}
		}
	}
	return value, err
}

// checkOneOfMany stops a long list at its first fault. Huma would keep an error for each of millions.
func (d *Document) checkOneOfMany(count int, schema *huma.Schema, path string, value jsonValue) error {
	const many = 50_000
	if count < many {
		return nil
	}
	return validate(d.schemas(), schema, path, value)
}

// tidyObject also refuses unknown fields itself. Huma would take "Seed" for "seed", and would not list the known ones.
func (d *Document) tidyObject(schema *huma.Schema, object map[string]jsonValue, path string) (err error) {
	names := slices.Sorted(maps.Keys(object))
	for _, name := range names {
		if schema.Properties[name] == nil {
			return problem.Invalid("Unknown field %s in %s. Its fields are: %s.",
				problem.Quote(name), cmp.Or(path, "the body"), strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "))
		}
	}
	for _, name := range names {
		if object[name] == nil {
			delete(object, name)
		} else if object[name], err = d.tidy(schema.Properties[name], object[name], strings.TrimPrefix(path+"."+name, ".")); err != nil {
			return err
		}
	}
	return nil
}

// validate words the first few faults of a value. Its name is "" for a body.
func validate(schemas huma.Registry, schema *huma.Schema, name string, value jsonValue) error {
	const mostFaults = 5
	var faults huma.ValidateResult
	huma.Validate(schemas, schema, huma.NewPathBuffer([]byte(name), len(name)), huma.ModeWriteToServer, value, &faults)
	if len(faults.Errors) == 0 {
		return nil
	}
	var sentences []string
	for _, fault := range faults.Errors[:min(len(faults.Errors), mostFaults)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](fault); ok {
			sentences = append(sentences, describe(detail))
		}
	}
	return problem.Invalid("%s", strings.Join(sentences, " "))
}

func describe(fault *huma.ErrorDetail) string {
	sentence := cmp.Or(fault.Location, "The body") + ": " + fault.Message
	switch value := fault.Value.(type) {
	case string:
		if value != "" {
			sentence += ", got " + problem.Quote(value)
		}
	case float64, int, bool:
		sentence += fmt.Sprint(", got ", value)
	}
	return sentence + "."
}
