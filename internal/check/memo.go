package check

import "sync"

// A Memo remembers what each file gave, so that runs over many trees with the
// same [config.Roots] examine it once. The zero value is ready to use.
type Memo struct {
	mu       sync.RWMutex
	harvests map[fileState]*harvest // nil for a file that gave nothing
}

type fileState struct {
	path  string
	stamp uint64
}

// recall is scanFile through the request's memo, if it has one.
func (j *job) recall(s *scanner, into *harvest) error {
	if j.Memo == nil {
		return j.scanFile(s, into)
	}
	stamp, ok := s.cursor.Stamp(s.path)
	if !ok {
		return j.scanFile(s, into)
	}
	m, state := j.Memo, fileState{s.path, stamp}
	m.mu.RLock()
	h, known := m.harvests[state]
	m.mu.RUnlock()
	if !known {
		h = &harvest{}
		if err := j.scanFile(s, h); err != nil {
			return err
		}
		if h.size() == 0 {
			h = nil
		}
		m.mu.Lock()
		if m.harvests == nil {
			m.harvests = map[fileState]*harvest{}
		}
		m.harvests[state] = h
		m.mu.Unlock()
	}
	if h != nil {
		into.merge(*h)
	}
	return nil
}
