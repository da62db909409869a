package phrase

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// Rarity scores a term: the higher, the less likely a text is to hold it.
func Rarity(text string) int { return prefilter.Surprise(strings.Join(Parse(text).Words, "")) }

// An anchor says which part of which term a needle is, so that the matcher knows what to try.
type anchor struct {
	pattern int // its index in the set
	rune    int // the index, in the pattern, of the rune whose offset a search reports
}

// A looseNeedle is the last ASCII letters and digits of a pattern.
type looseNeedle struct {
	letters  string
	lastRune int // the index of the last one
}

// looseNeedles returns needles of which every match has one, or nil if the pattern is too short for a loose search.
func (p *pattern) looseNeedles() []looseNeedle {
	ofStem := looseNeedleOf(p.runes[:p.stem])
	if len(ofStem.letters) >= prefilter.MinLoose {
		return []looseNeedle{ofStem}
	}
	plain := looseNeedleOf(p.runes)
	if len(plain.letters) >= prefilter.MinLoose {
		return []looseNeedle{plain, looseNeedleOf(p.changedRunes())}
	}
	return nil
}

func looseNeedleOf(runes []rune) looseNeedle {
	var letters []byte
	lastRune := 0
	for i, r := range runes {
		// A loose search squeezes every other character out of the text.
		if r < utf8.RuneSelf && (isLetter(r) || isDigit(r)) {
			letters = append(letters, byte(r))
			lastRune = i
		}
	}
	return looseNeedle{letters: string(letters[max(0, len(letters)-prefilter.MaxLoose):]), lastRune: lastRune}
}

// changedRunes returns what every match starts with whose ending replaces letters: "policie" for "policy".
func (p *pattern) changedRunes() []rune { return slices.Concat(p.runes[:p.stem], []rune(p.sharedPart)) }

// A chooser picks needles so that every match of a term holds one of that term's.
type chooser struct {
	needles []string
	anchors [][]anchor     // by needle
	index   map[string]int // of each needle
	crowded bool           // there are too many terms for a vector kernel
}

// addPattern picks the needles of one pattern. A needle cannot span a gap, as it does not know the gap's bytes.
func (c *chooser) addPattern(index int, p *pattern) {
	length := len(p.runes)
	switch {
	case p.splittable && length <= prefilter.MaxNeedle && isASCII(p.runes):
		// Half of so short a word would be common, so each way to split it gets a needle.
		word := string(p.runes[:p.stem])
		atStart := anchor{pattern: index, rune: 0}
		c.addNeedle(word, atStart)
		for i := minPart; i <= length-minPart; i++ {
			for _, joiner := range [...]string{"_", "-", `\_`, `\-`} {
				c.addNeedle(word[:i]+joiner+word[i:], atStart)
			}
			c.addNeedle(word[:i]+"\xe2\x80", atStart) // as both of Unicode's hyphens start
		}
	case p.splittable:
		// The two halves share a letter, so wherever the word is split, one of them stays whole.
		c.addRarest(index, p, []Span{{Start: 0, End: length/2 + 1}})
		c.addRarest(index, p, []Span{{Start: length / 2, End: length}})
	default:
		var words []Span
		start := 0
		for i := 1; i <= length; i++ {
			if i == length || p.joints[i] {
				words = append(words, Span{Start: start, End: i})
				start = i
			}
		}
		c.addRarest(index, p, words)
	}
}

func isASCII(runes []rune) bool { return len(string(runes)) == len(runes) }

// addRarest adds the best needle that lies within one of the runs, which count the pattern's runes.
func (c *chooser) addRarest(index int, p *pattern, runs []Span) {
	var best Span
	bestScore := 0
	for _, run := range runs {
		for start := run.Start; start < run.End; start++ {
			end := start + runesInNeedle(p.runes[start:run.End])
			// Letters that an ending may change cost a second needle, so they are left out of a long one.
			const rareEnough = 5
			cut := end
			if p.stem-start >= rareEnough {
				cut = min(end, p.stem)
			}
			score := c.score(p.runes[start:cut])
			if best.End == 0 || score > bestScore {
				best = Span{Start: start, End: cut}
				bestScore = score
			}
			if end == run.End {
				break // Any later needle would be a part of this one.
			}
		}
	}
	at := anchor{pattern: index, rune: best.Start}
	c.addSpellings(p.runes[best.Start:best.End], at)
	if best.End > p.stem {
		changed := p.changedRunes()[best.Start:]
		c.addSpellings(changed[:runesInNeedle(changed)], at)
	}
}

// runesInNeedle returns how many of the first runes fit in one needle.
func runesInNeedle(runes []rune) int {
	size := 0
	for i, r := range runes {
		size += utf8.RuneLen(r)
		if size > prefilter.MaxNeedle {
			return i
		}
	}
	return len(runes)
}

// score says how good a needle would be: the higher, the less work it makes.
func (c *chooser) score(needle []rune) int {
	// Short words are common, whatever their letters: "work" is commoner than "order".
	const perLetter = 3
	score := prefilter.Surprise(string(needle)) + perLetter*len(needle)
	i, shared := c.index[string(needle)]
	switch {
	case !shared:
		return score
	case c.crowded:
		// Every term that shares a needle must be tried wherever that is found.
		return score - 2*bits.Len(uint(len(c.anchors[i])))
	}
	// The vector kernel is fastest with few needles, so sharing one is worth about a letter.
	const sharingBonus = 9
	return score + sharingBonus
}

// addSpellings adds a needle for each mix of letter cases in the runes.
func (c *chooser) addSpellings(runes []rune, a anchor) {
	spellings := []string{""}
	for _, r := range runes {
		var longer []string
		for _, form := range caseForms(r) {
			for _, spelling := range spellings {
				longer = append(longer, spelling+string(form))
			}
		}
		spellings = longer
	}
	for _, needle := range spellings {
		c.addNeedle(needle, a)
	}
}

// caseForms returns a character in each letter case. For ASCII one is enough, as the prefilter folds it.
func caseForms(r rune) []rune {
	forms := []rune{r}
	if r < utf8.RuneSelf {
		return forms
	}
	for form := unicode.SimpleFold(r); form != r; form = unicode.SimpleFold(form) {
		forms = append(forms, form)
	}
	return forms
}

// addNeedle ties an anchor to a needle, which it cuts to length, and adds if it is new.
func (c *chooser) addNeedle(needle string, a anchor) {
	needle = needle[:min(len(needle), prefilter.MaxNeedle)]
	i, ok := c.index[needle]
	if !ok {
		i = len(c.needles)
		c.index[needle] = i
		c.needles = append(c.needles, needle)
		c.anchors = append(c.anchors, nil)
	}
	c.anchors[i] = append(c.anchors[i], a)
}
