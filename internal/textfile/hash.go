package textfile

import (
	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// HashUnspaced returns the same hash for a line however a formatter has spaced it.
// Only a gap between two words counts, and its width does not. Baselines store the
// result, so it must stay the same in every release.
func HashUnspaced(line []byte) uint64 {
	var buffer [512]byte
	unspaced := buffer[:0]
	afterWord := false // the last byte that is not a space was a word's
	afterGap := false
	for _, b := range line {
		if b == ' ' || ('\t' <= b && b <= '\r') {
			afterGap = true
			continue
		}
		inWord := lexicon.IsNameByte(b)
		if inWord && afterWord && afterGap {
			unspaced = append(unspaced, ' ')
		}
		unspaced = append(unspaced, b)
		afterWord = inWord
		afterGap = false
	}
	return xxh3.Hash(unspaced)
}
