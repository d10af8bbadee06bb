package study_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/study/expect"
)

const keys result.Table[result.GeneKey] = "keys"

func newStudy(t *testing.T) *study.Study {
	s := study.New(nil, study.Limits{})
	s.SaveAhead(t.Context(), func(_ context.Context, stream codec.Writable) error { return stream.Write(io.Discard) })
	return s
}

func TestAPanicAsideFailsTheSaving(t *testing.T) {
	s := newStudy(t)
	defer s.Close()
	study.PublishAside(s, keys, func(context.Context, codec.RangeAdder[result.GeneKey]) error { panic("no rows") })
	if _, _, err := s.Output(); err == nil || !strings.Contains(err.Error(), "no rows") {
		t.Errorf("got %v", err)
	}
}

func TestClosingAStudyEndsWhatIsWrittenAside(t *testing.T) {
	s, begun, ended := newStudy(t), make(chan struct{}), false
	study.PublishAside(s, keys, func(ctx context.Context, _ codec.RangeAdder[result.GeneKey]) error {
		close(begun)
		<-ctx.Done()
		ended = true
		return ctx.Err()
	})
	<-begun
	s.Close()
	expect.Equal(t, "the writing has ended", ended, true)
}
