package rules

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestLineIndexAgreesWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []int{0, 1, 40, blockSize - 1, blockSize, 3*blockSize + 7}
	for range 300 {
		lines := make([][]byte, 1+random.IntN(8))
		for i := range lines {
			lines[i] = bytes.Repeat([]byte("a"), sizes[random.IntN(len(sizes))])
		}
		text := bytes.Join(lines, lineFeed)
		var index lineIndex
		for range 30 {
			offset := random.IntN(len(text) + 1)
			if random.IntN(2) == 0 {
				offset = min(len(text), (offset+blockSize)/blockSize*blockSize-random.IntN(2))
			}
			rest, _, _ := bytes.Cut(text[offset:], lineFeed)
			want := line{
				number: 1 + bytes.Count(text[:offset], lineFeed),
				start:  1 + bytes.LastIndexByte(text[:offset], '\n'),
				end:    offset + len(rest),
			}
			if got := index.lineAt(text, offset); got != want {
				t.Fatalf("at %d of %d bytes: got %+v, want %+v", offset, len(text), got, want)
			}
		}
	}
}
