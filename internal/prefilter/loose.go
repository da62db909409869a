package prefilter

import "slices"

// The lengths that a loose needle may have.
const (
	MinLoose = 6
	MaxLoose = 32
)

const (
	block  = 512       // of text, squeezed at one call
	window = 8 * block // searched at once
)

// A Loose filter finds runs of ASCII letters and digits whatever other bytes
// stand between them. It squeezes those out of the text first, which costs more
// than a [Filter]'s whole search, but lets a needle span words: such needles are
// long and rare, so that thousands are no slower than a few. It is safe for concurrent use.
type Loose struct {
	needles []string
	tables  []*table
	kernel  kernel
}

// NewLoose returns a filter for needles of MinLoose to MaxLoose letters and digits.
func NewLoose(needles []string) *Loose { return newLoose(needles, widest()) }

func newLoose(needles []string, k kernel) *Loose {
	const long = 12
	tables := []*table{newTable(needles, MinLoose-1, MinLoose, long-1), newTable(needles, MaxNeedle, long, MaxLoose)}
	return &Loose{needles, slices.DeleteFunc(tables, func(t *table) bool { return t == nil }), k}
}

// Search calls found, in no fixed order, with the offset of the last byte of
// each needle in text and that needle's index, until found returns false.
func (l *Loose) Search(text []byte, found func(last, needle int) bool) {
	var (
		places   proposals
		squeezed [MaxLoose + window]byte
		starts   [window / block]int // by block: where its bytes start in squeezed
	)
	for base, kept := 0, 0; base < len(text); base += window {
		n, blocks := kept, 0
		for at := base; at < min(base+window, len(text)); at, blocks = at+block, blocks+1 {
			starts[blocks] = n
			n += l.kernel.squeeze(squeezed[n:], text[at:min(at+block, len(text))])
		}
		for _, t := range l.tables {
			if !t.search(squeezed[:n], &places, func(at, needle int) bool {
				last := at + len(l.needles[needle]) - 1
				if last < kept {
					return true // the last window had it
				}
				b, _ := slices.BinarySearch(starts[:blocks], last+1)
				return found(nth(text, base+(b-1)*block, last-starts[b-1]), needle)
			}) {
				return
			}
		}
		kept = copy(squeezed[:], squeezed[max(0, n-MaxLoose):n])
	}
}

// nth returns the offset of the letter or digit that has n others between it and from.
func nth(text []byte, from, n int) int {
	for ; ; from++ {
		if n -= int(stays[text[from]]); n < 0 {
			return from
		}
	}
}

// stays is 1 for a letter or a digit.
var stays = func() (stays [256]byte) {
	for _, b := range []byte("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") {
		stays[b] = 1
	}
	return stays
}()

// squeezePortable copies the letters and digits of text to the start of out,
// which must be no shorter, and returns how many there are.
func squeezePortable(out, text []byte) (n int) {
	for _, b := range text {
		out[n] = b
		n += int(stays[b])
	}
	return n
}
