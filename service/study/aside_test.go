package study_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/study/expect"
)

const keys result.Table[result.GeneKey] = "keys"

func TestAPanicAsideFailsTheSaving(t *testing.T) {
	s := study.New(nil, study.Limits{})
	defer s.Close()
	study.PublishAside(s, keys, func(context.Context, func(...result.GeneKey)) error { panic("no rows") })
	_, streams, err := s.Output()
	expect.OK(t, err)
	if err := streams[0].Write(io.Discard); err == nil || !strings.Contains(err.Error(), "no rows") {
		t.Errorf("got %v", err)
	}
}

func TestClosingAStudyEndsWhatIsWrittenAside(t *testing.T) {
	s, ended := study.New(nil, study.Limits{}), false
	study.PublishAside(s, keys, func(ctx context.Context, _ func(...result.GeneKey)) error {
		<-ctx.Done()
		ended = true
		return ctx.Err()
	})
	s.Close()
	expect.Equal(t, "the writing has ended", ended, true)
}
