package result

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Field is a member of a struct's JSON. The fields of a row type are the columns of its table.
type Field struct {
	Name     string
	Type     reflect.Type
	Tag      reflect.StructTag
	Offset   uintptr // in bytes, from the start of the struct
	index    []int
	nullable bool
}

// In returns the field of one value of its struct.
func (f *Field) In(record reflect.Value) reflect.Value {
	for _, place := range f.index {
		record = record.Field(place)
	}
	return record
}

// Nullable reports whether the field can be null.
func (f *Field) Nullable() bool { return f.nullable }

// IsNull reports whether a value that is not a list is null.
func IsNull(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Float64:
		return Number(value.Float()).IsNull()
	case reflect.Int, reflect.String:
		return value.IsZero() && slices.Contains(nullableTypes, value.Type())
	}
	return value.Kind() == reflect.Pointer && value.IsNil()
}

// SetNull makes a value of the field null, if it is [Field.Nullable].
func (f *Field) SetNull(value reflect.Value) {
	if value.Kind() == reflect.Float64 {
		value.SetFloat(float64(Null()))
	} else {
		value.SetZero()
	}
}

var nullableTypes = []reflect.Type{reflect.TypeFor[Number](), reflect.TypeFor[Label](), reflect.TypeFor[Text]()}

var knownFields sync.Map // of []Field, by reflect.Type

// Fields lists the fields that have a JSON name, with those of embedded structs in their place.
// The caller must not change the list.
func Fields(record reflect.Type) []Field {
	if fields, known := knownFields.Load(record); known {
		return fields.([]Field)
	}
	var fields []Field
	for member := range record.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch {
		case name != "" && name != "-":
			nullable := member.Type.Kind() == reflect.Pointer || member.Tag.Get("nullable") == "true" || slices.Contains(nullableTypes, member.Type)
			fields = append(fields, Field{name, member.Type, member.Tag, member.Offset, member.Index, nullable})
		case name == "" && member.Anonymous:
			for _, inner := range Fields(member.Type) {
				inner.Offset, inner.index = member.Offset+inner.Offset, slices.Concat(member.Index, inner.index)
				fields = append(fields, inner)
			}
		}
	}
	knownFields.Store(record, fields)
	return fields
}

// FieldNamed finds one of a struct's [Fields].
func FieldNamed(record reflect.Type, name string) (Field, bool) {
	for _, field := range Fields(record) {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}
