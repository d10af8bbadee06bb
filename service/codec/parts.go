package codec

import (
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/nacre-omics/nacre/service/result"
)

// WriteRecordInParts is [WriteRecord] for a record with a list whose items are too large to hold all
// at once. In place of each item of the named field, it writes what whole returns.
func WriteRecordInParts[Record, Item any](out io.Writer, record *Record, field string, whole func(i int) Item) error {
	w := NewTableWriter(out, reflect.TypeFor[Record]())
	encodeItem := encoderFor(reflect.TypeFor[Item]())
	next := 0
	list := slices.IndexFunc(w.fields, func(f result.Field) bool { return f.Name == field })
	w.encoders[list] = listEncoder(func(e *encoder, _ unsafe.Pointer) {
		encodeItem(e, unsafe.Pointer(new(whole(next))))
		next++
	}, 0)
	w.Append(reflect.ValueOf(record).Elem())
	return w.Close()
}
