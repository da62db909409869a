package prefilter

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNextAndIndexAgreeWithPlainSearches(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	textOf := func(size int, pick func() byte) []byte {
		text := make([]byte, size)
		for i := range text {
			text[i] = pick()
		}
		return text
	}
	for range 5000 {
		members := textOf(random.IntN(6), func() byte { return byte(random.IntN(128)) })
		var set ByteSet
		for _, b := range members {
			set.Add(b)
		}
		text := textOf(random.IntN(200), func() byte { return byte(random.IntN(256)) })
		want := slices.IndexFunc(text, func(b byte) bool { return slices.Contains(members, b) })
		if want < 0 {
			want = len(text)
		}
		if got := set.Next(text); got != want {
			t.Fatalf("Next of %q in %q is %d, want %d", members, text, got, want)
		}

		letter := func() byte { return "abc"[random.IntN(3)] }
		word := textOf(random.IntN(7), letter)
		text = textOf(random.IntN(200), letter)
		if got, want := Index(text, string(word)), bytes.Index(text, word); got != want {
			t.Fatalf("Index of %q in %q is %d, want %d", word, text, got, want)
		}
	}
}
