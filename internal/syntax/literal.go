package syntax

import (
	"bytes"
	"strconv"
	"strings"
)

// StringValue returns the string that a literal stands for. It fails unless the source shows that whole string.
func (n *Node) StringValue() (value string, ok bool) {
	if !n.Is(Literal) || !n.showsItsValue() {
		return "", false
	}
	value = string(n.Content())
	if n.language() == YAML && len(value) == len(n.Text()) {
		return value, isPlainString(value)
	}
	if !strings.Contains(value, `\`) {
		return value, true
	}
	if unescaped, err := strconv.Unquote(`"` + strings.ReplaceAll(value, `\/`, "/") + `"`); err == nil {
		return unescaped, true
	}
	return value, true
}

func (n *Node) showsItsValue() bool {
	content := n.Content()
	singleQuoted := bytes.HasPrefix(n.Text(), []byte("'"))
	switch language := n.language(); {
	case singleQuoted && n.window().forms().characters:
		return false
	case bytes.HasPrefix(n.Text(), []byte("`")) && (language == Ruby || language == Kotlin): // a command or a name
		return false
	case !singleQuoted && (language == Shell || language == Kotlin):
		return !bytes.ContainsAny(content, "$`")
	case language.IsData(): // a template or the environment may fill it in
		return !bytes.Contains(content, []byte("{{")) && !bytes.Contains(content, []byte("${")) &&
			!bytes.HasPrefix(content, []byte("$"))
	}
	return true
}

// isPlainString reports whether YAML reads a scalar with no quotes as a string.
func isPlainString(scalar string) bool {
	switch strings.ToLower(scalar) {
	case "null", "~", "true", "false", "yes", "no":
		return false
	}
	_, err := strconv.ParseFloat(scalar, 64)
	return err != nil
}

// IsTrue reports whether a node is the constant true.
func (n *Node) IsTrue() bool { return n.Is(Boolean) && bytes.EqualFold(n.Text(), []byte("true")) }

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
