// Package share divides places, or bytes, among workspaces, so that none can keep the others out.
package share

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// ErrBusy says that a brief claim cannot be met now.
var ErrBusy = errors.New("the pool is in use")

// A brief claim is refused at the door or not at all: only while it is new, or once the pool has stood still for long.
const (
	whileNew = 2 * time.Second
	patience = 5 * time.Minute
)

// A Pool has a common part, which one holder may fill, and a spare part. Only a holder's one and
// only claim may reach into the spare part. What is given back goes first to the holder that has least.
type Pool struct {
	common, spare int64
	// BesideLargest bounds a holder's brief claims, without its largest. That one can then grow to
	// its end, where claims that grew side by side would fill the pool and wait for each other.
	BesideLargest int64

	mutex    sync.Mutex
	used     int64
	lasting  int64 // the part of used that lasting claims hold
	held     map[holder]int64
	holding  []*Claim
	waiting  []*Claim
	arrivals int
	lastFree time.Time
}

// A holder's brief claims and its lasting ones count apart, so that its jobs cannot hold up its requests.
type holder struct {
	name    string
	lasting bool
}

// NewPool returns a pool that is not in use.
func NewPool(common, spare int64) *Pool {
	return &Pool{common: common, spare: spare, BesideLargest: common + spare, held: map[holder]int64{}}
}

// Size is the most that one claim can have.
func (p *Pool) Size() int64 { return p.common + p.spare }

// A Claim is one user's part of a pool. It starts at nothing, and serves one goroutine.
type Claim struct {
	pool    *Pool
	holder  holder
	amount  int64
	wanted  int64
	made    time.Time
	arrival int
	answer  chan error
}

// Brief returns a claim for a request. It goes before lasting claims. While it is new, it does not wait for them to end.
func (p *Pool) Brief(name string) *Claim {
	return &Claim{pool: p, holder: holder{name, false}, made: time.Now()}
}

// Lasting returns a claim for a job, which waits as long as it takes.
func (p *Pool) Lasting(name string) *Claim { return &Claim{pool: p, holder: holder{name, true}} }

// Amount returns what the claim holds.
func (c *Claim) Amount() int64 { return c.amount }

// HasCompany reports whether the holder has another claim of this sort that holds anything.
func (c *Claim) HasCompany() bool {
	c.pool.mutex.Lock()
	defer c.pool.mutex.Unlock()
	return c.pool.heldBeside(c) > 0
}

// Raise waits until the claim holds total. It fails with [ErrBusy], or when ctx ends.
func (c *Claim) Raise(ctx context.Context, total int64) error {
	if total <= c.amount {
		return nil
	}
	c.ask(total)
	for left := patience; ; {
		select {
		case err := <-c.answer:
			return err
		case <-ctx.Done():
			return c.withdraw(context.Cause(ctx))
		case <-time.After(left):
		}
		if left = c.patienceLeft(); left <= 0 {
			return c.withdraw(ErrBusy)
		}
	}
}

// TryRaise is [Claim.Raise] without waiting.
func (c *Claim) TryRaise(total int64) bool {
	if total <= c.amount {
		return true
	}
	p := c.pool
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.enqueue(c, total)
	p.grantInOrder()
	if len(c.answer) == 0 {
		p.reply(c, ErrBusy)
	}
	return <-c.answer == nil
}

// Release gives all back. The claim can be raised again.
func (c *Claim) Release() {
	if c.amount == 0 {
		return
	}
	p := c.pool
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.move(c, 0)
	c.arrival, p.lastFree = 0, time.Now()
	p.dispatch()
}

func (c *Claim) ask(total int64) {
	c.pool.mutex.Lock()
	defer c.pool.mutex.Unlock()
	c.pool.enqueue(c, total)
	c.pool.dispatch()
}

func (c *Claim) patienceLeft() time.Duration {
	c.pool.mutex.Lock()
	defer c.pool.mutex.Unlock()
	if c.holder.lasting {
		return patience
	}
	return patience - time.Since(c.pool.lastFree)
}

// withdraw leaves the line, unless the answer has just come.
func (c *Claim) withdraw(cause error) error {
	c.pool.mutex.Lock()
	defer c.pool.mutex.Unlock()
	if len(c.answer) == 0 {
		c.pool.reply(c, cause)
		c.pool.dispatch()
	}
	return <-c.answer
}

func (p *Pool) enqueue(c *Claim, total int64) {
	p.arrivals++
	c.wanted, c.arrival, c.answer = total, cmp.Or(c.arrival, p.arrivals), make(chan error, 1)
	p.waiting = append(p.waiting, c)
}

func (p *Pool) reply(c *Claim, err error) {
	p.waiting = slices.DeleteFunc(p.waiting, func(other *Claim) bool { return other == c })
	c.answer <- err
}

func (p *Pool) move(c *Claim, total int64) {
	p.holding = slices.DeleteFunc(p.holding, func(other *Claim) bool { return other == c })
	if total > 0 {
		p.holding = append(p.holding, c)
	}
	change := total - c.amount
	c.amount = total
	p.used += change
	p.held[c.holder] += change
	if c.holder.lasting {
		p.lasting += change
	}
}
