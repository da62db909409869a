// Command _asm writes the vector kernels. It is a module of its own so that avo
// stays out of driftvet's dependencies.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These must equal fingerprint, vectorStep and the length of proposals in package prefilter.
const (
	fingerprint = 6
	step        = 64
	capacity    = 128
)

// A stepTest emits the code that tests the step of text that ends at at. That code sets a
// bit of bits for each byte where a fingerprint starts, or jumps to next if there is none.
type stepTest func(text, at, bits reg.GPVirtual, next operand.LabelRef)

func main() {
	build.ConstraintExpr("!purego")
	emitPropose("proposeAVX2", avx2)
	emitPropose("proposeAVX512", avx512)
	squeezeAVX2()
	squeezeAVX512()
	nextInSetAVX2()
	nextPairAVX2()
	build.Generate()
}

// emitPropose emits a function for kernel.propose. Prepare emits the code that runs once, before the loop.
func emitPropose(name string, prepare func(masks reg.GPVirtual) stepTest) {
	build.TEXT(name, build.NOSPLIT, "func(text []byte, at int, m *byte, places *int32) (n, next int)")
	text := build.GP64()
	last := build.GP64() // the last offset at which a step may start
	at := build.GP64()
	masks := build.GP64()
	places := build.GP64()
	n := build.GP64()
	bits := build.GP64()
	place := build.GP64()
	build.Load(build.Param("text").Base(), text)
	build.Load(build.Param("text").Len(), last)
	build.Load(build.Param("at"), at)
	build.Load(build.Param("m"), masks)
	build.Load(build.Param("places"), places)
	build.SUBQ(operand.U8(step+fingerprint-1), last)
	build.XORQ(n, n)
	emit := prepare(masks)

	build.Label("step")
	build.CMPQ(at, last)
	build.JG(operand.LabelRef("done"))
	build.ADDQ(operand.U8(step), at)
	emit(text, at, bits, "step")

	// Store the offset of the lowest bit that is set, and clear that bit, until none is left.
	build.Label("place")
	build.BSFQ(bits, place)
	build.LEAQ(operand.Mem{Base: at, Index: place, Scale: 1, Disp: -step}, place)
	build.MOVL(place.As32(), operand.Mem{Base: places, Index: n, Scale: 4})
	build.INCQ(n)
	build.LEAQ(operand.Mem{Base: bits, Disp: -1}, place)
	build.ANDQ(place, bits)
	build.JNZ(operand.LabelRef("place"))
	build.CMPQ(n, operand.U8(capacity-step))
	build.JLE(operand.LabelRef("step"))

	build.Label("done")
	build.Store(n, build.Return("n"))
	build.Store(at, build.Return("next"))
	build.VZEROUPPER()
	build.RET()
}

// avx2 takes a step in two halves, each byte of which keeps the buckets whose fingerprint starts there.
func avx2(table reg.GPVirtual) stepTest {
	var masks [fingerprint]reg.VecVirtual
	for i := range masks {
		masks[i] = build.YMM()
		upperHalf := build.YMM()
		build.VBROADCASTI128(operand.Mem{Base: table, Disp: 32 * i}, masks[i])
		build.VBROADCASTI128(operand.Mem{Base: table, Disp: 32*i + 16}, upperHalf)
		build.VPOR(upperHalf, masks[i], masks[i])
	}
	low := repeated(0xf, build.YMM())
	zero := build.YMM()
	scratch := build.GP64()
	build.VPXOR(zero, zero, zero)
	return func(text, at, bits reg.GPVirtual, next operand.LabelRef) {
		halves := [2]reg.VecVirtual{build.YMM(), build.YMM()}
		for i, mask := range masks {
			for h, half := range halves {
				buckets := half
				if i > 0 {
					buckets = build.YMM()
				}
				build.VPAND(operand.Mem{Base: text, Index: at, Scale: 1, Disp: 32*h + i - step}, low, buckets)
				build.VPSHUFB(buckets, mask, buckets)
				if i > 0 {
					build.VPAND(buckets, half, half)
				}
			}
		}
		either := build.YMM()
		build.VPOR(halves[0], halves[1], either)
		build.VPTEST(either, either)
		build.JZ(next)
		for h, into := range []reg.GPVirtual{bits, scratch} {
			build.VPCMPEQB(zero, halves[h], halves[h])
			build.VPMOVMSKB(halves[h], into.As32())
		}
		build.SHLQ(operand.U8(32), scratch)
		build.ORQ(scratch, bits)
		build.NOTQ(bits)
	}
}

// avx512 takes a step at once. VPERMB looks up a byte's low six bits, so with
// each mask repeated there is no need to cut them to five.
func avx512(table reg.GPVirtual) stepTest {
	var masks [fingerprint]reg.VecVirtual
	for i := range masks {
		masks[i] = build.ZMM()
		build.VBROADCASTI64X4(operand.Mem{Base: table, Disp: 32 * i}, masks[i])
	}
	return func(text, at, bits reg.GPVirtual, next operand.LabelRef) {
		const allThree = 0x80 // the truth table of a AND b AND c
		var buckets [fingerprint]reg.VecVirtual
		for i, mask := range masks {
			buckets[i] = build.ZMM()
			build.VMOVDQU64(operand.Mem{Base: text, Index: at, Scale: 1, Disp: i - step}, buckets[i])
			build.VPERMB(mask, buckets[i], buckets[i])
		}
		build.VPTERNLOGD(operand.U8(allThree), buckets[2], buckets[1], buckets[0])
		build.VPTERNLOGD(operand.U8(allThree), buckets[5], buckets[4], buckets[3])
		kept := build.K()
		build.VPTESTMB(buckets[0], buckets[3], kept)
		build.KORTESTQ(kept, kept)
		build.JZ(next)
		build.KMOVQ(kept, bits)
	}
}
