package openapi

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/service/problem"
)

// A Parameter is a field with a query, path or header tag. Its other tags give its schema. A list may
// be repeated, and is also split at commas unless it is tagged `split:"false"`.
type Parameter reflect.StructField

// ParametersOf lists the parameters of a struct, with those of embedded structs in their place.
func ParametersOf(t reflect.Type) (parameters []Parameter) {
	for _, field := range reflect.VisibleFields(t) {
		if _, name := Parameter(field).place(); name != "" {
			parameters = append(parameters, Parameter(field))
		}
	}
	return parameters
}

// Query returns a query parameter that no struct declares. It is checked, but not bound.
func Query(name string, t reflect.Type, description string, tags string) Parameter {
	return Parameter{Name: name, Type: t, Tag: reflect.StructTag("query:" + strconv.Quote(name) + " doc:" + strconv.Quote(description) + " " + tags)}
}

func (p Parameter) place() (in, name string) {
	for _, in := range []string{"path", "query", "header"} {
		if name := p.Tag.Get(in); name != "" {
			return in, name
		}
	}
	return "", ""
}

// A Binder checks the parameters of one operation.
type Binder struct {
	schemas    huma.Registry
	parameters []parameter
}

type parameter struct {
	Parameter
	described *huma.Param
}

func (d *Document) newBinder(parameters []Parameter) *Binder {
	b := &Binder{schemas: d.schemas()}
	for _, p := range parameters {
		in, name := p.place()
		schema := huma.SchemaFromField(d.schemas(), reflect.StructField(p), "")
		d.refine(schema, p.Type, "")
		described := &huma.Param{Name: name, In: in, Required: in == "path" || p.Tag.Get("required") == "true", Description: schema.Description, Schema: schema}
		schema.Description, schema.Nullable = "", false
		if len(schema.Examples) > 0 {
			described.Example = schema.Examples[0]
		}
		if schema.Items != nil {
			described.Explode = new(!p.splits())
		}
		b.parameters = append(b.parameters, parameter{p, described})
	}
	return b
}

func (p Parameter) splits() bool { return p.Tag.Get("split") != "false" }

// Values are a request's parameters, once checked, by name.
type Values struct{ byName map[string]jsonValue }

// Check reads a request's parameters. It refuses any that the operation lacks, so that a misspelt
// option is never ignored.
func (b *Binder) Check(r *http.Request) (Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return Values{}, problem.New(problem.BadRequest, "The query string is malformed: %v.", err)
	}
	if err := b.refuseUnknown(query); err != nil {
		return Values{}, err
	}
	values := Values{map[string]jsonValue{}}
	for _, p := range b.parameters {
		name := p.described.Name
		texts := map[string][]string{"query": query[name], "path": {r.PathValue(name)}, "header": {r.Header.Get(name)}}[p.described.In]
		if values.byName[name], err = b.parse(p, texts); err != nil {
			return Values{}, err
		}
	}
	return values, nil
}

func (b *Binder) refuseUnknown(query url.Values) error {
	var known []string
	for _, p := range b.parameters {
		if p.described.In == "query" {
			known = append(known, p.described.Name)
		}
	}
	slices.Sort(known)
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) {
			return problem.Invalid("Unknown query parameter %s. This route takes: %s.", problem.Quote(name), cmp.Or(strings.Join(known, ", "), "none"))
		}
	}
	return nil
}

// parse returns the parameter's default, which may be nil, if it is absent or empty.
func (b *Binder) parse(p parameter, texts []string) (value jsonValue, err error) {
	name, schema, joined := p.described.Name, p.described.Schema, strings.Join(texts, ",")
	switch {
	case !storable(joined) && p.described.In != "query":
		return nil, problem.New(problem.BadRequest, "The path and the headers must be UTF-8 text without NUL.")
	case !storable(joined):
		return nil, problem.Invalid("%s: expected UTF-8 text without NUL.", name)
	case len(texts) > 1 && schema.Items == nil:
		return nil, problem.Invalid("%s: give this query parameter only once.", name)
	case joined == "" && p.described.Required && schema.Enum != nil:
		return nil, problem.Invalid("%s: this parameter is required. Give one of %v.", name, schema.Enum)
	case joined == "" && p.described.Required:
		return nil, problem.Invalid("%s: this parameter is required.", name)
	case joined == "" || !p.splits(): // a filter's own code reads its values, among which NA means null
		return schema.Default, nil
	case schema.Items == nil:
		value, err = parseScalar(name, joined, schema)
	default:
		value, err = parseList(name, joined, schema.Items)
	}
	if err != nil {
		return nil, err
	}
	return value, validate(b.schemas, schema, name, value)
}

func parseList(name, joined string, item *huma.Schema) (list []jsonValue, err error) {
	for text := range strings.SplitSeq(joined, ",") {
		value, err := parseScalar(name, text, item)
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	return list, nil
}

func parseScalar(name, text string, schema *huma.Schema) (value jsonValue, err error) {
	var expected string
	switch schema.Type {
	case huma.TypeInteger:
		expected = "a whole number"
		value, err = strconv.Atoi(text)
	case huma.TypeBoolean:
		expected = "true or false"
		value, err = strconv.ParseBool(text)
	case huma.TypeNumber:
		expected = "a finite number"
		value, err = parseFinite(text)
	default:
		return text, nil
	}
	if err != nil {
		return nil, problem.Invalid("%s: expected %s, got %s.", name, expected, problem.Quote(text))
	}
	return value, nil
}

// parseFinite refuses NaN, which would pass any bound.
func parseFinite(text string) (float64, error) {
	number, err := strconv.ParseFloat(text, 64)
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, strconv.ErrRange
	}
	return number, err
}

// storable reports whether PostgreSQL takes the text.
func storable(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// Bind returns a struct of type t, whose parameters are among the operation's.
func (v Values) Bind(t reflect.Type) (reflect.Value, error) {
	bound := reflect.New(t).Elem()
	for _, p := range ParametersOf(t) {
		_, name := p.place()
		text, err := json.Marshal(v.byName[name])
		if err != nil {
			return bound, err
		}
		if err := json.Unmarshal(text, bound.FieldByIndex(p.Index).Addr().Interface()); err != nil {
			return bound, err
		}
	}
	return bound, nil
}
