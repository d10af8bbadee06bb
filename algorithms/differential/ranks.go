package differential

import (
	"slices"
	"sort"
)

// A ranker is scratch space for the rank sums of one feature after another.
//
// A full sort would take most of the analysis. So values are dealt into buckets of equal width,
// and each is compared only with the few that share its bucket.
type ranker struct {
	*Design
	bucketOf []int32
	ends     []int32   // of each bucket in dealt
	dealt    []float64 // the values, bucket by bucket
}

const (
	bucketsPerValue = 4
	crowded         = 24 // a bucket with more is sorted and searched
)

func newRanker(d *Design) *ranker {
	n := len(d.samples)
	return &ranker{d, make([]int32, n), make([]int32, bucketsPerValue*n+2), make([]float64, n)}
}

// areas sets each group's area under the ROC curve, from Mann and Whitney's U. The values lie group by group.
func (r *ranker) areas(values, areas []float64) {
	r.deal(values)
	for g := range areas {
		sum := 0
		for i := r.starts[g]; i < r.starts[g+1]; i++ {
			sum += r.twiceRank(values[i], r.bucketOf[i])
		}
		own := r.size(g)
		areas[g] = (float64(sum) - own*own) / (2 * own * (float64(len(values)) - own))
	}
}

// deal leaves bucket b, from 1, in dealt[ends[b-1]:ends[b]].
func (r *ranker) deal(values []float64) {
	low, high := values[0], values[0]
	for _, v := range values {
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	scale := float64(len(r.ends)-2) / max(high-low, 1e-300)
	clear(r.ends)
	var full []int32
	for i, v := range values {
		bucket := 1 + int32((v-low)*scale)
		r.bucketOf[i] = bucket
		r.ends[bucket]++
		if r.ends[bucket] == crowded+1 {
			full = append(full, bucket)
		}
	}
	var start int32
	for bucket, count := range r.ends {
		r.ends[bucket], start = start, start+count
	}
	for i, bucket := range r.bucketOf {
		r.dealt[r.ends[bucket]] = values[i]
		r.ends[bucket]++
	}
	for _, bucket := range full {
		slices.Sort(r.dealt[r.ends[bucket-1]:r.ends[bucket]])
	}
}

// twiceRank counts the values that are below v, and then those that are at most v.
func (r *ranker) twiceRank(v float64, bucket int32) int {
	start := r.ends[bucket-1]
	peers, count := r.dealt[start:r.ends[bucket]], 2*int(start)
	switch {
	case len(peers) > crowded && peers[0] == peers[len(peers)-1]:
		return count + len(peers)
	case len(peers) > crowded:
		return count + sort.SearchFloat64s(peers, v) + sort.Search(len(peers), func(i int) bool { return peers[i] > v })
	}
	for _, peer := range peers {
		count += oneIf(peer < v) + oneIf(peer <= v)
	}
	return count
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
