package ingest

// reserveStep is the least that is asked of [Source.Reserve] at a time.
const reserveStep = 1 << 20

// Memory accounts for all that the reader of one upload keeps. It is for one goroutine.
type Memory struct {
	reserve func(bytes int64) error
	spare   int64 // reserved, but not yet used
	err     error
}

// NewMemory returns an account that draws on the source's Reserve.
func NewMemory(source Source) *Memory { return &Memory{reserve: source.Reserve} }

// Use accounts for more bytes. Once it has failed, it always does.
func (m *Memory) Use(bytes int) error {
	m.spare -= int64(bytes)
	if m.spare < 0 && m.reserve != nil && m.err == nil {
		step := max(-m.spare, reserveStep)
		m.spare += step
		m.err = m.reserve(step)
	}
	return m.err
}

// Raise accounts for a buffer that is used again and again, and whose largest size so far is in peak.
func (m *Memory) Raise(peak *int, bytes int) error {
	growth := max(0, bytes-*peak)
	*peak += growth
	return m.Use(growth)
}
