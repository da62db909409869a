//go:build !amd64 || purego

package prefilter

func widest() kernel { return portable }

func (kernel) propose([]byte, int, *masks, *proposals) (n, next int) {
	panic("prefilter: this processor has no vector kernel")
}

func (kernel) squeeze(out, text []byte) int { return squeezePortable(out, text) }

func skipToSet([]byte, *ByteSet) int { return 0 }

func skipToPair([]byte, byte, byte, int) (at int, ok bool) { return 0, false }
