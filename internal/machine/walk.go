package machine

import (
	"iter"
	"slices"
)

// walk yields what can be reached from some starting points, those included, each once and the nearest first.
func walk[T comparable](start []T, next func(T) []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		seen := map[T]bool{}
		for waiting := slices.Clone(start); len(waiting) > 0; waiting = waiting[1:] {
			current := waiting[0]
			if seen[current] {
				continue
			}
			seen[current] = true
			if !yield(current) {
				return
			}
			waiting = append(waiting, next(current)...)
		}
	}
}
