package codec

import (
	"encoding/binary"
	"reflect"
	"unsafe"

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

// An encodeFunc takes a value's address, since going through [reflect.Value] takes longer than the encoding.
type encodeFunc func(*encoder, unsafe.Pointer)

// encoderFor returns the function that writes values of type t, as [shapeOf] describes them.
func encoderFor(t reflect.Type) encodeFunc {
	switch valueTypes[t.Kind()] {
	case booleanType:
		return func(e *encoder, v unsafe.Pointer) { e.boolean(*(*bool)(v)) }
	case integerType:
		if t.Bits() == 32 {
			return encodeInteger[int32]
		}
		return encodeInteger[int64]
	case numberType:
		return func(e *encoder, v unsafe.Pointer) { e.bytes = binary.LittleEndian.AppendUint64(e.bytes, *(*uint64)(v)) }
	case textType:
		return func(e *encoder, v unsafe.Pointer) { e.text(*(*string)(v)) }
	case optionType:
		return optionEncoder(encoderFor(t.Elem()))
	case listType:
		return listEncoder(encoderFor(t.Elem()), t.Elem().Size())
	}
	return recordEncoder(result.Fields(t))
}

func encodeInteger[T int32 | int64](e *encoder, v unsafe.Pointer) {
	e.bytes = binary.AppendVarint(e.bytes, int64(*(*T)(v)))
}

func optionEncoder(encodeValue encodeFunc) encodeFunc {
	return func(e *encoder, v unsafe.Pointer) {
		pointer := *(*unsafe.Pointer)(v)
		if e.boolean(pointer != nil); pointer != nil {
			encodeValue(e, pointer)
		}
	}
}

func listEncoder(encodeItem encodeFunc, itemBytes uintptr) encodeFunc {
	return func(e *encoder, v unsafe.Pointer) {
		list := *(*[]struct{})(v) // every slice has the same header
		if list == nil {
			e.count(0)
			return
		}
		e.count(len(list) + 1)
		e.items += len(list)
		for i := range uintptr(len(list)) {
			encodeItem(e, unsafe.Add(unsafe.Pointer(unsafe.SliceData(list)), i*itemBytes))
		}
	}
}

func recordEncoder(fields []result.Field) encodeFunc {
	encoders := fieldEncoders(fields)
	return func(e *encoder, record unsafe.Pointer) {
		for i, encode := range encoders {
			encode(e, unsafe.Add(record, fields[i].Offset))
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
