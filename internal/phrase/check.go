package phrase

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
)

// A Notation is how terms are written in one place, for the advice in an error.
type Notation struct {
	Pair string // formats an old and a new name; empty where there is no new name
	// A list of terms has these before, between and after them.
	Open, Between, Close string
}

// InYAML is the notation of a list of terms in a config or a pack.
var InYAML = Notation{Open: "[", Between: ", ", Close: "]"}

// WithPair returns the notation for a place where a term may have a new name.
func (n Notation) WithPair(format string) Notation {
	n.Pair = format
	return n
}

// OfFlag returns the notation of a flag that is given once for each term.
func OfFlag(flag string) Notation {
	return Notation{Open: flag + " '", Between: "' " + flag + " '", Close: "'"}
}

const (
	curlyQuotes    = "“”„‘’‚«»「」『』"
	straightQuotes = "\"'`"
	invisible      = "\u200b\ufeff\u00ad\u2060"
)

// Check refuses a term that would not match what its writer meant, and says how to write it.
func (n Notation) Check(term string) error {
	term = strings.TrimSpace(term)
	bare := strings.Trim(term, "*")
	if err := CheckText(term); err != nil {
		return err
	}
	if isQuoted(term, straightQuotes) {
		return mistake(term, "has quotes as part of its text", "write "+strings.Trim(term, straightQuotes))
	}
	if isRegexp(term) || strings.Contains(bare, "*") || hasOptionalPart(bare) {
		return mistake(term, "is written as a pattern", "give each term in plain words, as in "+
			n.list("gold tier", "silver tier")+", which match in every case style and with endings")
	}
	if strings.Contains(term, "://") {
		return nil // A URL may hold = and commas.
	}
	for _, arrow := range [...]string{"-->", "->", "=>", "→", "⇒", "="} {
		old, replacement, isPair := strings.Cut(term, arrow)
		if isPair {
			return mistake(term, "holds "+quote.Text(arrow), n.pairAdvice(old, replacement))
		}
	}
	return n.checkSingle(term)
}

// CheckException is Check for what is to be left alone, which may also be a glob or a piece of code.
func (n Notation) CheckException(entry string) error {
	entry = strings.TrimSpace(entry)
	if err := CheckText(entry); err != nil {
		return err
	}
	starInPhrase := strings.Contains(entry, " ") && strings.Contains(strings.Trim(entry, "*"), "*")
	if isRegexp(entry) || starInPhrase {
		return mistake(entry, "is written as a pattern", "give a name, a phrase, or a glob for names such as Legacy*")
	}
	if strings.ContainsAny(entry, "({[") || strings.Contains(entry, "://") {
		return nil // Its commas are its own.
	}
	return n.checkSingle(entry)
}

// CheckText refuses a text with no letter or digit, or with marks that a word processor or a web page has left in it.
func CheckText(text string) error {
	// An apostrophe may end a word, as in "users’", but starts none.
	isCurled := strings.ContainsRune(curlyQuotes, lexicon.FirstRune(text)) || lexicon.EndsWith(text, "”", "»")
	switch {
	case !strings.ContainsFunc(text, lexicon.IsAlphanumeric):
		return fmt.Errorf("%s has no letter or digit", quote.Text(text))
	case isCurled:
		return mistake(text, "has curly quotes as part of its text", "write "+strings.Trim(text, curlyQuotes))
	case strings.ContainsAny(text, invisible):
		return mistake(text, "holds an invisible character", "type it again")
	}
	return nil
}

// checkSingle refuses several terms that are given as one.
func (n Notation) checkSingle(text string) error {
	const separators = ",;，、；\n"
	if strings.Contains(text, " / ") {
		return mistake(text, "is written as a list", "write "+n.list(strings.Split(text, " / ")...))
	}
	isNumber := !strings.ContainsFunc(text, unicode.IsLetter) // as "1,000" is
	isEntity := strings.HasPrefix(text, "&")                  // as "&nbsp;" is
	if !strings.ContainsAny(text, separators) || isNumber || isEntity {
		return nil
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	return mistake(text, "is written as a list", "write "+n.list(parts...))
}

func (n Notation) list(terms ...string) string {
	for i, term := range terms {
		terms[i] = strings.TrimSpace(term)
	}
	return n.Open + strings.Join(terms, n.Between) + n.Close
}

func (n Notation) pairAdvice(old, replacement string) string {
	old = strings.TrimSpace(old)
	replacement = strings.TrimSpace(replacement)
	switch {
	case old == "" || replacement == "":
		return "write " + old + replacement
	case n.Pair == "":
		return "give only the words to look for, as in " + n.list(old)
	}
	return "write " + fmt.Sprintf(n.Pair, old, replacement)
}

func mistake(text, fault, advice string) error {
	const longestAdvice = 300
	if len(advice) > longestAdvice || strings.ContainsFunc(advice, unicode.IsControl) {
		advice = quote.Text(advice)
	}
	return fmt.Errorf("%s %s; %s", quote.Text(text), fault, advice)
}

func isQuoted(text, quotes string) bool {
	return strings.ContainsRune(quotes, lexicon.FirstRune(text)) && text[0] == text[len(text)-1]
}

// isRegexp reports whether a text has marks that only a regular expression would have.
func isRegexp(text string) bool {
	const marks = `| .* .+ .? (? ]+ ]? )? ?: \b \s \w \d \. \+`
	for mark := range strings.FieldsSeq(marks) {
		if strings.Contains(text, mark) {
			return true
		}
	}
	hasFlags := strings.HasPrefix(text, "/") && lexicon.EndsWith(text, "/i", "/g", "/gi")
	isPhraseInSlashes := isQuoted(text, "/") && strings.Contains(text, " ") // "/api/" is a path
	return hasFlags || isPhraseInSlashes || strings.HasPrefix(text, "^") || strings.HasSuffix(text, "$")
}

// hasOptionalPart reports whether a term offers a choice, as "colou?r", "gr[ae]y" and "user(s)" do.
// The marks of "empty?", "string[]" and "eval()" offer none.
func hasOptionalPart(term string) bool {
	if strings.Contains(term, "://") {
		return false
	}
	hasClass := strings.Contains(strings.ReplaceAll(term, "[]", ""), "[")
	hasOptionalPlural := lexicon.EndsWith(term, "s?", "(s)", "(es)") && !strings.ContainsAny(term, "._")
	hasChoice := strings.Contains(term, "{") && strings.Contains(term, ",")
	return hasClass || hasOptionalPlural || hasChoice || strings.Contains(strings.TrimSuffix(term, "?"), "?")
}
