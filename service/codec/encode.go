package codec

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/nacre-omics/nacre/service/result"
)

// An encoder collects one column of one block.
type encoder struct {
	bytes      []byte
	items      int            // of lists
	recent     map[string]int // the number of each text, from 1
	last       string         // and its number, which spares most lookups
	lastNumber int
}

// recentTexts is how many texts a column remembers, before it forgets them all and starts again.
const recentTexts = 4096

// text writes a varint: the number of a recent text, or else 0 and then the length and the bytes.
// Columns such as the layer or the library thus take a byte a row, and share their memory when read.
func (e *encoder) text(text string) {
	if text != e.last || e.lastNumber == 0 {
		e.last, e.lastNumber = text, e.recent[text]
	}
	e.count(e.lastNumber)
	if e.lastNumber > 0 {
		return
	}
	if e.recent == nil {
		e.recent = map[string]int{}
	}
	if len(e.recent) == recentTexts {
		clear(e.recent)
	}
	e.lastNumber = len(e.recent) + 1
	e.recent[text] = e.lastNumber
	e.count(len(text))
	e.bytes = append(e.bytes, text...)
}

func (e *encoder) count(n int) { e.bytes = binary.AppendUvarint(e.bytes, uint64(n)) }

func (e *encoder) boolean(truth bool) {
	if truth {
		e.count(1)
	} else {
		e.count(0)
	}
}

func (e *encoder) reset() {
	e.bytes, e.items, e.lastNumber = e.bytes[:0], 0, 0
	clear(e.recent)
}

type encodeFunc func(*encoder, reflect.Value)

// encoderFor returns the function that writes values of type t, as [shapeOf] describes them.
func encoderFor(t reflect.Type) encodeFunc {
	switch valueTypes[t.Kind()] {
	case booleanType:
		return func(e *encoder, v reflect.Value) { e.boolean(v.Bool()) }
	case integerType:
		return func(e *encoder, v reflect.Value) { e.bytes = binary.AppendVarint(e.bytes, v.Int()) }
	case numberType:
		return func(e *encoder, v reflect.Value) {
			e.bytes = binary.LittleEndian.AppendUint64(e.bytes, math.Float64bits(v.Float()))
		}
	case textType:
		return func(e *encoder, v reflect.Value) { e.text(v.String()) }
	case optionType:
		return optionEncoder(encoderFor(t.Elem()))
	case listType:
		return listEncoder(encoderFor(t.Elem()))
	}
	return recordEncoder(result.Fields(t))
}

func optionEncoder(encodeValue encodeFunc) encodeFunc {
	return func(e *encoder, pointer reflect.Value) {
		e.boolean(!pointer.IsNil())
		if !pointer.IsNil() {
			encodeValue(e, pointer.Elem())
		}
	}
}

func listEncoder(encodeItem encodeFunc) encodeFunc {
	return func(e *encoder, list reflect.Value) {
		if list.IsNil() {
			e.count(0)
			return
		}
		e.count(list.Len() + 1)
		e.items += list.Len()
		for i := range list.Len() {
			encodeItem(e, list.Index(i))
		}
	}
}

func recordEncoder(fields []result.Field) encodeFunc {
	encoders := fieldEncoders(fields)
	return func(e *encoder, record reflect.Value) {
		for i, encode := range encoders {
			encode(e, fields[i].In(record))
		}
	}
}

func fieldEncoders(fields []result.Field) []encodeFunc {
	encoders := make([]encodeFunc, len(fields))
	for i, field := range fields {
		encoders[i] = encoderFor(field.Type)
	}
	return encoders
}
