// Package phrase is the one matcher of terms: it finds a run of words in any
// case style, between word boundaries, outside URLs and blobs.
//
// The term "pay gate" matches is_pay_gate, PayGates and PAY-GATE, but not repayGate.
//
// The package knows nothing of languages. It flags a match whose words are joined by a
// line break or by emphasis, so that a caller that knows comments from code can decide.
package phrase

import (
	"bytes"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A Term is a run of words.
type Term struct {
	Words  []string // in lower case, with composed accents
	Within bool     // it also matches inside a longer word
	// Joints, if it is not nil, holds the only gap that may stand after each word but the last:
	// "", " ", "_" or "-". String leaves it out, and so gives a term that matches no less.
	Joints []string
}

// Parse reads a term in any case style. Stars around it set Within. Underscores and hyphens at
// either end, as in __class__ and --force, belong to the word there. An address is one word.
func Parse(text string) Term {
	text = strings.TrimSpace(text)
	bare := strings.ReplaceAll(norm.NFC.String(strings.Trim(text, "*")), "’", "'")
	term := Term{Words: []string{bare}, Within: strings.Trim(text, "*") != text}
	if !isAddress(bare) {
		term.Words = splitKeepingEnds(bare)
	}
	for i, word := range term.Words {
		term.Words[i] = strings.Map(lower, word)
	}
	return term
}

func splitKeepingEnds(text string) []string {
	words := Split(text)
	if len(words) == 0 {
		return nil
	}
	last := len(words) - 1
	before, _, _ := strings.Cut(text, words[0])
	after := text[strings.LastIndex(text, words[last])+len(words[last]):]
	if strings.Trim(before, "_-") == "" {
		words[0] = before + words[0]
	}
	if strings.Trim(after, "_-") == "" {
		words[last] += after
	}
	return words
}

// isAddress reports whether a text is a URL, a host or a route. Such a term is matched
// as it is written, letter case aside, and in URLs too.
func isAddress(text string) bool {
	if !strings.ContainsAny(text, "./") || strings.ContainsFunc(text, unicode.IsSpace) {
		return false
	}
	const domains = "com org net edu gov io dev app cloud internal local corp"
	host, _, hasPath := strings.Cut(text, "/")
	host, _, _ = strings.Cut(host, ":")
	dot := strings.LastIndexByte(host, '.')
	// Capitals and underscores show that a.b.c is a name in code.
	hasSubdomain := strings.Count(host, ".") > 1 && host == strings.ToLower(host) && !strings.Contains(host, "_")
	isHost := dot > 0 && (hasPath || hasSubdomain || lexicon.Among(host[dot+1:], domains))
	return isHost || text[0] == '/' || strings.Contains(text, "://")
}

func (t Term) isAddress() bool { return len(t.Words) == 1 && isAddress(t.Words[0]) }

// IsLiteral reports whether punctuation is the point of the term, so that it has no case style to follow.
func (t Term) IsLiteral() bool {
	text := []byte(strings.Join(t.Words, " "))
	hasMarkAtEnd := isPunctuation(lexicon.FirstRune(text)) || isPunctuation(lexicon.LastRune(text))
	return t.Joints != nil || hasMarkAtEnd || t.isAddress()
}

// Joints returns what stands between the words of a text, in the form of [Term.Joints].
func Joints(text string) []string {
	var joints []string
	for i, word := range Split(text) {
		gap, rest, _ := strings.Cut(text, word)
		if i > 0 {
			joints = append(joints, jointOf([]byte(gap)))
		}
		text = rest
	}
	return joints
}

// String returns the term as Parse reads it.
func (t Term) String() string {
	if t.Within {
		return "*" + strings.Join(t.Words, " ") + "*"
	}
	return strings.Join(t.Words, " ")
}

// Split returns the words of a name or phrase as they are spelled: "oldHTTPClient_v2"
// gives old, HTTP, Client and v2.
func Split(text string) []string {
	var words []string
	for word := range wordsOf([]byte(text)) {
		words = append(words, text[word.Start:word.End])
	}
	return words
}

// FirstWord returns the first of the words that [Split] finds, or nil.
func FirstWord(text []byte) []byte {
	for word := range wordsOf(text) {
		return text[word.Start:word.End]
	}
	return nil
}

func wordsOf(text []byte) iter.Seq[Span] {
	separates := func(r rune) bool { return r == '_' || isHyphen(r) || unicode.IsSpace(r) }
	return func(yield func(Span) bool) {
		for at := 0; at < len(text); {
			field := text[at:]
			end := bytes.IndexFunc(field, separates)
			if end >= 0 {
				field = field[:end]
			}
			start := 0
			for i := 1; i <= len(field); i++ {
				if i < len(field) && !startsWord(field, i) {
					continue
				}
				if !yield(Span{Start: at + start, End: at + i}) {
					return
				}
				start = i
			}
			_, separatorSize := utf8.DecodeRune(text[at+len(field):])
			at += len(field) + separatorSize
		}
	}
}

// startsWord reports whether letter case starts a word at an offset. The plural of an acronym (IDs) is one word.
func startsWord(field []byte, i int) bool {
	return utf8.RuneStart(field[i]) && caseChanges(field, i) && string(field[i+1:]) != "s"
}

// lower returns the form in which a character is compared. One outside ASCII stays outside
// it, as the Kelvin sign does, because the prefilter would not find it under the needle "k".
func lower(r rune) rune {
	if r >= utf8.RuneSelf {
		// It goes by way of upper case, since a letter may have two lower forms (σ, ς).
		folded := unicode.ToLower(unicode.ToUpper(r))
		if folded >= utf8.RuneSelf {
			return folded
		}
		return r
	}
	if 'A' <= r && r <= 'Z' {
		return r | caseBit
	}
	return r
}

// caseBit is set in a lower-case ASCII letter, and clear in its capital.
const caseBit = 0x20
