package share_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nacre-omics/nacre/service/share"
	"github.com/nacre-omics/nacre/service/study/expect"
)

// later raises a claim in the background, and returns once it is answered or waits.
func later(t *testing.T, c *share.Claim, total int64) chan error {
	answer := make(chan error, 1)
	go func() { answer <- c.Raise(t.Context(), total) }()
	synctest.Wait()
	return answer
}

func TestOneHolderCannotTakeTheSparePart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := share.NewPool(2, 1)
		first, second := p.Brief("busy"), p.Brief("busy")
		expect.Equal(t, "the first two", first.TryRaise(1) && second.TryRaise(1), true)
		third := later(t, p.Brief("busy"), 1)
		other := p.Brief("other")
		expect.OK(t, other.Raise(t.Context(), 1))
		last := later(t, p.Brief("last"), 1)
		first.Release()
		synctest.Wait()
		expect.Equal(t, "the answers to the third and the last", []int{len(third), len(last)}, []int{0, 1})
	})
}

func TestARequestWaitsOnlyWhileTheLineMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, started := share.NewPool(1, 0), time.Now()
		first, second := p.Brief("a"), p.Brief("a")
		first.TryRaise(1)
		later(t, second, 1)
		third := later(t, p.Brief("a"), 1)
		time.Sleep(20 * time.Second)
		first.Release()
		expect.Equal(t, "the answer", <-third, share.ErrBusy)
		expect.Equal(t, "the wait", time.Since(started), 5*time.Minute+20*time.Second)
	})
}

func TestRequestsPassWaitingJobsAndNeverWaitForRunningOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := share.NewPool(7, 1)
		running := p.Lasting("a")
		running.TryRaise(6)
		queued, small := later(t, p.Lasting("b"), 5), later(t, p.Lasting("c"), 1)
		request := p.Brief("a")
		expect.Equal(t, "the answer to a request of 3", request.Raise(t.Context(), 3), share.ErrBusy)
		expect.OK(t, request.Raise(t.Context(), 2))
		time.Sleep(time.Hour)
		expect.Equal(t, "the jobs that have an answer", len(queued)+len(small), 0)
		running.Release()
		expect.OK(t, errors.Join(<-queued, <-small))
	})
}

func TestARequestThatWasLetInWaitsForJobsAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := share.NewPool(7, 1)
		running, request := p.Lasting("a"), p.Brief("a")
		time.Sleep(time.Minute)
		running.TryRaise(6)
		answer := later(t, request, 3)
		expect.Equal(t, "a small request goes on", p.Brief("b").TryRaise(1), true)
		expect.Equal(t, "the answers so far", len(answer), 0)
		running.Release()
		expect.OK(t, <-answer)
	})
}

func TestGrowingClaimsOfOneHolderAllReachTheirEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := share.NewPool(100, 0)
		p.BesideLargest = 25
		var users sync.WaitGroup
		for user := range 50 {
			users.Go(func() {
				random, c := rand.New(rand.NewPCG(uint64(user), 0)), p.Brief("a")
				defer c.Release()
				for range 5 {
					expect.OK(t, c.Raise(t.Context(), c.Amount()+1+random.Int64N(15)))
					time.Sleep(time.Second)
				}
			})
		}
		users.Wait()
	})
}

func TestClaimsThatWaitForEachOtherAreToldAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := share.NewPool(10, 0)
		older, younger := p.Brief("a"), p.Brief("a")
		older.TryRaise(5)
		younger.TryRaise(5)
		first, second := later(t, older, 8), later(t, younger, 8)
		expect.Equal(t, "the answers", []int{len(first), len(second)}, []int{0, 1})
		expect.Equal(t, "the younger's answer", <-second, share.ErrBusy)
		younger.Release()
		expect.OK(t, <-first)
	})
}

func TestNoMoreIsEverHeldThanThereIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := share.NewPool(80, 20)
		var held, met atomic.Int64
		var users sync.WaitGroup
		for user := range 300 {
			users.Go(func() {
				random := rand.New(rand.NewPCG(uint64(user), 0))
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(1+random.IntN(2000))*time.Second)
				defer cancel()
				c, steps := p.Brief(fmt.Sprint(user%4)), 3
				if user%5 == 0 {
					c, steps = p.Lasting(fmt.Sprint(user%4)), 1
				}
				time.Sleep(time.Duration(random.IntN(200)) * time.Second)
				for ; steps > 0; steps-- {
					more := 1 + random.Int64N(30)
					if c.Raise(ctx, c.Amount()+more) != nil {
						break
					}
					if met.Add(1); held.Add(more) > p.Size() {
						t.Error("too much is held")
					}
					time.Sleep(time.Second)
				}
				held.Add(-c.Amount())
				c.Release()
			})
		}
		users.Wait()
		if !p.Lasting("last").TryRaise(p.Size()) || met.Load() < 300 {
			t.Errorf("%d claims were met, or something was not given back", met.Load())
		}
	})
}
