package terms

import (
	"bytes"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// irregular lists the forms that no rule gives, as word+ending=form.
const irregular = " child+s=children person+s=people index+s=indexes build+ed=built send+ed=sent hold+ed=held" +
	" keep+ed=kept run+ed=run set+ed=set reset+ed=reset put+ed=put cut+ed=cut split+ed=split read+ed=read" +
	" lead+ed=led make+ed=made find+ed=found bind+ed=bound hide+ed=hidden write+ed=written freeze+ed=frozen" +
	" forbid+ed=forbidden shut+ed=shut "

// inflect gives a word the ending s, es, d, ed or ing, as English spells it.
func inflect(word, ending string) string {
	switch ending {
	case "es":
		ending = "s"
	case "d":
		ending = "ed"
	}
	small := strings.ToLower(word)
	if _, rest, ok := strings.Cut(irregular, " "+small+"+"+ending+"="); ok {
		form, _, _ := strings.Cut(rest, " ")
		return word[:1] + form[1:] // the first letter keeps its case
	}
	if ending == "s" {
		return plural(word)
	}
	stem := word[:len(word)-1]
	switch {
	case hasVerbEnding(small, ending):
		return word
	case ending == "ed" && endsInConsonantAndY(small):
		return stem + "ied"
	case ending == "ing" && lexicon.EndsWith(small, "ie"):
		return word[:len(word)-2] + "ying"
	case ending == "ing" && lexicon.EndsWith(small, "ee", "oe", "ye"):
		return word + ending
	case lexicon.EndsWith(small, "e"):
		return stem + ending
	case doublesLastLetter(small):
		return word + word[len(stem):] + ending
	}
	return word + ending
}

func plural(word string) string {
	small := strings.ToLower(word)
	switch {
	case caseOf(word) == upper:
		return word + "s" // an acronym, as in "IDs"
	case lexicon.Among(small, uncountable):
		return word
	case lexicon.EndsWith(small, "ss", "us", "is", "as", "x", "z", "ch", "sh"):
		return word + "es"
	case lexicon.EndsWith(small, "s"):
		return word // it is a plural already
	case endsInConsonantAndY(small):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}

// hasVerbEnding reports whether a word has the ending "ed" or "ing" already. In "exceed",
// and in short words such as "embed" and "string", those letters are part of the stem.
func hasVerbEnding(word, ending string) bool {
	const shortestStem = 4
	stem, ok := strings.CutSuffix(word, ending)
	return ok && len(stem) >= shortestStem && !lexicon.EndsWith(word, "eed")
}

func endsInConsonantAndY(word string) bool {
	return lexicon.EndsWith(word, "y") && !lexicon.EndsWith(word, "ay", "ey", "oy", "uy")
}

// doublesLastLetter reports whether a word ends in a stressed short syllable, as "stop" and "permit" do.
func doublesLastLetter(word string) bool {
	const longWords = "admit commit omit permit submit transmit control refer prefer transfer defer occur format" +
		" embed reset forbid debug emit infer bootstrap snapshot"
	if lexicon.Among(word, longWords) {
		return true
	}
	if stem, ok := verbAfterPrefix(word); ok {
		return doublesLastLetter(stem)
	}
	last := len(word) - 1
	oneSyllable := len(word) >= 3 && strings.IndexAny(word, "aeiou") == last-1
	return oneSyllable && strings.ContainsRune("bdgklmnprtv", rune(word[last]))
}

// articleFor returns "a" or "an", whichever goes before a text.
func articleFor(text string) string {
	text = strings.TrimLeft(text, "_")
	firstWord := text[:wordEnd([]byte(text), 0)]
	if lexicon.StartsWith(text, "8") || startsWithVowelSound(firstWord) {
		return "an"
	}
	return "a"
}

func startsWithVowelSound(word string) bool {
	small := strings.ToLower(word)
	isAcronym := (caseOf(word) == upper && len(word) <= 3) || !strings.ContainsAny(small, "aeiouy")
	switch {
	case word == "":
		return false
	case len(word) == 1 || isAcronym:
		// It is read by the name of its first letter, as in "an SQL query".
		return strings.ContainsAny(small[:1], "aefhilmnorsx")
	case lexicon.StartsWith(small, "unin", "unim", "unid", "hour", "honest", "hono", "heir"):
		return true
	case lexicon.StartsWith(small, "uni", "use", "usa", "usu", "uti", "ubi", "uri", "url", "uuid", "eu", "once"):
		return false
	}
	return lexicon.StartsWith(small, "a", "e", "i", "o", "u") && small != "one"
}

// mendArticle returns the change to an "a" or "an" at the end of a text, if the
// replacement that will follow it needs the other one.
func mendArticle(text []byte, replacement string) (change, bool) {
	start, end, ok := lastArticle(text)
	if !ok {
		return change{}, false
	}
	old := string(text[start:end])
	mended := articleFor(replacement)
	isLetterA := old == "A" && !startsSentence(text[:start]) && caseOf(replacement) == lower // as in "plan A"
	if strings.EqualFold(old, mended) || isLetterA {
		return change{}, false
	}
	// In "A PAY GATE" the sentence is in capitals, but in "A PAY_GATE" only the name is.
	inCapitals := old == "AN" || (old == "A" && caseOf(replacement) == upper && !lexicon.IsName(replacement))
	if inCapitals {
		mended = strings.ToUpper(mended)
	} else if lexicon.StartsUpper(old) {
		mended = capitalize(mended)
	}
	return change{text: mended, start: start, end: end}, true
}

// lastArticle returns the bounds of an "a" or "an" that is the last word of a text.
// White space must follow it, and then there may be opening quotes or emphasis.
func lastArticle(text []byte) (start, end int, ok bool) {
	const nearby = 120
	from := max(0, len(text)-nearby)
	unquoted := bytes.TrimRight(text[from:], "*_`\"'[“‘")
	words := bytes.TrimRight(unquoted, " \t\u00a0")
	// The article may end the line above, with the marks of a comment or a quotation between.
	unmarked := bytes.TrimRight(unquoted, " \t#/*>!")
	if lexicon.EndsWith(unmarked, "\n", "\r") {
		words = bytes.TrimRight(unmarked[:len(unmarked)-1], " \t\r")
	}
	start = from + len(bytes.TrimRight(words, "aAnN"))
	end = from + len(words)
	if len(words) == len(unquoted) || !lexicon.Among(string(text[start:end]), "a an A An AN") {
		return 0, 0, false
	}
	startsWord := start == 0 || strings.ContainsRune(" \t\r\n\"'(*_[>“", lexicon.LastRune(text[:start]))
	return start, end, startsWord
}

// startsSentence reports whether what follows a text starts a sentence, a cell or a line.
func startsSentence(text []byte) bool {
	const nearby = 80
	text = bytes.TrimRight(text[max(0, len(text)-nearby):], " \t*_#/>-[(")
	return len(text) == 0 || strings.ContainsRune(".!?:|\"'\r\n", lexicon.LastRune(text))
}
