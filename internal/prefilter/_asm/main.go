// Command _asm writes the AVX2 kernel. It is a module of its own so that avo
// stays out of driftvet's dependencies.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// As in package prefilter.
const (
	fingerprint = 6
	step        = 64
	capacity    = 128
)

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("proposeVector", build.NOSPLIT, "func(text []byte, at int, masks *byte, places *int32) (n, next int)")
	text := build.Load(build.Param("text").Base(), build.GP64())
	last := build.Load(build.Param("text").Len(), build.GP64())
	at := build.Load(build.Param("at"), build.GP64())
	table := build.Load(build.Param("masks"), build.GP64())
	places := build.Load(build.Param("places"), build.GP64())
	n, bits, scratch := build.GP64(), build.GP64(), build.GP64()
	build.SUBQ(operand.U8(step+fingerprint-1), last)
	build.XORQ(n, n)

	var masks [fingerprint]reg.VecVirtual
	for i := range masks {
		masks[i] = build.YMM()
		build.VBROADCASTI128(operand.Mem{Base: table, Disp: 16 * i}, masks[i])
	}
	low, zero := build.YMM(), build.YMM()
	build.MOVQ(operand.U32(0xf), scratch)
	build.VMOVQ(scratch, low.AsX())
	build.VPBROADCASTB(low.AsX(), low)
	build.VPXOR(zero, zero, zero)

	build.Label("step")
	build.CMPQ(at, last)
	build.JG(operand.LabelRef("done"))
	build.Comment("Each byte of a half keeps the buckets whose fingerprint starts there.")
	halves := [2]reg.VecVirtual{build.YMM(), build.YMM()}
	for i, mask := range masks {
		for h, half := range halves {
			buckets := half
			if i > 0 {
				buckets = build.YMM()
			}
			build.VPAND(operand.Mem{Base: text, Index: at, Scale: 1, Disp: 32*h + i}, low, buckets)
			build.VPSHUFB(buckets, mask, buckets)
			if i > 0 {
				build.VPAND(buckets, half, half)
			}
		}
	}
	either := build.YMM()
	build.ADDQ(operand.U8(step), at)
	build.VPOR(halves[0], halves[1], either)
	build.VPTEST(either, either)
	build.JZ(operand.LabelRef("step"))

	build.Comment("Write the offset of every byte that kept a bucket.")
	for h, into := range []reg.GPVirtual{bits, scratch} {
		build.VPCMPEQB(zero, halves[h], halves[h])
		build.VPMOVMSKB(halves[h], into.As32())
	}
	build.SHLQ(operand.U8(32), scratch)
	build.ORQ(scratch, bits)
	build.NOTQ(bits)
	build.Label("place")
	build.BSFQ(bits, scratch)
	build.LEAQ(operand.Mem{Base: at, Index: scratch, Scale: 1, Disp: -step}, scratch)
	build.MOVL(scratch.As32(), operand.Mem{Base: places, Index: n, Scale: 4})
	build.INCQ(n)
	build.LEAQ(operand.Mem{Base: bits, Disp: -1}, scratch)
	build.ANDQ(scratch, bits)
	build.JNZ(operand.LabelRef("place"))
	build.CMPQ(n, operand.U8(capacity-step))
	build.JLE(operand.LabelRef("step"))

	build.Label("done")
	build.Store(n, build.Return("n"))
	build.Store(at, build.Return("next"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
