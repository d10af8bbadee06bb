package model

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/nacre-omics/nacre/service/result"
)

// Decode reads a request or a summary. A field that is absent or null gets the value of its
// `default` tag, or else is null, so a document that is older than a field still reads rightly.
// An explicit 0 or false stays what it is.
func Decode[T any](document []byte) (value T, err error) {
	err = decode(document, reflect.ValueOf(&value).Elem())
	return value, err
}

// Default returns a request, or a part of one, with every default filled in. Start from it in Go,
// where a zero cannot be told from a field that was left out.
func Default[T any]() T {
	value, err := Decode[T]([]byte("{}"))
	if err != nil {
		panic(err) // only a wrong tag can cause it
	}
	return value
}

// Encode writes a value of ours as JSON, which cannot fail.
func Encode[T any](value T) json.RawMessage {
	document, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return document
}

func decode(document json.RawMessage, into reflect.Value) error {
	switch {
	case isRecord(into.Type()):
		return decodeRecord(document, into)
	case into.Kind() == reflect.Slice && isRecord(into.Type().Elem()):
		return decodeRecords(document, into)
	}
	return json.Unmarshal(document, into.Addr().Interface())
}

func isRecord(t reflect.Type) bool { return t.Kind() == reflect.Struct && len(result.Fields(t)) > 0 }

func decodeRecord(document json.RawMessage, record reflect.Value) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(document, &members); err != nil {
		return err
	}
	for _, field := range result.Fields(record.Type()) {
		member := members[field.Name]
		if member == nil || string(member) == "null" {
			member = defaultOf(field)
		}
		if err := decode(member, field.In(record)); err != nil {
			return err
		}
	}
	return nil
}

func decodeRecords(document json.RawMessage, list reflect.Value) error {
	var items []json.RawMessage
	if err := json.Unmarshal(document, &items); err != nil || items == nil {
		return err
	}
	list.Set(reflect.MakeSlice(list.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decodeRecord(item, list.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func defaultOf(field result.Field) json.RawMessage {
	text, has := field.Tag.Lookup("default")
	switch {
	case !has:
		text = "null"
	case field.Type.Kind() == reflect.String:
		text = strconv.Quote(text)
	}
	return json.RawMessage(text)
}
