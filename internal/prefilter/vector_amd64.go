//go:build !purego

package prefilter

import "golang.org/x/sys/cpu"

//go:generate go run -C _asm . -out ../vector_amd64.s -pkg prefilter

// widest returns the best kernel that this processor runs.
func widest() kernel {
	switch {
	case cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2:
		return avx512
	case cpu.X86.HasAVX2:
		return avx2
	}
	return portable
}

// propose fills places with offsets from at on where a needle may start, and
// returns how many, and where to go on. It stops when places may not hold
// another step's worth, or fewer than vectorReach bytes are left.
func (k kernel) propose(text []byte, at int, m *masks, places *proposals) (n, next int) {
	if k == avx512 {
		return proposeAVX512(text, at, m, places)
	}
	return proposeAVX2(text, at, m, places)
}

//go:noescape
func proposeAVX2(text []byte, at int, m *masks, places *proposals) (n, next int)

//go:noescape
func proposeAVX512(text []byte, at int, m *masks, places *proposals) (n, next int)

// squeeze does what squeezePortable does.
func (k kernel) squeeze(out, text []byte) (n int) {
	// The vector code takes only whole steps.
	whole := len(text) - len(text)%vectorStep
	switch k {
	case avx512:
		n = squeezeAVX512(out[:whole], text[:whole])
	case avx2:
		n = squeezeAVX2(out[:whole], text[:whole])
	default:
		return squeezePortable(out, text)
	}
	return n + squeezePortable(out[n:], text[whole:])
}

//go:noescape
func squeezeAVX2(out, text []byte) (n int)

//go:noescape
func squeezeAVX512(out, text []byte) (n int)

// skipToSet passes over bytes that are not in a set, in a text of whole steps. It may stop early.
func skipToSet(text []byte, set *ByteSet) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return nextInSetAVX2(text, set)
}

// skipToPair returns the first offset of a text of whole steps that has one byte, and another a
// distance on, or else its length. It reads that far past the end. With no kernel it returns false.
func skipToPair(text []byte, first, second byte, distance int) (at int, ok bool) {
	if !cpu.X86.HasAVX2 {
		return 0, false
	}
	return nextPairAVX2(text, first, second, distance), true
}

//go:noescape
func nextInSetAVX2(text []byte, set *ByteSet) (at int)

//go:noescape
func nextPairAVX2(text []byte, first, second byte, distance int) (at int)
