package table

import "io"

// Blocks start small, so that a small file pays little, and double up to a size that stays in cache.
const (
	firstBlock   = 8 << 10
	largestBlock = 256 << 10
	blocksAhead  = 4
)

// A readAhead receives and decompresses in a goroutine, while its caller parses.
type readAhead struct {
	filled, free chan []byte
	stop         chan struct{}
	err          error // why filled was closed

	block  []byte
	offset int
}

func newReadAhead(in io.Reader) *readAhead {
	r := &readAhead{filled: make(chan []byte, blocksAhead), free: make(chan []byte, blocksAhead), stop: make(chan struct{})}
	for range blocksAhead - 1 { // the first Read frees one more
		r.free <- nil
	}
	go r.fill(in)
	return r
}

func (r *readAhead) fill(in io.Reader) {
	defer close(r.filled)
	for size := firstBlock; r.err == nil; size = min(2*size, largestBlock) {
		var block []byte
		select {
		case block = <-r.free:
		case <-r.stop:
			return
		}
		if cap(block) < size {
			block = make([]byte, size)
		}
		block = block[:0]
		// Not io.ReadFull, whose report of a short last block looks like a body cut short.
		for len(block) < size && r.err == nil && !r.stopped() {
			var n int
			n, r.err = in.Read(block[len(block):size])
			block = block[:len(block)+n]
		}
		r.filled <- block // never waits: the channel has room for every block
	}
}

func (r *readAhead) stopped() bool {
	select {
	case <-r.stop:
		return true
	default:
		return false
	}
}

func (r *readAhead) Read(p []byte) (int, error) {
	for r.offset == len(r.block) {
		block, ok := <-r.filled
		if !ok {
			return 0, r.err
		}
		r.free <- r.block
		r.block, r.offset = block, 0
	}
	n := copy(p, r.block[r.offset:])
	r.offset += n
	return n, nil
}

// Close waits for the goroutine, so that nothing reads the input afterwards.
func (r *readAhead) Close() error {
	close(r.stop)
	for range r.filled { //nolint:revive // draining is all there is to do
	}
	return nil
}
