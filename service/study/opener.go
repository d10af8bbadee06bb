package study

import (
	"context"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
)

// ContentOpener lets an upload read the content of a dataset that one of its options names.
func ContentOpener(source Source) func(ctx context.Context, option, id string, kind dataset.Kind) (codec.Stream, error) {
	return func(ctx context.Context, option, id string, kind dataset.Kind) (codec.Stream, error) {
		s := New(source, Limits{})
		d, err := s.Dataset(ctx, option, id, kind)
		if err != nil {
			return nil, err
		}
		return s.Open(ctx, d, codec.ContentStream)
	}
}
