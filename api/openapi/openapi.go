// Package openapi describes routes from Go types, and checks requests against that description.
//
// It is the one adapter to huma, whose schemas and validation it uses. Huma's handlers are not
// used: they buffer bodies, ignore unknown parameters, and are set up through package variables.
package openapi

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
)

// A Document is an API's description. Add all routes, and call Finish before serving any.
type Document struct {
	spec  *huma.OpenAPI
	enums map[reflect.Type][]any
}

// Info introduces an API.
type Info struct {
	Title, Version, Description, License string
	Key                                  string // says where a key comes from
	Tags                                 []Tag
}

// A Tag groups routes.
type Tag struct{ Name, Description string }

// New returns a description without routes.
func New(info Info) *Document {
	spec := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title: info.Title, Version: info.Version, Description: info.Description,
			License: &huma.License{Name: info.License, Identifier: info.License},
		},
		Servers: []*huma.Server{{URL: "."}},
		Components: &huma.Components{
			Schemas:         huma.NewMapRegistry(schemaPath, huma.DefaultSchemaNamer),
			SecuritySchemes: map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer", Description: info.Key}},
			Responses:       map[string]*huma.Response{},
		},
	}
	for _, tag := range info.Tags {
		spec.Tags = append(spec.Tags, &huma.Tag{Name: tag.Name, Description: tag.Description})
	}
	return &Document{spec: spec, enums: map[reflect.Type][]any{}}
}

// YAML returns the description.
func (d *Document) YAML() ([]byte, error) { return d.spec.YAML() }

// JSON returns the description.
func (d *Document) JSON() ([]byte, error) { return d.spec.MarshalJSON() }

// An Operation describes one method on one path.
type Operation struct {
	Tag, Method, Path        string
	ID, Summary, Description string
	NeedsKey                 bool
	Parameters               []Parameter
	Body                     *Payload
	Answers                  map[int]Payload // by status, with [Otherwise] for the rest
}

// Otherwise stands for any status that an operation does not list.
const Otherwise = 0

// A Payload is the body of a request or an answer.
type Payload struct {
	Description string
	Content     map[string]Schema // by media type
	Example     string            // JSON
	SharedAs    string            // names an answer that many operations have
}

// Add describes an operation, and returns what checks its parameters.
func (d *Document) Add(op Operation) *Binder {
	described := &huma.Operation{
		Tags: []string{op.Tag}, Method: op.Method, Path: op.Path, OperationID: op.ID, Summary: op.Summary, Description: op.Description,
		Responses: map[string]*huma.Response{},
	}
	if op.NeedsKey {
		described.Security = []map[string][]string{{"key": {}}}
	}
	if op.Body != nil {
		described.RequestBody = &huma.RequestBody{Required: true, Description: op.Body.Description, Content: op.Body.mediaTypes()}
	}
	for status, answer := range op.Answers {
		name := strconv.Itoa(status)
		if status == Otherwise {
			name = "default"
		}
		described.Responses[name] = d.response(answer)
	}
	binder := d.newBinder(op.Parameters)
	for _, p := range binder.parameters {
		described.Parameters = append(described.Parameters, p.described)
	}
	d.spec.AddOperation(described)
	return binder
}

func (d *Document) response(answer Payload) *huma.Response {
	response := &huma.Response{Description: answer.Description, Content: answer.mediaTypes()}
	if answer.SharedAs == "" {
		return response
	}
	d.spec.Components.Responses[answer.SharedAs] = response
	return &huma.Response{Ref: "#/components/responses/" + answer.SharedAs}
}

func (p Payload) mediaTypes() map[string]*huma.MediaType {
	types := map[string]*huma.MediaType{}
	for name, schema := range p.Content {
		types[name] = &huma.MediaType{Schema: schema.described}
		if p.Example != "" {
			types[name].Example = json.RawMessage(p.Example)
		}
	}
	return types
}
