package differential

import (
	"slices"
	"sort"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// A ranker is scratch space for the rank sums of one feature after another.
//
// A full sort would take most of the analysis. So values are dealt into buckets of equal width and ranked
// as if each bucket were a tie. Only the few that share a bucket are then compared.
type ranker struct {
	*Design
	buckets []bucket
	dealt   []dealt // for each value
	sharing []int32 // the values that found another in their bucket
	sorted  []float64
}

// Values are numbered from 1 here, so that 0 is none.
type (
	bucket struct{ size, last int32 }
	dealt  struct {
		bucket, previous int32
		lead             int32 // the values of its bucket that are below it, less those above
	}
)

const (
	bucketsPerValue = 3
	crowded         = 12 // a bucket with more is sorted and searched
)

func newRanker(d *Design) *ranker {
	n := len(d.samples)
	return &ranker{Design: d, buckets: make([]bucket, bucketsPerValue*n), dealt: make([]dealt, n), sharing: make([]int32, n)}
}

// areas sets each group's area under the ROC curve, from Mann and Whitney's U. The values lie group by group.
func (r *ranker) areas(values, areas []float64) {
	for _, i := range r.deal(values) {
		switch b := r.buckets[r.dealt[i].bucket]; {
		case b.size <= crowded:
			r.compareWithPrevious(values, i)
		case b.last == i+1:
			r.sortBucket(values, i)
		}
	}
	var below int32
	for i, b := range r.buckets { // from here on, size is the values below the bucket plus those up to its end
		r.buckets[i].size = 2*below + b.size
		below += b.size
	}
	for g := range areas {
		sum := 0
		for _, d := range r.dealt[r.starts[g]:r.starts[g+1]] {
			sum += int(r.buckets[d.bucket].size + d.lead)
		}
		own := r.size(g)
		areas[g] = (float64(sum) - own*own) / (2 * own * (float64(len(values)) - own))
	}
}

// deal returns the values that found another in their bucket.
func (r *ranker) deal(values []float64) []int32 {
	buckets, places, sharing := r.buckets, r.dealt[:len(values)], r.sharing[:len(values)]
	low, high := usualRange(values)
	scale, shared := float64(len(buckets))/max(high-low, 1e-100), 0
	clear(buckets)
	for i, v := range values {
		place := (v - low) * scale
		number := len(buckets) - 1
		if place < 0 {
			number = 0
		} else if place < float64(number) {
			number = int(place)
		}
		b := &buckets[number]
		places[i], sharing[shared] = dealt{bucket: int32(number), previous: b.last}, int32(i)
		shared += int(min(b.size, 1))
		*b = bucket{b.size + 1, int32(i + 1)}
	}
	return sharing[:shared]
}

// usualRange widens that of a few values. One outlier would otherwise push all the rest into a few buckets.
func usualRange(values []float64) (low, high float64) {
	const sampled = 24
	low, high = values[0], values[0]
	for i := 0; i < len(values); i += 1 + len(values)/sampled {
		low, high = min(low, values[i]), max(high, values[i])
	}
	margin := (high - low) / 6
	return low - margin, high + margin
}

func (r *ranker) compareWithPrevious(values []float64, i int32) {
	for j := r.dealt[i].previous - 1; j >= 0; j = r.dealt[j].previous - 1 {
		sign := int32(order.OneIf(values[i] > values[j]) - order.OneIf(values[i] < values[j]))
		r.dealt[i].lead += sign
		r.dealt[j].lead -= sign
	}
}

// sortBucket takes the bucket's last value.
func (r *ranker) sortBucket(values []float64, last int32) {
	r.sorted = r.sorted[:0]
	for i := last; i >= 0; i = r.dealt[i].previous - 1 {
		r.sorted = append(r.sorted, values[i])
	}
	slices.Sort(r.sorted)
	size := len(r.sorted)
	for i := last; i >= 0 && r.sorted[0] < r.sorted[size-1]; i = r.dealt[i].previous - 1 {
		atMost := sort.Search(size, func(j int) bool { return r.sorted[j] > values[i] })
		r.dealt[i].lead = int32(sort.SearchFloat64s(r.sorted, values[i]) + atMost - size)
	}
}
