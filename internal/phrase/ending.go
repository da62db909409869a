package phrase

import (
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// An inflection says which endings English gives a word, and how it spells them.
type inflection struct {
	// endings follow the whole word. Before "ed" and "ing" one may repeat a letter, as the "ped" of "skipped" does.
	endings []string

	// Other endings take the place of the word's last letters, as "ing" does that of the e of "terminate".
	dropped    int      // how many letters they replace
	replacing  []string // those endings
	sharedPart string   // what they all start with
}

// lookalikes lists the common words that the rules would take for a form of another.
const lookalikes = "http+s new+s it+s hi+s ha+s wa+s ye+s bu+s ga+s len+s io+s aw+s dn+s tl+s cs+s cor+s " +
	"even+ing ceil+ing her+ring pud+ding unit+ed unit+ing past+ed past+ing wick+ed secret+ed " +
	"rout+ed rout+ing sing+ed breath+ed breath+ing"

// inflectionOf returns the inflection of a word in lower case.
func inflectionOf(word string) inflection {
	last := lexicon.LastRune([]byte(word))
	switch {
	case len(word) < 2 || !unicode.IsLetter(last):
		return inflection{}
	case last > unicode.MaxASCII:
		return inflection{endings: []string{"s"}}
	}
	var result inflection
	for _, ending := range append(pluralEndings(word), verbEndings(word)...) {
		if !lexicon.Among(word+"+"+ending, lookalikes) {
			result.endings = append(result.endings, ending)
		}
	}
	switch {
	case endsInConsonantAndY(word):
		result.dropped = 1
		result.replacing = []string{"ies", "ied"}
		result.sharedPart = "ie"
	case len(word) > 2 && strings.HasSuffix(word, "ie"):
		result.dropped = 2
		result.replacing = []string{"ying"}
		result.sharedPart = "ying"
	case last == 'e' && hasVowel(word[:len(word)-1]) && !lexicon.EndsWith(word, "ee", "oe", "ye"):
		result.dropped = 1
		result.replacing = []string{"ing"}
		result.sharedPart = "ing"
	}
	return result
}

func pluralEndings(word string) []string {
	switch {
	case endsInConsonantAndY(word) && !strings.HasSuffix(word, "by"): // but "standbys"
		return nil
	case lexicon.EndsWith(word, "ch", "o"): // "epochs" and "matches", "repos" and "echoes"
		return []string{"s", "es"}
	case lexicon.EndsWith(word, "s") && isShortSyllable(word) && !lexicon.Among(word, "bus gas plus os"):
		return nil // "uses" is no form of "us", nor "cases" of "CAS".
	case lexicon.EndsWith(word, "z"):
		return []string{"es", "zes"}
	case lexicon.EndsWith(word, "s", "x", "sh"):
		return []string{"es"}
	}
	return []string{"s"}
}

func verbEndings(word string) []string {
	last := word[len(word)-1:]
	switch {
	case endsInConsonantAndY(word):
		return []string{"ing"}
	case !hasVowel(strings.TrimSuffix(word, "e")):
		return nil // "string" is no form of "str", nor "shed" of "she".
	case len(word) == 3 && strings.HasSuffix(word, "ee"):
		return []string{"ing"} // "feed" and "seed" are words of their own.
	case lexicon.EndsWith(word, "ee", "oe", "ye", "ue", "ge"): // as in "queueing" and "ageing"
		return []string{"d", "ing"}
	case last == "e":
		return []string{"d"}
	case isShortSyllable(word):
		// "stated" is a form of "state", and not of "stat". "called" and "added" have both letters of their own.
		if len(word) == 2 || strings.ContainsAny(last, "flsz") {
			return nil
		}
		return []string{last + "ed", last + "ing"}
	case endsInVowelAndConsonant(word):
		// The stress decides, which the spelling does not show: "visited", but "committed" and "panicked".
		repeated := strings.Replace(last, "c", "k", 1)
		return []string{"ed", "ing", repeated + "ed", repeated + "ing"}
	}
	return []string{"ed", "ing"}
}

const vowels = "aeiou"

func hasVowel(word string) bool {
	return strings.ContainsAny(word, vowels) || strings.LastIndexByte(word, 'y') > 0
}

func endsInConsonantAndY(word string) bool {
	return len(word) > 2 && strings.HasSuffix(word, "y") && !lexicon.EndsWith(word, "ay", "ey", "iy", "oy", "uy")
}

// endsInVowelAndConsonant reports whether a word ends in one vowel and one consonant that English can double.
func endsInVowelAndConsonant(word string) bool {
	word = strings.ReplaceAll(word, "qu", "q") // The u of "quit" is no vowel.
	stem := word[:len(word)-1]
	vowelCount := len(stem) - len(strings.TrimRight(stem, vowels))
	return vowelCount == 1 && !strings.ContainsAny(word[len(stem):], vowels+"hwxy")
}

// isShortSyllable reports whether that vowel is the only one of the word, as it is in "skip".
func isShortSyllable(word string) bool {
	return endsInVowelAndConsonant(word) && !hasVowel(strings.TrimSuffix(word[:len(word)-2], "qu"))
}

// endingAt returns the length of the one of some endings that starts at an offset and ends a word, or 0.
func endingAt(text []byte, at int, endings []string) int {
	for _, ending := range endings {
		if hasLettersAt(text, at, ending) && isBoundary(text, at+len(ending)) {
			return len(ending)
		}
	}
	return 0
}

// hasLettersAt reports whether some small ASCII letters stand at an offset, in either case.
func hasLettersAt(text []byte, at int, letters string) bool {
	if at+len(letters) > len(text) {
		return false
	}
	for i := range len(letters) {
		if text[at+i]|caseBit != letters[i] {
			return false
		}
	}
	return true
}

// plainEnding returns the ending proper of the letters that an inflection has added: "ed" for "ped" and "ied".
func plainEnding(added []byte) string {
	switch last := added[len(added)-1] | caseBit; {
	case last == 'g':
		return "ing"
	case last == 'd' && len(added) == 1:
		return "d"
	case last == 'd':
		return "ed"
	case len(added) == 1:
		return "s"
	}
	return "es"
}
