package prefilter

import "slices"

// The lengths that a loose needle may have.
const (
	MinLoose = 6
	MaxLoose = 32
)

const (
	blockSize  = 512           // how much text is squeezed at one call
	windowSize = 8 * blockSize // how much text is searched at once
)

// A Loose filter finds runs of ASCII letters and digits whatever other bytes
// stand between them. It squeezes those out of the text first, which costs more
// than a [Filter]'s whole search, but lets a needle span words: such needles are
// long and rare, so that thousands are no slower than a few. The needle "paygate"
// finds "pay_gate" and "Pay - Gate". A Loose is safe for concurrent use.
type Loose struct {
	needles []string
	tables  []*table
	kernel  kernel
}

// NewLoose returns a filter for needles of MinLoose to MaxLoose letters and digits.
func NewLoose(needles []string) *Loose { return newLoose(needles, widest()) }

func newLoose(needles []string, k kernel) *Loose {
	// Long needles get a table of their own, where they allow a longer gram and a longer stride.
	const long = 12
	tables := appendTable(nil, needles, tableShape{gram: MinLoose - 1, shortest: MinLoose, longest: long - 1})
	tables = appendTable(tables, needles, tableShape{gram: MaxNeedle, shortest: long, longest: MaxLoose})
	return &Loose{needles: needles, tables: tables, kernel: k}
}

// Search calls found, in no fixed order, with the offset of the last byte of
// each needle in text and that needle's index, until found returns false.
func (l *Loose) Search(text []byte, found func(last, needle int) bool) {
	var (
		proposed    proposals
		squeezed    [MaxLoose + windowSize]byte
		blockStarts [windowSize / blockSize]int // where each block's bytes start in squeezed
	)
	// A needle may span two windows, so squeezed starts with the end of the one before.
	carried := 0
	for base := 0; base < len(text); base += windowSize {
		size := carried
		blocks := 0
		for at := base; at < min(base+windowSize, len(text)); at += blockSize {
			blockStarts[blocks] = size
			blocks++
			size += l.kernel.squeeze(squeezed[size:], text[at:min(at+blockSize, len(text))])
		}
		// report turns an offset in squeezed back into one in text.
		report := func(at, needle int) bool {
			last := at + len(l.needles[needle]) - 1
			if last < carried {
				return true // The window before has reported it.
			}
			after, _ := slices.BinarySearch(blockStarts[:blocks], last+1)
			block := after - 1
			return found(nthAlphanumeric(text, base+block*blockSize, last-blockStarts[block]), needle)
		}
		for _, t := range l.tables {
			if !t.search(squeezed[:size], &proposed, report) {
				return
			}
		}
		carried = copy(squeezed[:], squeezed[max(0, size-MaxLoose):size])
	}
}

// nthAlphanumeric returns the offset of letter or digit number n, counted from 0 at the offset from.
func nthAlphanumeric(text []byte, from, n int) int {
	for at := from; ; at++ {
		n -= int(alphanumeric[text[at]])
		if n < 0 {
			return at
		}
	}
}

// alphanumeric is 1 for a letter or a digit, and otherwise 0, so that counting them takes no branch.
var alphanumeric = func() (table [256]byte) {
	for _, b := range []byte("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") {
		table[b] = 1
	}
	return table
}()

// squeezePortable copies the letters and digits of text to the start of out,
// which must be no shorter, and returns how many there are.
func squeezePortable(out, text []byte) (n int) {
	for _, b := range text {
		out[n] = b
		n += int(alphanumeric[b])
	}
	return n
}
