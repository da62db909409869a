package markdown

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The errors of [Field.Choice].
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
	// A template may list its choices one to a line.
	if len(f.Parts) > 1 && Key(rest) == "" {
		rest += "," + fold(f.Parts[1].Plain)
	}
	if listsAnother(rest, chosen, choices) {
		return 0, ErrTemplate
	}
	return chosen, nil
}

// leadingChoice returns the index of the longest choice that folded text starts
// with, or -1, and the text after that choice.
func leadingChoice(text string, choices []string) (chosen int, rest string) {
	// An emoji before a choice is decoration, but "~pass" and "!pass" do not say pass.
	undecorated := strings.TrimLeftFunc(text, func(r rune) bool {
		return !inKey(r) && !strings.ContainsRune("~!¬≠?", r)
	})
	startsWithWord := strings.IndexFunc(undecorated, inKey) == 0
	chosen = -1
	for i, choice := range choices {
		after, ok := strings.CutPrefix(text, fold(choice))
		key := Key(choice)
		if !ok && key != "" && startsWithWord {
			after, ok = cutKey(undecorated, key)
		}
		isLongest := chosen < 0 || len(after) < len(rest)
		if ok && isLongest && endsWord(after) {
			chosen = i
			rest = after
		}
	}
	return chosen, rest
}

// endsWord tells the end of "pass." from the middle of "passable", "pass-through" or "1.5".
func endsWord(after string) bool {
	first, size := utf8.DecodeRuneInString(after)
	second, _ := utf8.DecodeRuneInString(after[size:])
	isJoined := strings.ContainsRune("-_.", first) && inKey(second)
	return !inKey(first) && first != '?' && !isJoined
}

// listsAnother reports whether what follows a choice goes on as a list of choices would.
func listsAnother(rest string, chosen int, choices []string) bool {
	next := strings.TrimLeftFunc(rest, func(r rune) bool { return !inKey(r) && r != '(' })
	between := rest[:len(rest)-len(next)]
	next, joinedByOr := strings.CutPrefix(next, "or ")
	if strings.HasPrefix(next, "(") {
		return false // "PASS (BLOCK last week)" is a remark.
	}
	other, after := leadingChoice(next, choices)
	if other < 0 || other == chosen {
		return false
	}
	if joinedByOr || strings.ContainsAny(between, `|/\>→`) {
		return true
	}
	// "PASS, block sizes are fine" is a remark; "PASS, WARN, BLOCK" and "PASS WARN BLOCK" are not.
	after = strings.TrimLeft(after, " ")
	nextRune, _ := utf8.DecodeRuneInString(after)
	third, _ := leadingChoice(strings.TrimPrefix(after, "or "), choices)
	return !unicode.IsLetter(nextRune) || third >= 0
}
