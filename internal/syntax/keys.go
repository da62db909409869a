package syntax

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A KeyUse is what code does with a string that names an entry of a mapping.
type KeyUse uint8

// The uses.
const (
	NoKey KeyUse = iota
	ReadKey
	WrittenKey
)

// These functions take a key as their first argument.
var (
	keyReaders = []string{
		"get", "pop", "Get", "fetch", "dig", "has", "has_key", "contains_key", "containsKey", "ContainsKey",
		"hasOwnProperty", "getOrDefault", "GetValueOrDefault", "TryGetValue", "getItem", "getString", "optString",
		"getenv", "Getenv", "LookupEnv",
	}
	keyWriters = []string{
		"setdefault", "put", "putIfAbsent", "setItem", "Setenv",
		"JsonProperty", "JsonPropertyName", "SerializedName", "SerialName",
	}
)

// KeyUse says whether a string, or the template that it is a fragment of, is used as a key.
func (n *Node) KeyUse() KeyUse {
	if !n.Is(Literal, Fragment) {
		return NoKey
	}
	w := n.window()
	token := w.Token(int(n.from))
	switch {
	case token.Is(Key):
		return WrittenKey
	case !w.Language.IsCode() || token.Is(Pattern|Block) || token.Kind != stringToken:
		return NoKey
	case w.Language == SQL && w.Is(int(n.from)-1, "->", ">"): // column->>'key'
		return ReadKey
	case w.Language == SQL:
		return NoKey
	case n.Parent.Is(Template):
		n = n.Parent
	}
	switch {
	case n.isWrittenKey():
		return WrittenKey
	case n.isReadKey():
		return ReadKey
	}
	return NoKey
}

func (n *Node) isWrittenKey() bool {
	switch {
	case n.isLeftOf(Entry):
		return !n.Parent.Parent.Is(Switch) && n.Statement.Keyword != "case"
	case n.isArgument(0, keyWriters...):
		return true
	case n.isRightOf(Assign): // #[serde(rename = "key")]
		return n.language() == Rust && n.Parent.Left.IsNamed("rename", "alias")
	case n.Parent.Is(List) && len(n.Parent.Items()) == 1: // {["key"]: x} and C#'s {["key"] = x}
		return n.Parent.isLeftOf(Entry, Assign)
	case n.isSubscript():
		_, ok := assignmentAt(n.Parent, n.Parent)
		return ok
	}
	return false
}

func (n *Node) isReadKey() bool {
	switch {
	case n.isArgument(0, keyReaders...):
		return n.Parent.Left.Is(Member) || n.Parent.Left.IsNamed("getenv")
	case n.isLeftOf(Binary):
		return n.Parent.Op == In || n.Parent.Op == NotIn
	case n.isArgument(1, "delete"):
		return n.language() == Go
	}
	return n.isSubscript()
}

// isSubscript reports whether a node is all that stands between the square brackets after a value.
func (n *Node) isSubscript() bool {
	index := n.Parent
	if !index.Is(Index) || index.bracket != '[' || index.Left == n || len(index.Items()) != 1 {
		return false
	}
	// In Optional["Name"], the string is a type.
	return n.language() != Python || !index.Left.Name().IsNamed(
		"Optional", "List", "list", "Type", "type", "Set", "set",
		"Sequence", "Iterable", "Iterator", "ClassVar", "Mapped")
}

// namesData reports whether a string is a key of data, which something outside the code may know.
// That is any [Node.KeyUse] but for a search in a text, as in `assert "no gate" in output`,
// and the member of a type, as in TypeScript's Options["gate"].
func (n *Node) namesData() bool {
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

// Lookup returns the collection and the key of an expression that takes one
// entry of it: m[key], m.get(key) or getattr(m, key).
func (n *Node) Lookup() (collection, key *Node, ok bool) {
	switch {
	case n.Is(Index) && len(n.Items()) == 1:
		return n.Left, n.Items()[0], true
	case n.Callee().IsNamed("getattr") && len(n.Items()) > 1:
		return n.Items()[0], n.Items()[1], true
	case n.Callee().IsNamed(keyReaders...) && n.Left.Is(Member) && len(n.Items()) > 0:
		return n.Left.Left, n.Items()[0], true
	}
	return nil, nil, false
}
