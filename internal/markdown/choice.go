package markdown

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Why a field holds no choice.
var (
	ErrEmpty    = errors.New("the value is empty")
	ErrTemplate = errors.New("the value lists the choices")
	ErrUnknown  = errors.New("the value is none of the choices")
)

// Choice returns the index of the choice that the field's value makes. That may
// be in any letter case, follow an emoji and be followed by a remark.
func (f Field) Choice(choices ...string) (int, error) {
	if len(f.Parts) == 0 {
		return 0, ErrEmpty
	}
	chosen, rest := leadingChoice(fold(f.First()), choices)
	if chosen < 0 {
		return 0, ErrUnknown
	}
	if len(f.Parts) > 1 && Key(rest) == "" {
		rest += "," + fold(f.Parts[1].Plain)
	}
	if listsAnother(rest, chosen, choices) {
		return 0, ErrTemplate
	}
	return chosen, nil
}

// leadingChoice returns the longest choice that folded text starts with, or -1, and the rest.
func leadingChoice(text string, choices []string) (chosen int, rest string) {
	chosen = -1
	bare := strings.TrimLeftFunc(text, func(r rune) bool { return !inKey(r) && !strings.ContainsRune("~!¬≠?", r) })
	for i, choice := range choices {
		after, ok := strings.CutPrefix(text, fold(choice))
		if key := Key(choice); !ok && key != "" && strings.IndexFunc(bare, inKey) == 0 {
			after, ok = cutKey(bare, key)
		}
		if ok && endsWord(after) && (chosen < 0 || len(after) < len(rest)) {
			chosen, rest = i, after
		}
	}
	return chosen, rest
}

// endsWord tells the end of "pass." from the middle of "passable", "pass-through" or "1.5".
func endsWord(after string) bool {
	first, size := utf8.DecodeRuneInString(after)
	second, _ := utf8.DecodeRuneInString(after[size:])
	return !inKey(first) && first != '?' && (!strings.ContainsRune("-_.", first) || !inKey(second))
}

// listsAnother reports whether what follows a choice goes on as a list of choices would.
func listsAnother(rest string, chosen int, choices []string) bool {
	next := strings.TrimLeftFunc(rest, func(r rune) bool { return !inKey(r) && r != '(' })
	between := rest[:len(rest)-len(next)]
	next, or := strings.CutPrefix(next, "or ")
	if strings.HasPrefix(next, "(") {
		return false
	}
	other, after := leadingChoice(next, choices)
	if other < 0 || other == chosen {
		return false
	}
	// "PASS, block sizes are fine" is a remark; "PASS, WARN, BLOCK" is not.
	word, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	third, _ := leadingChoice(strings.TrimPrefix(strings.TrimLeft(after, " "), "or "), choices)
	return or || strings.ContainsAny(between, `|/\>→`) || !unicode.IsLetter(word) || third >= 0
}
