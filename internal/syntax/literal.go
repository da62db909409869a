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
