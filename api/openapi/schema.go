package openapi

import (
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

const schemaPath = "#/components/schemas/"

// A Schema describes some values.
type Schema struct{ described *huma.Schema }

// Text describes any text.
func Text() Schema { return Schema{&huma.Schema{Type: huma.TypeString}} }

// File describes any bytes.
func File() Schema { return Schema{&huma.Schema{Type: huma.TypeString, Format: "binary"}} }

// Null describes null.
func Null() Schema { return Schema{&huma.Schema{Type: "null"}} }

// Form describes a form with one field.
func Form(field string, s Schema) Schema {
	return Schema{&huma.Schema{Type: huma.TypeObject, Required: []string{field}, Properties: map[string]*huma.Schema{field: s.described}}}
}

// AnyOf describes the values that fit any of the schemas.
func AnyOf(schemas ...Schema) Schema { return Schema{&huma.Schema{AnyOf: unwrap(schemas)}} }

// OneOf describes the values that fit exactly one of the schemas.
func OneOf(schemas ...Schema) Schema { return Schema{&huma.Schema{OneOf: unwrap(schemas)}} }

func unwrap(schemas []Schema) []*huma.Schema {
	described := make([]*huma.Schema, len(schemas))
	for i, s := range schemas {
		described[i] = s.described
	}
	return described
}

func (d *Document) schemas() huma.Registry { return d.spec.Components.Schemas }

// SchemaOf describes a type, from its fields' tags.
func (d *Document) SchemaOf(t reflect.Type) Schema { return Schema{d.schemas().Schema(t, true, "")} }

// Merged describes, under one name, an object that may have the fields of any of the structs.
// Of fields with the same name, the first counts.
func (d *Document) Merged(name string, structs []reflect.Type) Schema {
	merged := &huma.Schema{Type: huma.TypeObject, AdditionalProperties: false, Properties: map[string]*huma.Schema{}}
	for _, t := range structs {
		own := huma.SchemaFromType(d.schemas(), t)
		d.refineFields(own, t)
		for field, schema := range own.Properties {
			if merged.Properties[field] == nil {
				merged.Properties[field] = schema
			}
		}
	}
	d.schemas().Map()[name] = merged
	return Schema{&huma.Schema{Ref: schemaPath + name}}
}

// SetField replaces the schema of one of a struct's fields, and keeps its description.
func (d *Document) SetField(owner reflect.Type, field string, s Schema) {
	fields := d.schemas().Schema(owner, false, "").Properties
	s.described.Description = fields[field].Description
	fields[field] = s.described
}

// Enumerate gives the values of every field and parameter of type T. Call it before adding routes.
func Enumerate[T ~string](d *Document, values []T) {
	for _, value := range values {
		d.enums[reflect.TypeFor[T]()] = append(d.enums[reflect.TypeFor[T]()], string(value))
	}
}

// Finish adds to all schemas what huma cannot read from tags.
func (d *Document) Finish() {
	for name, schema := range d.schemas().Map() {
		if t := d.schemas().TypeFromRef(schemaPath + name); t != nil {
			d.refineFields(schema, t)
		}
	}
}

func (d *Document) refineFields(s *huma.Schema, owner reflect.Type) {
	for _, field := range result.Fields(owner) {
		if schema := s.Properties[field.Name]; schema != nil {
			d.refine(schema, field.Type, field.Tag)
		}
	}
}

var nullables = []reflect.Type{reflect.TypeFor[result.Number](), reflect.TypeFor[result.Label](), reflect.TypeFor[result.Text]()}

// refine says what is null, and fills in enums. Huma would let every list be null, and none of our own types.
func (d *Document) refine(s *huma.Schema, t reflect.Type, tag reflect.StructTag) {
	switch values, enumerated := d.enums[t]; {
	case enumerated:
		s.Enum = values
	case t == reflect.TypeFor[model.GroupLabel]():
		*s = huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString, Nullable: true}, {Type: huma.TypeNumber}, {Type: huma.TypeBoolean}}}
	case slices.Contains(nullables, t):
		s.Nullable, s.Format = true, ""
	case s.Items != nil:
		s.Nullable = tag.Get("nullable") == "true"
		d.refine(s.Items, t.Elem(), "")
	case t.Kind() == reflect.Map:
		d.refine(s.AdditionalProperties.(*huma.Schema), t.Elem(), "")
	}
	s.PrecomputeMessages()
}
