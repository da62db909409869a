package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// squeezeAVX2 classifies 32 bytes at once, and packs them eight at a time with the
// shuffle that a table holds for each way to keep some of eight.
func squeezeAVX2() {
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

	emitSqueeze("squeezeAVX2", 32, func() pack {
		table := build.GP64()
		build.LEAQ(shuffles, table)
		// Adding moves a range to the bottom of the signed bytes, where one comparison tests it.
		lower := repeated(0x20, build.YMM())
		toLetters := repeated(0x80-'a', build.YMM())
		letters := repeated(0x80+26, build.YMM())
		toDigits := repeated(0x80-'0', build.YMM())
		digits := repeated(0x80+10, build.YMM())
		return func(out, text, n reg.GPVirtual) {
			letter, digit := build.YMM(), build.YMM()
			bits := build.GP32()
			build.VPOR(operand.Mem{Base: text}, lower, letter)
			build.VPADDB(toLetters, letter, letter)
			build.VPCMPGTB(letter, letters, letter)
			build.VPADDB(operand.Mem{Base: text}, toDigits, digit)
			build.VPCMPGTB(digit, digits, digit)
			build.VPOR(letter, digit, letter)
			build.VPMOVMSKB(letter, bits)
			for at := 0; at < 32; at += 8 {
				kept := build.GP64()
				bytes, shuffle := build.XMM(), build.XMM()
				build.MOVBLZX(bits.As8L(), kept.As32())
				build.SHRL(operand.U8(8), bits)
				build.VMOVQ(operand.Mem{Base: text, Disp: at}, bytes)
				build.VMOVQ(operand.Mem{Base: table, Index: kept, Scale: 8}, shuffle)
				build.VPSHUFB(shuffle, bytes, bytes)
				build.VMOVQ(bytes, operand.Mem{Base: out, Index: n, Scale: 1})
				build.POPCNTQ(kept, kept)
				build.ADDQ(kept, n)
			}
		}
	})
}

// squeezeAVX512 needs no table, as VPCOMPRESSB does the packing.
func squeezeAVX512() {
	emitSqueeze("squeezeAVX512", 64, func() pack {
		lower := repeated(0x20, build.ZMM())
		firstLetter := repeated('a', build.ZMM())
		firstDigit := repeated('0', build.ZMM())
		letters := repeated(26, build.ZMM())
		digits := repeated(10, build.ZMM())
		return func(out, text, n reg.GPVirtual) {
			const less = 1
			bytes, letter, digit := build.ZMM(), build.ZMM(), build.ZMM()
			kept, isDigit := build.K(), build.K()
			count := build.GP64()
			build.VMOVDQU64(operand.Mem{Base: text}, bytes)
			build.VPORD(lower, bytes, letter)
			build.VPSUBB(firstLetter, letter, letter)
			build.VPSUBB(firstDigit, bytes, digit)
			build.VPCMPUB(operand.U8(less), letters, letter, kept)
			build.VPCMPUB(operand.U8(less), digits, digit, isDigit)
			build.KORQ(isDigit, kept, kept)
			build.VPCOMPRESSB(bytes, kept, bytes)
			build.VMOVDQU64(bytes, operand.Mem{Base: out, Index: n, Scale: 1})
			build.KMOVQ(kept, count)
			build.POPCNTQ(count, count)
			build.ADDQ(count, n)
		}
	})
}

// A pack emits the code that copies the letters and digits of one step to out at n, and advances n.
type pack func(out, text, n reg.GPVirtual)

// emitSqueeze emits a function for kernel.squeeze. Prepare emits the code that runs once, before the loop.
func emitSqueeze(name string, step uint8, prepare func() pack) {
	build.TEXT(name, build.NOSPLIT, "func(out, text []byte) (n int)")
	out, text, end, n := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.Load(build.Param("out").Base(), out)
	build.Load(build.Param("text").Base(), text)
	build.Load(build.Param("text").Len(), end)
	build.ADDQ(text, end)
	build.XORQ(n, n)
	emit := prepare()

	build.Label("step")
	build.CMPQ(text, end)
	build.JAE(operand.LabelRef("done"))
	emit(out, text, n)
	build.ADDQ(operand.U8(step), text)
	build.JMP(operand.LabelRef("step"))

	build.Label("done")
	build.Store(n, build.Return("n"))
	build.VZEROUPPER()
	build.RET()
}

// repeated emits the code that fills a vector with one byte.
func repeated(b byte, vector reg.VecVirtual) reg.VecVirtual {
	scratch := build.GP64()
	build.MOVQ(operand.U32(b), scratch)
	build.VMOVQ(scratch, vector.AsX())
	build.VPBROADCASTB(vector.AsX(), vector)
	return vector
}
