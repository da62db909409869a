package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// nextStep must equal the constant of that name in package prefilter.
const nextStep = 32

// nextInSetAVX2 looks up a byte's low four bits in the set, and tests the bit that its high four pick.
func nextInSetAVX2() {
	powers := build.GLOBL("powers", build.RODATA|build.NOPTR)
	build.DATA(0, operand.U64(0x8040201008040201))
	build.DATA(8, operand.U64(0))

	emitNext("nextInSetAVX2", "set *byte", func() nextTest {
		set, bitOf := build.YMM(), build.YMM()
		build.VBROADCASTI128(operand.Mem{Base: build.Load(build.Param("set"), build.GP64())}, set)
		build.VBROADCASTI128(powers, bitOf)
		low := repeated(0xf, build.YMM())
		zero := build.YMM()
		build.VPXOR(zero, zero, zero)
		return func(step operand.Mem, bits reg.Register) {
			bytes, high := build.YMM(), build.YMM()
			build.VMOVDQU(step, bytes)
			build.VPSRLW(operand.U8(4), bytes, high)
			build.VPAND(low, high, high)
			build.VPSHUFB(bytes, set, bytes) // which gives 0 for a byte that is not ASCII
			build.VPSHUFB(high, bitOf, high)
			build.VPAND(high, bytes, bytes)
			build.VPCMPEQB(zero, bytes, bytes)
			build.VPMOVMSKB(bytes, bits)
			build.NOTL(bits)
		}
	})
}

// nextPairAVX2 compares the text with one byte, and the text a distance on with another.
func nextPairAVX2() {
	emitNext("nextPairAVX2", "first, second byte, distance int", func() nextTest {
		broadcast := func(name string) reg.VecVirtual {
			parameter, _ := build.Param(name).Resolve()
			vector := build.YMM()
			build.VPBROADCASTB(parameter.Addr, vector)
			return vector
		}
		first := broadcast("first")
		second := broadcast("second")
		distance := build.Load(build.Param("distance"), build.GP64())
		return func(step operand.Mem, bits reg.Register) {
			here, further := build.YMM(), build.YMM()
			build.VPCMPEQB(step, first, here)
			build.VPCMPEQB(step.Idx(distance, 1), second, further)
			build.VPAND(here, further, here)
			build.VPMOVMSKB(here, bits)
		}
	})
}

// A nextTest emits the code that sets a bit of bits for each byte of a step that is sought.
type nextTest func(step operand.Mem, bits reg.Register)

// emitNext emits a function that returns the offset of the first byte that passes a test, or else
// the length of the text, which must be whole steps. Prepare emits the code that runs before the loop.
func emitNext(name, parameters string, prepare func() nextTest) {
	build.TEXT(name, build.NOSPLIT, "func(text []byte, "+parameters+") (at int)")
	text, at, end, bits := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.Load(build.Param("text").Base(), text)
	build.Load(build.Param("text").Len(), end)
	build.ADDQ(text, end)
	build.MOVQ(text, at)
	test := prepare()

	build.Label("step")
	build.CMPQ(at, end)
	build.JAE(operand.LabelRef("done"))
	test(operand.Mem{Base: at}, bits.As32())
	build.ADDQ(operand.U8(nextStep), at)
	build.TESTL(bits.As32(), bits.As32())
	build.JZ(operand.LabelRef("step"))
	build.TZCNTL(bits.As32(), bits.As32())
	build.LEAQ(operand.Mem{Base: at, Index: bits, Scale: 1, Disp: -nextStep}, at)

	build.Label("done")
	build.SUBQ(text, at)
	build.Store(at, build.Return("at"))
	build.VZEROUPPER()
	build.RET()
}
