package input

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
)

// SameAs knows a library however it was saved: compressed, in another layout or order, or with its
// sets renamed. It also knows one file that was read in two ways.
func (l *Library) SameAs(other *Library) bool {
	return l.SHA256 == other.SHA256 || l.Pairs == nil && other.Pairs == nil && l.Digest() == other.Digest()
}

// Digest identifies a library's sets by their genes alone.
func (l *Library) Digest() string {
	var all []byte
	for _, set := range slices.Sorted(slices.Values(l.SetDigests())) {
		all = binary.LittleEndian.AppendUint64(all, set)
	}
	digest := sha256.Sum256(all)
	return hex.EncodeToString(digest[:])
}

// SetDigests identifies each set by its genes as they were uploaded, in whatever order.
func (l *Library) SetDigests() []uint64 {
	l.digesting.Do(func() {
		ofGene := make([]uint64, len(l.uploaded))
		for i, key := range Resolve(l.uploaded) {
			digest := sha256.Sum256([]byte(key))
			ofGene[i] = binary.LittleEndian.Uint64(digest[:])
		}
		l.digests = make([]uint64, len(l.Sets))
		for i, set := range l.Sets {
			for _, member := range set.Members {
				l.digests[i] += ofGene[member]
			}
		}
	})
	return l.digests
}
