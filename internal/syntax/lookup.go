package syntax

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// NamesData reports whether a string is a key of data, which something outside the code may know.
// That is any [Node.KeyUse] but for a search in a text, as in `assert "no gate" in output`,
// and the member of a type, as in TypeScript's Options["gate"].
func (n *Node) NamesData() bool {
	use := n.KeyUse()
	switch {
	case use != ReadKey:
		return use == WrittenKey
	case n.isLeftOf(Binary), n.Parent.Is(Template) && n.Parent.isLeftOf(Binary):
		inKeys := "-. "
		if n.Statement.Keyword == "assert" { // where a phrase is nearly always part of some output
			inKeys = "-."
		}
		isOdd := func(r rune) bool { return !lexicon.IsNameRune(r) && !strings.ContainsRune(inKeys, r) }
		return !bytes.ContainsFunc(n.Content(), isOdd) && !lexicon.StartsWith(n.Content(), "-")
	case n.language() == JavaScript:
		return !n.window().subscriptsType(int(n.from) - 1)
	}
	return true
}

// subscriptsType reports whether a square bracket follows what only a type can be.
func (w *window) subscriptsType(open int) bool {
	owner := w.Text(open - 1)
	isConstant := len(owner) > 1 && !bytes.ContainsFunc(owner, unicode.IsLower)
	isType := w.Is(open-1, ">") || (w.isCapitalized(open-1) && !isConstant)
	return w.Is(open, "[") && isType && !w.Is(open-2, ".")
}
