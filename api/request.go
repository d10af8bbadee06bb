package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/problem"
)

// checkQuery refuses parameters that the operation lacks, so that a misspelt option is never ignored.
func checkQuery(r *http.Request, op *huma.Operation) error {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return problem.New(problem.BadRequest, "The query string is malformed: %v.", err)
	}
	if !storable(r.URL.Path) || !storable(r.Header.Get("Idempotency-Key")) {
		return problem.New(problem.BadRequest, "The path and the headers must be UTF-8 text without NUL.")
	}
	known := map[string]*huma.Param{}
	for _, parameter := range op.Parameters {
		if parameter.In == "query" {
			known[parameter.Name] = parameter
		}
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch parameter := known[name]; {
		case parameter == nil:
			return problem.New(problem.InvalidRequest, "Unknown query parameter %s. This route takes: %s.",
				problem.Quote(name), cmp.Or(strings.Join(slices.Sorted(maps.Keys(known)), ", "), "none"))
		case len(query[name]) > 1 && parameter.Schema.Type != huma.TypeArray:
			return problem.New(problem.InvalidRequest, "%s: give this query parameter only once.", name)
		case parameter.Schema.Type == huma.TypeNumber && strings.ContainsAny(query.Get(name), "nN"): // NaN and Inf pass any bound
			return problem.New(problem.InvalidRequest, "%s: expected a finite number.", name)
		case !storable(strings.Join(query[name], " ")):
			return problem.New(problem.InvalidRequest, "%s: expected UTF-8 text without NUL.", name)
		}
	}
	return nil
}

func storable(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// readJSON reads a request of type T, whatever its Content-Type. It checks it against T's schema,
// and fills in that schema's defaults, so an explicit 0 or false stays what it is.
func readJSON[T any](c *call) (*T, error) {
	limit := c.api.service.Limits.BodyBytes
	tooLarge := problem.New(problem.LimitExceeded, "The JSON body is past the limit of %s (--max-body).", humanize.IBytes(uint64(limit)))
	if c.r.ContentLength > limit {
		return nil, tooLarge
	}
	text, err := io.ReadAll(io.LimitReader(c.r.Body, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, tooLarge
	}
	var tree jsonValue
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &tree); err != nil {
		place := ""
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			place = fmt.Sprintf(" at byte %d", syntax.Offset)
		}
		return nil, problem.New(problem.BadRequest, "The body is not valid JSON%s: %v.", place, err)
	}
	schemas := c.api.schemas()
	schema, request := schemas.Schema(reflect.TypeFor[T](), false, ""), new(T)
	if tree, err = complete(schemas, schema, tree, ""); err != nil {
		return nil, err
	}
	var faults huma.ValidateResult
	if huma.Validate(schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, tree, &faults); len(faults.Errors) > 0 {
		return nil, problem.New(problem.InvalidRequest, "%s", describeFaults(faults.Errors))
	}
	if text, err = json.Marshal(tree); err == nil {
		err = json.Unmarshal(text, request)
	}
	return request, err
}

// A jsonValue is any JSON, before it is known to fit its type.
type jsonValue = any

// complete fills in defaults, and takes one item for a list of one, as R writes it.
func complete(schemas huma.Registry, schema *huma.Schema, value jsonValue, path string) (_ jsonValue, err error) {
	if schema.Ref != "" {
		schema = schemas.SchemaFromRef(schema.Ref)
	}
	list, isList := value.([]jsonValue)
	object, isObject := value.(map[string]jsonValue)
	switch text, _ := value.(string); {
	case !storable(text):
		return nil, problem.New(problem.InvalidRequest, "%s: text cannot hold NUL.", path)
	case schema.Type == huma.TypeArray:
		if !isList {
			list = []jsonValue{value}
		}
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = complete(schemas, schema.Items, list[i], fmt.Sprintf("%s[%d]", path, i))
		}
		return list, err
	case isList && len(list) == 1 && schema.Type != "" && schema.Type != huma.TypeObject:
		return nil, problem.New(problem.InvalidRequest, "%s: expected one %s, got a list of one. Drop the brackets; with R's jsonlite, pass auto_unbox = TRUE.", path, schema.Type)
	case isObject && len(schema.Properties) > 0:
		return object, completeObject(schemas, schema, object, path)
	}
	return value, nil
}

func completeObject(schemas huma.Registry, schema *huma.Schema, object map[string]jsonValue, path string) (err error) {
	fields := slices.Sorted(maps.Keys(schema.Properties))
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if schema.Properties[name] == nil {
			return problem.New(problem.InvalidRequest, "Unknown field %s in %s. Its fields are: %s.", problem.Quote(name), cmp.Or(path, "the body"), strings.Join(fields, ", "))
		}
	}
	for _, name := range fields {
		switch field := schema.Properties[name]; {
		case object[name] != nil:
			if object[name], err = complete(schemas, field, object[name], strings.TrimPrefix(path+"."+name, ".")); err != nil {
				return err
			}
		case field.Default != nil:
			encoded, _ := json.Marshal(field.Default) // in the types that JSON has
			var value jsonValue
			err = json.Unmarshal(encoded, &value)
			object[name] = value
		default:
			delete(object, name)
		}
	}
	return err
}

func describeFaults(faults []error) string {
	var sentences []string
	for _, fault := range faults[:min(len(faults), 5)] {
		detail, ok := errors.AsType[*huma.ErrorDetail](fault)
		if !ok {
			continue
		}
		sentence := cmp.Or(strings.TrimPrefix(detail.Location, "query."), "The body") + ": " + detail.Message
		switch value := detail.Value.(type) {
		case string:
			if value != "" {
				sentence += ", got " + problem.Quote(value)
			}
		case float64, int, bool:
			sentence += fmt.Sprint(", got ", value)
		}
		sentences = append(sentences, sentence+".")
	}
	return strings.Join(sentences, " ")
}
