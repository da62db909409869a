package phrase

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// findWithoutPrefilter tries every term at every offset, with no prefilter.
func findWithoutPrefilter(s *Set, text []byte) []Match {
	var matches []Match
	for start := range text {
		for i := range s.patterns {
			var m Match
			p := &s.patterns[i]
			if utf8.RuneStart(text[start]) && p.match(text, start, &m) {
				matches = append(matches, m)
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return b.End - a.End
	})
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return isDuplicate(&a, &b) })
	return dropOpaque(text, matches)
}

func sameMatches(a, b []Match) bool {
	return slices.EqualFunc(a, b, func(a, b Match) bool {
		return a.Term == b.Term && a.Start == b.Start && a.End == b.End && slices.Equal(a.Words, b.Words)
	})
}

func TestThePrefilterLosesNoMatch(t *testing.T) {
	word := rapid.StringOfN(rapid.SampledFrom([]rune("abeeiklpy2éσ名バ한.")), 1, 11, -1)
	gap := rapid.SampledFrom([]string{
		"", "", "_", "-", " ", "  ", "\u2011", "\u00a0", "\n", "\r\n  // ", "** ", ".", "\n\n", `\_`, `\-`,
	})
	split := rapid.SampledFrom([]string{"", "", "", "_", "\u2010", `\_`})
	rapid.Check(t, func(t *rapid.T) {
		var terms []Term
		var text strings.Builder
		for range rapid.IntRange(1, 80).Draw(t, "terms") {
			term := Term{
				Words:  rapid.SliceOfN(word, 1, 3).Draw(t, "words"),
				Within: rapid.Bool().Draw(t, "within"),
			}
			terms = append(terms, term)
			for _, w := range term.Words {
				runes := []rune(w)
				cut := rapid.IntRange(0, len(runes)).Draw(t, "cut")
				text.WriteString(strings.ToUpper(string(runes[:cut])))
				text.WriteString(split.Draw(t, "split"))
				text.WriteString(string(runes[cut:]))
				text.WriteString(gap.Draw(t, "gap"))
			}
			text.WriteString(rapid.SampledFrom([]string{"", "s ", " ", "ed,", "ing ", "ped "}).Draw(t, "after"))
		}
		set := Compile(terms)
		input := []byte(strings.NewReplacer("yed", "ied", "ieing", "ying", "eing", "ing").Replace(text.String()))
		if rapid.Bool().Draw(t, "decomposed") {
			input = norm.NFD.Bytes(input)
		}
		got := set.Find(input)
		want := findWithoutPrefilter(set, input)
		if !sameMatches(got, want) {
			t.Fatalf("in %q found\n%v, want\n%v", input, got, want)
		}
		var starts []int32
		set.EachStart(input, func(_, start int) bool {
			starts = append(starts, int32(start))
			return true
		})
		got = set.FindAt(input, starts, &Store{})
		if !sameMatches(got, want) {
			t.Fatalf("in %q, given the starts, found\n%v, want\n%v", input, got, want)
		}
	})
}

func TestEveryFormOfAWordIsProposed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[a-z]{1,9}(e|ie|y|ip)`).Draw(t, "word")
		first := rapid.SampledFrom([]string{"", "a ", "zq "}).Draw(t, "first")
		terms := []string{first + word}
		// A crowd of other terms brings in the loose search.
		terms = append(terms, slices.Repeat([]string{"0000000"}, rapid.SampledFrom([]int{0, 70}).Draw(t, "crowd"))...)
		set := Of(terms...)
		forms := inflectionOf(word)
		byStem := map[string][]string{word[:len(word)-forms.dropped]: forms.replacing}
		byStem[word] = forms.endings
		for stem, endings := range byStem {
			for _, ending := range endings {
				text := first + stem + ending
				matches := set.Find([]byte(text))
				if len(matches) != 1 || matches[0].End != len(text) || !strings.HasSuffix(text, matches[0].Ending) {
					t.Fatalf("%q in %q: found %v", terms[0], text, matches)
				}
			}
		}
	})
}

func TestEveryStyleOfATermIsFoundWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-z]{2,9}`), 2, 4).Draw(t, "words")
		style := rapid.SampledFrom([]func(string) string{
			strings.ToLower, strings.ToUpper, func(w string) string { return strings.ToUpper(w[:1]) + w[1:] },
		}).Draw(t, "style")
		styled := make([]string, len(words))
		for i, w := range words {
			styled[i] = style(w)
		}
		name := strings.Join(styled, rapid.SampledFrom([]string{"", "_", "-", " "}).Draw(t, "joiner"))
		before := strings.Repeat(".", rapid.IntRange(0, 130).Draw(t, "offset"))
		matches := Of(strings.Join(words, " ")).Find([]byte(before + name + "." + before))
		if len(matches) != 1 || matches[0].Start != len(before) || matches[0].End != len(before)+len(name) {
			t.Fatalf("%q: found %v", name, matches)
		}
	})
}

func FuzzFind(f *testing.F) {
	f.Add("pay gate", []byte("is_pay_gate \"\\npayGates\" https://a/pay-gate pay\n# gate"))
	f.Add("*blocklist*", []byte("%-3sblock_listed \x1b[1mBLOCKLIST"))
	f.Add("ключ policy", []byte("КЛЮЧ\u2011policies"))
	f.Fuzz(func(t *testing.T, term string, text []byte) {
		if len(term) > 100 || !utf8.ValidString(term) || strings.ContainsRune(term, utf8.RuneError) {
			t.Skip()
		}
		set := Of(term)
		got := set.Find(text)
		for _, m := range got {
			start, end := Identifier(text, m)
			if start > m.Start || end < m.End || m.Start >= m.End {
				t.Fatalf("the identifier %d-%d does not hold the match %v", start, end, m)
			}
		}
		// Marks that are both in a word and between words can be read two ways.
		if strings.ContainsFunc(strings.Join(Parse(term).Words, ""), inGap) {
			return
		}
		want := findWithoutPrefilter(set, text)
		if !sameMatches(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	})
}
