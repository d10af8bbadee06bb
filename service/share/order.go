package share

import (
	"cmp"
	"slices"
	"time"
)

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
		case p.isHopeless(c):
			p.reply(c, ErrBusy)
		case p.used-c.amount+c.wanted <= room && !p.isCrowded(c):
			p.move(c, c.wanted)
			p.reply(c, nil)
		default:
			return
		}
	}
}

// compare puts brief claims first, then those whose holder has nothing else, then those that have
// begun, since they give back only when they end, and then those whose holder has least.
// A claim that waits for its own holder, or for jobs, holds up no other request.
func (p *Pool) compare(a, b *Claim) int {
	return cmp.Or(
		falseFirst(!p.isHopeless(a), !p.isHopeless(b)),
		falseFirst(p.isCrowded(a), p.isCrowded(b)),
		falseFirst(a.holder.lasting, b.holder.lasting),
		falseFirst(p.waitsForJobs(a), p.waitsForJobs(b)),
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

func (p *Pool) heldBeside(c *Claim) int64 { return p.held[c.holder] - c.amount }

func (p *Pool) isHopeless(c *Claim) bool {
	return c.wanted > p.Size() || p.waitsForJobs(c) && c.isNew()
}

func (p *Pool) waitsForJobs(c *Claim) bool { return !c.holder.lasting && p.lasting+c.wanted > p.Size() }

func (c *Claim) isNew() bool { return time.Since(c.made) < whileNew }

// isCrowded reports whether meeting the claim would take its holder past [Pool.BesideLargest].
func (p *Pool) isCrowded(c *Claim) bool {
	largest := c.wanted
	for _, other := range p.holding {
		if other.holder == c.holder {
			largest = max(largest, other.amount)
		}
	}
	return !c.holder.lasting && p.heldBeside(c)+c.wanted-largest > p.BesideLargest
}

// breakDeadlock refuses the last in line if every brief claim that holds anything is waiting for more.
func (p *Pool) breakDeadlock() {
	growing := slices.DeleteFunc(slices.Clone(p.waiting), func(c *Claim) bool { return c.amount == 0 })
	stuck := p.lasting
	for _, c := range growing {
		stuck += c.amount
	}
	if len(growing) == 0 || stuck < p.used {
		return
	}
	if last := slices.MaxFunc(growing, p.compare); p.lasting == 0 || last.isNew() {
		p.reply(last, ErrBusy)
	}
}
