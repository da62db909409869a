//go:build !purego

package prefilter

import "golang.org/x/sys/cpu"

//go:generate go run -C _asm . -out ../vector_amd64.s -pkg prefilter

var hasVector = cpu.X86.HasAVX2

// proposeVector fills places with offsets from at on where a needle may start,
// and returns how many, and where to go on. It stops when places may not hold
// another step's worth, or fewer than vectorReach bytes are left.
//
//go:noescape
func proposeVector(text []byte, at int, masks *nibbles, places *proposals) (n, next int)
