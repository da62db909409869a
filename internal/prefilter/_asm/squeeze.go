package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// squeeze classifies 32 bytes at once, and packs them eight at a time with the
// shuffle that a table holds for each way to keep some of eight.
func squeeze() {
	shuffles := build.GLOBL("shuffles", build.RODATA|build.NOPTR)
	for kept := range 256 {
		var shuffle uint64
		for i := 7; i >= 0; i-- {
			if kept>>i&1 == 1 {
				shuffle = shuffle<<8 | uint64(i)
			}
		}
		build.DATA(8*kept, operand.U64(shuffle))
	}

	build.TEXT("squeezeAVX2", build.NOSPLIT, "func(out, text []byte) (n int)")
	out, text, end, table, n := build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.Load(build.Param("out").Base(), out)
	build.Load(build.Param("text").Base(), text)
	build.Load(build.Param("text").Len(), end)
	build.ADDQ(text, end)
	build.LEAQ(shuffles, table)
	build.XORQ(n, n)
	// Adding moves a range to the bottom of the signed bytes, where one comparison tests it.
	lower := repeated(0x20)
	toLetters, letters := repeated(0x80-'a'), repeated(0x80+26)
	toDigits, digits := repeated(0x80-'0'), repeated(0x80+10)

	build.Label("step")
	build.CMPQ(text, end)
	build.JAE(operand.LabelRef("done"))
	letter, digit, bits := build.YMM(), build.YMM(), build.GP32()
	build.VPOR(operand.Mem{Base: text}, lower, letter)
	build.VPADDB(toLetters, letter, letter)
	build.VPCMPGTB(letter, letters, letter)
	build.VPADDB(operand.Mem{Base: text}, toDigits, digit)
	build.VPCMPGTB(digit, digits, digit)
	build.VPOR(letter, digit, letter)
	build.VPMOVMSKB(letter, bits)
	for at := 0; at < 32; at += 8 {
		kept, bytes, shuffle := build.GP64(), build.XMM(), build.XMM()
		build.MOVBLZX(bits.As8L(), kept.As32())
		build.SHRL(operand.U8(8), bits)
		build.VMOVQ(operand.Mem{Base: text, Disp: at}, bytes)
		build.VMOVQ(operand.Mem{Base: table, Index: kept, Scale: 8}, shuffle)
		build.VPSHUFB(shuffle, bytes, bytes)
		build.VMOVQ(bytes, operand.Mem{Base: out, Index: n, Scale: 1})
		build.POPCNTQ(kept, kept)
		build.ADDQ(kept, n)
	}
	build.ADDQ(operand.U8(32), text)
	build.JMP(operand.LabelRef("step"))

	build.Label("done")
	build.Store(n, build.Return("n"))
	build.VZEROUPPER()
	build.RET()
}

func repeated(b byte) reg.VecVirtual {
	scratch, vector := build.GP64(), build.YMM()
	build.MOVQ(operand.U32(b), scratch)
	build.VMOVQ(scratch, vector.AsX())
	build.VPBROADCASTB(vector.AsX(), vector)
	return vector
}
