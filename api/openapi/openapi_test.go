package openapi_test

import (
	"net/http"
	"net/http/httptest"
	"reflect"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

type colour string

type paging struct {
	Limit int `query:"limit" default:"100" minimum:"1"`
}

type parameters struct {
	paging
	Colour  colour   `query:"colour"`
	Wait    float64  `query:"wait" maximum:"300"`
	Columns []string `query:"columns"`
	Key     string   `header:"Idempotency-Key"`
}

func bind(query string) (parameters, error) {
	d, t := openapi.New(openapi.Info{}), reflect.TypeFor[parameters]()
	openapi.Enumerate(d, []colour{"red", "green"})
	request := httptest.NewRequest(http.MethodGet, "/?"+query, nil)
	request.Header.Set("Idempotency-Key", "first")
	values, err := d.Add(openapi.Operation{Method: http.MethodGet, Path: "/", Parameters: openapi.ParametersOf(t)}).Check(request)
	if err != nil {
		return parameters{}, err
	}
	bound, err := values.Bind(t)
	return bound.Interface().(parameters), err
}

func TestParametersAreBound(t *testing.T) {
	got, err := bind("colour=red&wait=0.5&columns=a,b&columns=c")
	expect.OK(t, err)
	expect.Equal(t, "the parameters", got, parameters{paging{100}, "red", 0.5, []string{"a", "b", "c"}, "first"})
}

func TestBadParametersAreNamed(t *testing.T) {
	for query, words := range map[string][]string{
		"color=red":       {`"color"`, "colour, columns"},
		"colour=blue":     {"colour", "red, green", `"blue"`},
		"limit=0":         {"limit", "1"},
		"limit=1.5":       {"limit", "whole"},
		"limit=1&limit=2": {"limit", "once"},
		"wait=NaN":        {"wait", "finite"},
		"columns=a%00":    {"columns", "NUL"},
	} {
		_, err := bind(query)
		expect.Problem(t, err, problem.InvalidRequest, words...)
	}
}

type request struct {
	Genes []string      `json:"genes"`
	Seed  int           `json:"seed" required:"false"`
	Share result.Number `json:"share" required:"false"`
}

func TestBodiesAreTidiedAndChecked(t *testing.T) {
	d, body := openapi.New(openapi.Info{}), reflect.TypeFor[request]()
	d.Add(openapi.Operation{Method: http.MethodPost, Path: "/", Body: &openapi.Payload{Content: map[string]openapi.Schema{"": d.SchemaOf(body)}}})
	d.Finish()
	tidied, err := d.CheckBody([]byte("\uFEFF"+`{"genes": "TP53", "seed": null}`), body)
	expect.OK(t, err)
	expect.Equal(t, "the body", string(tidied), `{"genes":["TP53"]}`)
	for text, word := range map[string]string{
		`{"genes": [], "Seed": 1}`: `"Seed"`, `{"genes": [], "seed": [1]}`: "auto_unbox", `{"genes": null}`: "genes", `{"genes": [1]}`: "genes[0]",
	} {
		_, err := d.CheckBody([]byte(text), body)
		expect.Problem(t, err, problem.InvalidRequest, word)
	}
	described, err := d.JSON()
	expect.OK(t, err)
	expect.Words(t, string(described), `"share":{"type":["number","null"]}`, `"genes":{"items":{"type":"string"},"type":"array"}`)
	expect.Equal(t, "huma's own settings", []bool{huma.DefaultArrayNullable, huma.ValidateStrictCasing}, []bool{true, false})
}
