package codec_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
)

func TestARecordInPartsIsStoredAsAWholeOne(t *testing.T) {
	whole := dataset.Clinical{IDs: []string{"a", "b"}, Columns: []dataset.Column{
		{Name: "age", Values: []string{"50", ""}, Numeric: true}, {Name: "sex", Values: []string{"f", "f"}},
	}}
	hollow := dataset.Clinical{IDs: whole.IDs, Columns: make([]dataset.Column, len(whole.Columns))}
	var want, got bytes.Buffer
	err := errors.Join(
		codec.WriteRecord(&want, &whole),
		codec.WriteRecordInParts(&got, &hollow, "columns", func(i int) dataset.Column { return whole.Columns[i] }),
	)
	if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("got %q (%v), want %q", got.Bytes(), err, want.Bytes())
	}
}
