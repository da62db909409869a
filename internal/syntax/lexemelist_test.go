package syntax

import (
	"math/rand/v2"
	"sort"
	"testing"
)

func TestPackedLexemesComeBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var list lexemeList
	var want []lexeme
	end := int32(0)
	for range 2*mostLoose + 100 {
		start := end + random.Int32N(3)*random.Int32N(200)
		end = start + random.Int32N(3)*random.Int32N(200)
		p := lexeme{start: start, end: end, kind: stringToken, flags: Flags(random.IntN(4)), open: uint8(random.IntN(maxRun))}
		want = append(want, p)
		list.add(p, 1<<28)
	}
	if list.count() != len(want) {
		t.Fatalf("the list has %d lexemes, want %d", list.count(), len(want))
	}
	for range 5000 {
		i := random.IntN(len(want))
		if list.at(i) != want[i] {
			t.Fatalf("lexeme %d is %+v, want %+v", i, list.at(i), want[i])
		}
		offset := int(want[i].end) - random.IntN(2)
		after := sort.Search(len(want), func(i int) bool { return int(want[i].end) > offset })
		if list.after(offset) != after {
			t.Fatalf("the lexeme after %d is %d, want %d", offset, list.after(offset), after)
		}
	}
}
