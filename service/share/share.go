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

// A Pool has a common part, which one holder may fill, and a spare part. Only a holder's one and
// only claim may reach into the spare part. What is given back goes first to the holder that has least.
type Pool struct {
	common, spare int64
	// Patience is how long a brief claim waits while nothing is given back.
	Patience time.Duration

	mutex    sync.Mutex
	used     int64
	lasting  int64 // the part of used that lasting claims hold
	held     map[holder]int64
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
	return &Pool{common: common, spare: spare, Patience: 30 * time.Second, held: map[holder]int64{}}
}

// Size is the most that one claim can have.
func (p *Pool) Size() int64 { return p.common + p.spare }

// A Claim is one user's part of a pool. It starts at nothing, and serves one goroutine.
type Claim struct {
	pool    *Pool
	holder  holder
	amount  int64
	wanted  int64
	arrival int
	answer  chan error
}

// Brief returns a claim for a request. It goes before lasting claims, but never waits for them to end.
func (p *Pool) Brief(name string) *Claim { return &Claim{pool: p, holder: holder{name, false}} }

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
	for patience := c.pool.Patience; ; {
		select {
		case err := <-c.answer:
			return err
		case <-ctx.Done():
			return c.withdraw(context.Cause(ctx))
		case <-time.After(patience):
		}
		if patience = c.patienceLeft(); patience <= 0 {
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
		return c.pool.Patience
	}
	return c.pool.Patience - time.Since(c.pool.lastFree)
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
	change := total - c.amount
	c.amount = total
	p.used += change
	p.held[c.holder] += change
	if c.holder.lasting {
		p.lasting += change
	}
}

func (p *Pool) dispatch() {
	p.grantInOrder()
	p.breakDeadlock()
}

// grantInOrder stops at the first claim that must wait, so that small ones cannot starve it.
func (p *Pool) grantInOrder() {
	for len(p.waiting) > 0 {
		c := slices.MinFunc(p.waiting, p.compare)
		room := p.common
		if p.heldBeside(c) == 0 {
			room += p.spare
		}
		switch {
		case p.used-c.amount+c.wanted <= room:
			p.move(c, c.wanted)
			p.reply(c, nil)
		case c.wanted > p.Size() || !c.holder.lasting && p.lasting+c.wanted > p.Size():
			p.reply(c, ErrBusy)
		default:
			return
		}
	}
}

func (p *Pool) heldBeside(c *Claim) int64 { return p.held[c.holder] - c.amount }

// compare puts brief claims first, then those whose holder has nothing else, then those that have
// begun, since they give back only when they end, and then those whose holder has least.
func (p *Pool) compare(a, b *Claim) int {
	return cmp.Or(
		falseFirst(a.holder.lasting, b.holder.lasting),
		falseFirst(p.heldBeside(a) > 0, p.heldBeside(b) > 0),
		falseFirst(a.amount == 0, b.amount == 0),
		cmp.Compare(p.held[a.holder], p.held[b.holder]),
		a.arrival-b.arrival)
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// breakDeadlock refuses the last in line if every brief claim that holds anything is waiting for more.
func (p *Pool) breakDeadlock() {
	growing := slices.DeleteFunc(slices.Clone(p.waiting), func(c *Claim) bool { return c.amount == 0 })
	stuck := p.lasting
	for _, c := range growing {
		stuck += c.amount
	}
	if len(growing) > 0 && stuck == p.used {
		p.reply(slices.MaxFunc(growing, p.compare), ErrBusy)
	}
}
