package codec

import (
	"fmt"
	"reflect"

	"github.com/nacre-omics/nacre/service/result"
)

// A shape describes stored values, so that they can be read without the Go type that wrote them.
type shape struct {
	Name   string    `json:"name,omitempty"` // of a column, or of a field of a record
	Type   valueType `json:"type"`
	Of     *shape    `json:"of,omitempty"`     // the items of a list, or the value of an option
	Fields []shape   `json:"fields,omitempty"` // of a record
}

type valueType string

const (
	booleanType valueType = "boolean" // one byte
	integerType valueType = "integer" // a zigzag varint
	numberType  valueType = "number"  // a little-endian float64
	textType    valueType = "text"    // see [encoder.text]
	optionType  valueType = "option"  // a boolean, and the value if that is true
	listType    valueType = "list"    // a varint, 0 for null or else the length plus 1, and the items
	recordType  valueType = "record"  // each field in turn
)

var valueTypes = map[reflect.Kind]valueType{
	reflect.Bool: booleanType, reflect.Int: integerType, reflect.Int32: integerType, reflect.Int64: integerType,
	reflect.Float64: numberType, reflect.String: textType,
	reflect.Pointer: optionType, reflect.Slice: listType, reflect.Struct: recordType,
}

func shapeOf(name string, t reflect.Type) shape {
	s := shape{Name: name, Type: valueTypes[t.Kind()]}
	switch s.Type {
	case "":
		panic(fmt.Sprintf("codec: a %s cannot be stored", t))
	case optionType, listType:
		s.Of = new(shapeOf("", t.Elem()))
	case recordType:
		for _, field := range result.Fields(t) {
			s.Fields = append(s.Fields, shapeOf(field.Name, field.Type))
		}
	}
	return s
}

// whole reports whether the shape, which may come from a damaged footer, has all its parts.
func (s shape) whole() bool {
	switch s.Type {
	case booleanType, integerType, numberType, textType:
		return true
	case optionType, listType:
		return s.Of != nil && s.Of.whole()
	}
	for _, field := range s.Fields {
		if !field.whole() {
			return false
		}
	}
	return s.Type == recordType && len(s.Fields) > 0
}
