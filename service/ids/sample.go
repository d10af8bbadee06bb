package ids

import "slices"

// A uniqueIndex maps a key to the one thing that has it.
type uniqueIndex map[string]int

const (
	absent    = -1
	ambiguous = -2
)

func (x uniqueIndex) add(key string, i int) {
	if other, taken := x[key]; taken && other != i {
		i = ambiguous
	}
	if key != "" {
		x[key] = i
	}
}

func (x uniqueIndex) find(key string) int {
	if i, ok := x[key]; ok && i != ambiguous {
		return i
	}
	return absent
}

// indexBy indexes samples by key. A repeated id counts once, at its first place.
func indexBy(samples []sample, key func(sample) string) uniqueIndex {
	x := make(uniqueIndex, len(samples))
	for i, s := range samples {
		k := key(s)
		if other := x.find(k); other == absent || samples[other].id != s.id {
			x.add(k, i)
		}
	}
	return x
}

// MatchSamples returns for each sample its index in among, or -1.
//
// Several TCGA samples may find one entry, as a patient's tumours all find the bare patient id.
// Normal tissue finds only an entry for that tissue, and a bare patient only the primary tumour.
func MatchSamples(samples, among []string) []int {
	return match(parseSamples(samples), parseSamples(among))
}

func match(samples, among []sample) []int {
	exact, folded, rivals := indexBy(among, exactKey), indexBy(among, foldedKey), indexBy(samples, foldedKey)
	vials, specimens, primaries := indexBy(among, vialKey), indexBy(among, specimenKey), indexBy(among, primaryKey)
	found := make([]int, len(samples))
	for i, s := range samples {
		candidates := []int{exact.find(s.id), absent, vials.find(s.vial), specimens.find(s.specimen), absent}
		if s.patient != "" || rivals.find(s.folded) != absent {
			candidates[1] = folded.find(s.folded)
		}
		switch {
		case s.specimen == "":
			candidates[4] = primaries.find(s.patient)
		case !s.isNormal():
			candidates[4] = folded.find(s.patient)
		}
		found[i] = absent
		if best := slices.IndexFunc(candidates, func(c int) bool { return c != absent }); best >= 0 {
			found[i] = candidates[best]
		}
	}
	return found
}

// JoinSamples returns the union of the layers' samples, sorted by [Compare] and spelled as in the
// first layer that has each. columns[layer][i] is that layer's column for names[i], or -1.
//
// Two columns of one layer never merge, and their order does not matter.
func JoinSamples(layers [][]string) (names []string, columns [][]int) {
	u := newUnion()
	places := make([][]int, len(layers))
	for layer, ids := range layers {
		places[layer] = u.add(parseSamples(ids))
	}
	names = slices.SortedFunc(slices.Values(u.names), Compare)
	rank := make([]int, len(names))
	for i, name := range names {
		rank[u.byName[name]] = i
	}
	columns = make([][]int, len(layers))
	for layer := range layers {
		columns[layer] = slices.Repeat([]int{absent}, len(names))
		for column, place := range places[layer] {
			columns[layer][rank[place]] = column
		}
	}
	return names, columns
}

// joinKeys run from the strictest to the loosest.
var joinKeys = [...]func(sample) string{exactKey, foldedKey, vialKey, specimenKey, primaryKey}

// A union holds the samples of the layers so far, under every spelling that they have had.
type union struct {
	names  []string
	byName uniqueIndex
	byKey  [len(joinKeys)]uniqueIndex
}

func newUnion() *union {
	u := &union{byName: uniqueIndex{}}
	for k := range u.byKey {
		u.byKey[k] = uniqueIndex{}
	}
	return u
}

// add joins a layer, and returns the place in the union of each of its samples.
func (u *union) add(layer []sample) []int {
	places := slices.Repeat([]int{absent}, len(layer))
	taken := make([]bool, len(u.names))
	// settle gives each free place to the column that asks for it, if only one does.
	settle := func(wanted func(sample) int) {
		askers := slices.Repeat([]int{absent}, len(taken))
		for column, s := range layer {
			if places[column] != absent {
				continue
			}
			switch place := wanted(s); {
			case place == absent || taken[place]:
			case askers[place] == absent:
				askers[place] = column
			default:
				askers[place] = ambiguous
			}
		}
		for place, column := range askers {
			if column >= 0 {
				places[column], taken[place] = place, true
			}
		}
	}
	settle(func(s sample) int { return u.byName.find(s.id) })
	for k, key := range joinKeys {
		settle(func(s sample) int { return u.byKey[k].find(key(s)) })
	}
	for column, s := range layer {
		if places[column] == absent {
			places[column], u.byName[s.id] = len(u.names), len(u.names)
			u.names = append(u.names, s.id)
		} else if u.names[places[column]] == s.id { // its keys are known
			continue
		}
		for k, key := range joinKeys {
			u.byKey[k].add(key(s), places[column])
		}
	}
	return places
}
