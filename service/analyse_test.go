package service

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nacre-omics/nacre/service/study/expect"
)

func TestAClockDoesNotCountItsPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var rang atomic.Bool
		c := startClock(time.Minute, func() { rang.Store(true) })
		time.Sleep(40 * time.Second)
		resume := c.pause()
		time.Sleep(time.Hour)
		resume()
		time.Sleep(19 * time.Second)
		expect.Equal(t, "it has rung after 59 s", rang.Load(), false)
		time.Sleep(2 * time.Second)
		expect.Equal(t, "it has rung after 61 s", rang.Load(), true)
	})
}
