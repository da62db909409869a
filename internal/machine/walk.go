package machine

import (
	"iter"
)

// walk yields what can be reached from some starting points, those included, each once and the nearest first.
func walk[T comparable](start []T, next func(T) []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		seen := map[T]bool{}
		for waiting := [][]T{start}; len(waiting) > 0; waiting = waiting[1:] {
			for _, current := range waiting[0] {
				if seen[current] {
					continue
				}
				if !yield(current) {
					return
				}
				seen[current] = true
				waiting = append(waiting, next(current))
			}
		}
	}
}
