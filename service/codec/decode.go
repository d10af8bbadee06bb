package codec

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/nacre-omics/nacre/service/result"
)

// A decoder reads what an [encoder] wrote. Once it has failed, it gives zeros.
type decoder struct {
	unread []byte
	recent []string
	failed bool
}

func (d *decoder) fail() { d.unread, d.failed = nil, true }

// count reads a varint that cannot be above most.
func (d *decoder) count(most int) int {
	n, size := binary.Uvarint(d.unread)
	if size <= 0 || n > uint64(most) {
		d.fail()
		return 0
	}
	d.unread = d.unread[size:]
	return int(n)
}

// sized reads a length, and so many bytes.
func (d *decoder) sized() []byte {
	length := d.count(len(d.unread))
	if length > len(d.unread) {
		d.fail()
		return nil
	}
	taken := d.unread[:length]
	d.unread = d.unread[length:]
	return taken
}

func (d *decoder) boolean() bool { return d.count(1) == 1 }

func (d *decoder) integer() int64 {
	n, size := binary.Varint(d.unread)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.unread = d.unread[size:]
	return n
}

func (d *decoder) number() float64 {
	if len(d.unread) < floatBytes {
		d.fail()
		return 0
	}
	bits := binary.LittleEndian.Uint64(d.unread)
	d.unread = d.unread[floatBytes:]
	return math.Float64frombits(bits)
}

func (d *decoder) text() string {
	if number := d.count(len(d.recent)); number > 0 {
		return d.recent[number-1]
	}
	if len(d.recent) == recentTexts {
		d.recent = d.recent[:0]
	}
	text := string(d.sized())
	d.recent = append(d.recent, text)
	return text
}

// listLength returns −1 for null. Every item takes a byte, so damage cannot ask for much memory.
func (d *decoder) listLength() int { return d.count(len(d.unread)) - 1 }

// skip passes over a value that the reader's type no longer has.
func (d *decoder) skip(s shape) {
	switch s.Type {
	case booleanType, integerType:
		d.integer()
	case numberType:
		d.number()
	case textType:
		d.text()
	case optionType:
		if d.boolean() {
			d.skip(*s.Of)
		}
	case listType:
		for range d.listLength() {
			d.skip(*s.Of)
		}
	case recordType:
		for _, field := range s.Fields {
			d.skip(field)
		}
	}
}

type decodeFunc func(*decoder, reflect.Value)

// decoderFor returns the function that reads stored values into zero values of type t.
func decoderFor(stored shape, t reflect.Type) (decodeFunc, error) {
	if stored.Type != valueTypes[t.Kind()] {
		return nil, fmt.Errorf("%q is stored as %s, which a %s cannot hold", stored.Name, stored.Type, t)
	}
	switch stored.Type {
	case booleanType:
		return func(d *decoder, v reflect.Value) { v.SetBool(d.boolean()) }, nil
	case integerType:
		return func(d *decoder, v reflect.Value) { v.SetInt(d.integer()) }, nil
	case numberType:
		return func(d *decoder, v reflect.Value) { v.SetFloat(d.number()) }, nil
	case textType:
		return func(d *decoder, v reflect.Value) { v.SetString(d.text()) }, nil
	case recordType:
		fields, err := matchFields(stored.Fields, t)
		return fields.decode, err
	}
	if t == reflect.TypeFor[[]int32]() && stored.Of.Type == integerType {
		return decodeNumbers, nil
	}
	decodeInner, err := decoderFor(*stored.Of, t.Elem())
	if stored.Type == optionType {
		return optionDecoder(decodeInner), err
	}
	return listDecoder(decodeInner), err
}

func optionDecoder(decodeValue decodeFunc) decodeFunc {
	return func(d *decoder, pointer reflect.Value) {
		if d.boolean() {
			pointer.Set(reflect.New(pointer.Type().Elem()))
			decodeValue(d, pointer.Elem())
		}
	}
}

func listDecoder(decodeItem decodeFunc) decodeFunc {
	return func(d *decoder, list reflect.Value) {
		length := d.listLength()
		if length < 0 {
			return
		}
		list.Grow(max(length, 1)) // so that an empty list is not nil
		list.SetLen(length)
		for i := range length {
			decodeItem(d, list.Index(i))
		}
	}
}

// decodeNumbers spares the reflection on each of a library's millions of members.
func decodeNumbers(d *decoder, list reflect.Value) {
	length := d.listLength()
	if length < 0 {
		return
	}
	numbers, at := make([]int32, length), 0
	for i := range numbers {
		zigzag, size := binary.Uvarint(d.unread[at:]) // which is inlined, as Varint is not
		if size <= 0 {
			d.fail()
			return
		}
		numbers[i], at = int32(zigzag>>1^-(zigzag&1)), at+size
	}
	d.unread = d.unread[at:]
	list.Set(reflect.ValueOf(numbers))
}

// matchedFields say how to read a stored record into a struct.
type matchedFields struct {
	stored []decodeFunc   // for each stored field; each takes the whole struct
	absent []result.Field // of the struct
}

// matchFields goes by JSON name. A stored field that the struct lacks is skipped.
func matchFields(stored []shape, t reflect.Type) (m matchedFields, err error) {
	for _, s := range stored {
		field, wanted := result.FieldNamed(t, s.Name)
		if !wanted {
			m.stored = append(m.stored, func(d *decoder, _ reflect.Value) { d.skip(s) })
			continue
		}
		decode, err := decoderFor(s, field.Type)
		if err != nil {
			return m, err
		}
		m.stored = append(m.stored, func(d *decoder, record reflect.Value) { decode(d, field.In(record)) })
	}
	for _, field := range result.Fields(t) {
		if slices.ContainsFunc(stored, func(s shape) bool { return s.Name == field.Name }) {
			continue
		}
		if !field.Nullable() { // a zero would pass for a finding
			return m, fmt.Errorf("%q of %s is not in the stored data, so its type must allow null: see package result", field.Name, t)
		}
		m.absent = append(m.absent, field)
	}
	return m, nil
}

func (m matchedFields) decode(d *decoder, record reflect.Value) {
	for _, decode := range m.stored {
		decode(d, record)
	}
	m.setAbsent(record)
}

func (m matchedFields) setAbsent(record reflect.Value) {
	for _, field := range m.absent {
		field.SetNull(field.In(record))
	}
}
