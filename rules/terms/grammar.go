package terms

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
)

type letterCase uint8

const (
	lower letterCase = iota // or no letters
	title                   // a single capital too
	upper
	mixed
)

func caseOf(word string) letterCase {
	uppers, lowers := 0, 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			uppers++
		} else if unicode.IsLower(r) {
			lowers++
		}
	}
	switch {
	case uppers == 0:
		return lower
	case uppers == 1 && unicode.IsUpper(firstRune(word)):
		return title
	case lowers == 0:
		return upper
	}
	return mixed
}

func capitalize(word string) string {
	r, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToTitle(r)) + word[size:]
}

// irregular lists the forms that no rule gives, as word+ending=form.
const irregular = " child+s=children person+s=people index+s=indexes build+ed=built send+ed=sent hold+ed=held keep+ed=kept" +
	" run+ed=run set+ed=set reset+ed=reset put+ed=put cut+ed=cut split+ed=split read+ed=read lead+ed=led make+ed=made" +
	" find+ed=found bind+ed=bound hide+ed=hidden write+ed=written freeze+ed=frozen forbid+ed=forbidden "

// inflect gives a word the ending s, es, d, ed or ing, as English spells it.
func inflect(word, ending string) string {
	switch ending {
	case "es":
		ending = "s"
	case "d":
		ending = "ed"
	}
	w := strings.ToLower(word)
	if _, rest, ok := strings.Cut(irregular, " "+w+"+"+ending+"="); ok {
		form, _, _ := strings.Cut(rest, " ")
		return word[:1] + form[1:]
	}
	ends := func(suffixes ...string) bool { return hasSuffix([]byte(w), suffixes...) }
	stem := word[:len(word)-1]
	turnsY := ends("y") && !ends("ay", "ey", "oy", "uy")
	switch {
	case ending == "s" && caseOf(word) == upper:
		return word + "s"
	case ending == "s" && ends("ss", "us", "is", "as", "x", "z", "ch", "sh"):
		return word + "es"
	case ending == "s" && ends("s"), ending == "ed" && ends("ed") && !ends("eed") && len(w) > 5, ending == "ing" && ends("ing") && len(w) > 6:
		return word
	case ending == "s" && turnsY:
		return stem + "ies"
	case ending == "s":
		return word + "s"
	case ending == "ed" && turnsY:
		return stem + "ied"
	case ending == "ing" && ends("ie"):
		return word[:len(word)-2] + "ying"
	case ends("e") && (ending == "ed" || !ends("ee", "oe", "ye")):
		return stem + ending
	case doublesLast(w):
		return word + word[len(word)-1:] + ending
	}
	return word + ending
}

// doublesLast reports whether a word ends in a stressed short syllable, as "stop" and "permit" do.
func doublesLast(word string) bool {
	if lexicon.Among(word, "admit commit omit permit submit transmit control refer prefer transfer defer occur format embed reset forbid unpin unwrap debug") {
		return true
	}
	const vowels = "aeiou"
	n := len(word)
	return n >= 3 && strings.IndexAny(word, vowels) == n-2 && strings.ContainsRune("bdgklmnprtv", rune(word[n-1]))
}

// article returns "a" or "an", whichever goes before a text.
func article(text string) string {
	text = strings.TrimLeft(text, "_")
	word := text[:wordEnd([]byte(text), 0)]
	w := []byte(strings.ToLower(word))
	vowel := hasPrefix(w, "a", "e", "i", "o", "u", "hour", "honest", "hono", "heir") &&
		(!hasPrefix(w, "uni", "use", "usa", "usu", "uti", "ubi", "uri", "url", "uuid", "eu", "once") || hasPrefix(w, "unin", "unim", "unid")) &&
		string(w) != "one"
	// An acronym or a lone letter is read by the name of its first letter.
	if len(word) == 1 || caseOf(word) == upper && len(word) <= 3 || len(w) > 0 && !bytes.ContainsAny(w, "aeiouy") {
		vowel = bytes.ContainsAny(w[:1], "aefhilmnorsx")
	}
	if vowel || hasPrefix([]byte(text), "8") {
		return "an"
	}
	return "a"
}

// mendArticle returns the bounds of an "a" or "an" that ends a text, and the one
// that should stand there before a replacement, if that is the other.
func mendArticle(text []byte, replacement string) (start, end int, mended string) {
	const nearby = 120
	from := max(0, len(text)-nearby)
	opened := bytes.TrimRight(text[from:], "*_`\"'[“‘")
	before := bytes.TrimRight(opened, " \t\u00a0")
	if marks := bytes.TrimRight(opened, " \t#/*>!"); hasSuffix(marks, "\n") {
		before = bytes.TrimRight(marks[:len(marks)-1], " \t\r")
	}
	end = from + len(before)
	start = from + len(bytes.TrimRight(before, "aAnN"))
	old := string(text[start:end])
	if len(before) == len(opened) || !lexicon.Among(old, "a an A An AN") || start > 0 && !strings.ContainsRune(" \t\n\"'(*_[>“", lastRune(text[:start])) {
		return 0, 0, ""
	}
	mended = article(replacement)
	switch {
	case strings.EqualFold(old, mended), old == "A" && !startsSentence(text[:start]) && caseOf(replacement) == lower: // plan A
		return 0, 0, ""
	case old == "AN" || old == "A" && caseOf(replacement) == upper && !isName(replacement):
		mended = strings.ToUpper(mended)
	case old[0] == 'A':
		mended = capitalize(mended)
	}
	return start, end, mended
}

// startsSentence reports whether what follows a text starts a sentence, a cell or a line.
func startsSentence(text []byte) bool {
	const nearby = 80
	text = bytes.TrimRight(text[max(0, len(text)-nearby):], " \t*_#/>-[(")
	return len(text) == 0 || strings.ContainsRune(".!?:|\"'\n", lastRune(text))
}
