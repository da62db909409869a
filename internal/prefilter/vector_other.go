//go:build !amd64 || purego

package prefilter

const hasVector = false

func proposeVector([]byte, int, *nibbles, *proposals) (n, next int) {
	panic("prefilter: this processor has no vector kernel")
}
