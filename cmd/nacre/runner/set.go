package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

func (p *Plan) setAll(settings []string) error {
	seen := map[string]bool{}
	for _, setting := range settings {
		path, text, hasValue := strings.Cut(setting, "=")
		if !hasValue {
			return fmt.Errorf("--set %s: write FIELD=VALUE", setting)
		}
		if seen[path] {
			return fmt.Errorf("--set %s is given twice: give it once, with commas between the items of a list", path)
		}
		seen[path] = true
		if err := set(p.kind.Request, p.request, path, text); err != nil {
			return fmt.Errorf("--set %s: %w", setting, err)
		}
	}
	return nil
}

// set gives a field of a record a value. With no text, the field has its default.
func set(record reflect.Type, object jsonObject, path, text string) (err error) {
	name, rest, nested := strings.Cut(path, ".")
	field, known := result.FieldNamed(record, name)
	switch {
	case !known:
		return fmt.Errorf("there is no field %q. The fields are: %s", name, fieldNames(record))
	case nested && !holdsRecords(field.Type):
		return fmt.Errorf("%s has no fields of its own", name)
	case nested:
		return setInItems(field, listOf(object[name]), rest, text)
	case text == "":
		delete(object, name)
	default:
		object[name], err = parse(field.Type, text)
	}
	return err
}

func holdsRecords(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct
}

// setInItems takes FIELD for all the items of a list, and NAME.FIELD for one. A name may hold dots.
func setInItems(list result.Field, items jsonList, path, text string) error {
	name, field := cutAtLastDot(path)
	found := false
	for _, item := range items {
		object, isObject := item.(jsonObject)
		if !isObject || name != "" && name != nameOfItem(object) {
			continue
		}
		found = true
		if err := set(list.Type.Elem(), object, field, text); err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("none of the %s is named %q", list.Name, name)
	}
	return nil
}

// nameOfItem is an item's own name, or else its dataset's.
func nameOfItem(item jsonObject) string {
	name, _ := item[nameField].(string)
	file, isFile := item["dataset"].(*input)
	if name == "" && isFile {
		return file.Name
	}
	return name
}

func cutAtLastDot(path string) (before, after string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

// parse reads text as the field's type, so that name=2024 is text and clusters=4 is a number.
func parse(t reflect.Type, text string) (value jsonValue, err error) {
	switch {
	case t.Kind() == reflect.Pointer:
		return parse(t.Elem(), text)
	case t.Kind() == reflect.String:
		return text, nil
	case t.Kind() == reflect.Slice && !strings.HasPrefix(text, "["):
		return parseList(t.Elem(), text)
	case t.Kind() == reflect.Bool:
		text = strings.ToLower(text)
	case strings.HasPrefix(text, "."): // JSON needs the zero
		text = "0" + text
	}
	if json.Unmarshal([]byte(text), &value) != nil {
		return nil, errors.New("expected " + expected(t))
	}
	return value, nil
}

func parseList(item reflect.Type, text string) (list jsonList, err error) {
	for part := range strings.SplitSeq(text, ",") {
		value, err := parse(item, strings.TrimSpace(part))
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	return list, nil
}

func expected(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanInt() || zero.CanUint():
		return "a whole number"
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	}
	return "JSON"
}
