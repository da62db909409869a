package phrase

import (
	"math/bits"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// rarity says about how many bits of surprise a character is in source code and prose.
func rarity(r rune) int {
	const letters = "46553565487554458444577768" // a to z
	if 'a' <= r && r <= 'z' {
		return int(letters[r-'a'] - '0')
	}
	if r < utf8.RuneSelf {
		return 5
	}
	return 10
}

// Rarest returns the one of several terms that a text is least likely to hold.
func Rarest(texts []string) string {
	rarest, best := "", -1
	for _, text := range texts {
		if score := Rarity(text); score > best {
			rarest, best = text, score
		}
	}
	return rarest
}

// Rarity scores a term: the higher, the less likely a text is to hold it.
func Rarity(text string) int {
	score := 0
	for _, r := range compile(Parse(text)).runes {
		score += rarity(r)
	}
	return score
}

// An anchor ties a needle to the rune of a term at which it starts.
type anchor struct{ term, at int }

// loose returns the letters and digits that end every match, and the rune of
// the last, if they make a needle for a loose search.
func (p *pattern) loose() (needle string, last int, ok bool) {
	var letters []byte
	for i, r := range p.runes[:p.steady()] {
		// A search squeezes out all else, the other cases of a wide letter too.
		if r < utf8.RuneSelf && (isLetter(r) || isDigit(r)) {
			letters, last = append(letters, byte(r)), i
		}
	}
	return string(letters[max(0, len(letters)-prefilter.MaxLoose):]), last, len(letters) >= prefilter.MinLoose
}

// steady returns how many runes are spelled the same before any ending.
func (p *pattern) steady() int {
	if p.endsInY() {
		return len(p.runes) - 1
	}
	return len(p.runes)
}

// A chooser picks needles so that every match of a term holds one of its own.
type chooser struct {
	needles []string
	anchors [][]anchor // by needle
	index   map[string]int
	crowded bool // there are too many terms for a vector kernel
}

func (c *chooser) add(term int, p *pattern) {
	n, steady := len(p.runes), p.steady()
	switch {
	case p.oneWord && n >= 2*minPart && n <= prefilter.MaxNeedle && len(string(p.runes)) == n:
		// Half of so short a word would be common, so each way to split it gets a needle.
		word := string(p.runes[:steady])
		c.tie(word, anchor{term, 0})
		for i := minPart; i <= n-minPart; i++ {
			for _, joiner := range "_" + hyphens {
				c.tie(word[:i]+string(joiner)+word[i:], anchor{term, 0})
			}
		}
	case p.oneWord && n >= 2*minPart:
		// One split leaves whole either half, when they share a letter.
		c.choose(term, p, []Span{{0, n/2 + 1}})
		c.choose(term, p, []Span{{n / 2, steady}})
	case n > 0:
		var words []Span
		for start, i := 0, 1; i <= steady; i++ {
			if i == steady || p.joints[i] {
				words, start = append(words, Span{start, i}), i
			}
		}
		c.choose(term, p, words)
	}
}

// choose takes the rarest needle that lies within one of the runs of runes.
func (c *chooser) choose(term int, p *pattern, runs []Span) {
	best, bestScore := Span{}, 0
	for _, run := range runs {
		for start, end := run.Start, 0; end < run.End; start++ {
			size, score := 0, 0
			for end = start; end < run.End && size+utf8.RuneLen(p.runes[end]) <= prefilter.MaxNeedle; end++ {
				size, score = size+utf8.RuneLen(p.runes[end]), score+rarity(p.runes[end])
			}
			// A few needles are best for the vector kernel, but among many terms
			// each that shares a needle must be tried wherever it is found.
			if i, shared := c.index[string(p.runes[start:end])]; shared && c.crowded {
				score -= 2 * bits.Len(uint(len(c.anchors[i])))
			} else if shared {
				score += 6
			}
			if best.End == 0 || score > bestScore {
				best, bestScore = Span{start, end}, score
			}
		}
	}
	c.place(anchor{term, best.Start}, p.runes[best.Start:best.End])
}

// place adds a needle for each way to spell the runes that the prefilter does not fold itself.
func (c *chooser) place(a anchor, runes []rune) {
	spellings := []string{""}
	for _, r := range runes {
		var longer []string
		for form := r; ; {
			for _, s := range spellings {
				longer = append(longer, s+string(form))
			}
			if form = unicode.SimpleFold(form); form == r || r < utf8.RuneSelf {
				break
			}
		}
		spellings = longer
	}
	for _, needle := range spellings {
		c.tie(needle, a)
	}
}

func (c *chooser) tie(needle string, a anchor) {
	needle = needle[:min(len(needle), prefilter.MaxNeedle)]
	i, ok := c.index[needle]
	if !ok {
		i = len(c.needles)
		c.index[needle], c.needles, c.anchors = i, append(c.needles, needle), append(c.anchors, nil)
	}
	c.anchors[i] = append(c.anchors[i], a)
}
