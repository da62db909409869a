package terms

import (
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
)

// reach bounds every walk over neighbouring tokens, which keeps a file's cost linear.
const reach = 200

// A keyUse is what code does with a string that names an entry of a mapping.
type keyUse uint8

const (
	noKey keyUse = iota
	readKey
	writtenKey
)

// What takes a key as its first argument.
const (
	readers = "get pop Get fetch dig has has_key contains_key containsKey ContainsKey hasOwnProperty getOrDefault GetValueOrDefault" +
		" TryGetValue getItem getString optString getenv Getenv LookupEnv"
	writers = "setdefault put putIfAbsent setItem Setenv JsonProperty JsonPropertyName SerializedName SerialName"
)

// literalBounds returns the first and the last token of a string that may have interpolations.
func literalBounds(s *syntax.Source, i int) (first, last int) {
	first, last = i, i
	for s.Is(first-1, "}", ")") && s.Token(first-1).Is(syntax.Part) && s.Token(first).Is(syntax.Part) && first > i-reach {
		first = s.Pair(first-1) - 1
	}
	for s.Is(last+1, "{", "(") && s.Token(last+1).Is(syntax.Part) && s.Pair(last+1) > last && last < i+reach {
		last = s.Pair(last+1) + 1
	}
	return first, last
}

func keyUseOf(s *syntax.Source, i int) keyUse {
	if s.Token(i).Is(syntax.Key) {
		return writtenKey
	}
	if !s.Language.IsCode() || s.Token(i).Is(syntax.Pattern|syntax.Block) || s.Language == syntax.SQL && !s.Is(i-1, "->", ">") {
		return noKey
	}
	first, last := literalBounds(s, i)
	call := ""
	if s.Is(first-1, "(") && s.Is(last+1, ",", ")") && s.Kind(first-2) == syntax.Name {
		call = string(s.Text(first - 2))
	}
	switch {
	case isEntryKey(s, first, last), lexicon.Among(call, writers),
		s.Language == syntax.Rust && s.Is(first-1, "=") && s.Is(first-2, "rename", "alias"):
		return writtenKey
	case s.Is(first-1, "[") && s.Is(last+1, "]") && (isOperand(s, first-2) || s.Is(first-2, "?.") || s.Is(last+2, "=")):
		// Only these languages list targets; in others the comma starts a further declaration.
		listed := s.Is(last+2, ",", ":") && (s.Language == syntax.Python || s.Language == syntax.Go || s.Language == syntax.Ruby)
		if s.Is(last+2, assignments...) || listed && isTarget(s, last+1) {
			return writtenKey
		}
		return readKey
	case lexicon.Among(call, readers) && (s.Is(first-3, ".", "?.", "->", "::") || call == "getenv"),
		s.Is(last+1, "in") && s.Language != syntax.Shell, s.Is(last+1, "not", "!") && s.Is(last+2, "in"),
		s.Language == syntax.SQL,
		s.Language == syntax.Go && s.Is(last+1, ")") && s.Is(s.Pair(last+1)-1, "delete"):
		return readKey
	}
	return noKey
}

// isEntryKey reports whether the tokens from first to last are a key in a literal mapping.
func isEntryKey(s *syntax.Source, first, last int) bool {
	if s.Language == syntax.Ruby && s.Is(last+1, "=>") || s.Language == syntax.Kotlin && s.Is(last+1, "to") {
		return true
	}
	if s.Language == syntax.JavaScript && s.Is(first-1, "[") && s.Is(last+1, "]") && s.Kind(first) == syntax.String {
		first, last = first-1, last+1
	}
	if !s.Is(last+1, ":") || !s.Is(first-1, "{", ",", ";") && s.Kind(first-1) != syntax.Newline {
		return false
	}
	open := s.Enclosing(first)
	// A name before a colon that starts a statement is a label.
	return s.Is(open, "{") && !s.Token(open).Is(syntax.Part) && (s.StatementAt(first).Start <= open || s.Kind(first) == syntax.String && s.StatementAt(first).Start == first)
}

// isOperand reports whether a bracket after a token is a subscript, and not the start of a list.
func isOperand(s *syntax.Source, i int) bool {
	return s.Is(i, ")", "]", "!") || s.Kind(i) == syntax.Name &&
		!s.Is(i, "in", "of", "return", "yield", "and", "or", "not", "if", "elif", "else", "case", "await", "assert", "is", "when", "typeof", "default") &&
		// In Optional["Name"], the string is a type.
		(s.Language != syntax.Python || !s.Is(i, "Optional", "List", "list", "Type", "type", "Set", "set", "Sequence", "Iterable", "Iterator", "ClassVar", "Mapped"))
}

func isStructTag(s *syntax.Source, i int) bool {
	return s.Language == syntax.Go && s.Is(s.Enclosing(i)-1, "struct")
}

func isDocstring(s *syntax.Source, i int) bool {
	if s.Language != syntax.Python || !s.IsLiteral(i) || hasPrefix(s.Text(i), "b", "B", "f", "F") {
		return false
	}
	starts := i == 0 || s.Kind(i-1) == syntax.Newline || s.Is(i-1, ":") && s.StatementAt(i).Start == i
	return starts && (s.Kind(i+1) == syntax.Newline || s.Kind(i+1) == syntax.None)
}

// reserved returns the words that cannot be a name in a language.
func reserved(language syntax.Language) string {
	const (
		all     = "break continue else for if return "
		curly   = all + "case const default do enum false switch true void while "
		objects = curly + "catch class finally interface new null private protected public static this throw try "
	)
	switch language {
	case syntax.Python:
		return all + "False None True and as assert async await class def del elif except finally from global import in is lambda nonlocal not or pass raise try while with yield"
	case syntax.Go:
		return all + "case chan const default defer fallthrough func go goto import interface map package range select struct switch type var"
	case syntax.JavaScript:
		return objects + "await debugger delete export extends function import in instanceof let super typeof var with yield"
	case syntax.Java, syntax.CSharp:
		return objects + "abstract byte char double extends final float implements import int long namespace package short super using volatile"
	case syntax.Kotlin:
		return all + "as class do false fun in interface is null object package super this throw true try val var when while"
	case syntax.C:
		return curly + "auto char double extern float goto inline int long register short signed sizeof static struct typedef union unsigned volatile"
	case syntax.Rust:
		return all + "as async await const crate dyn enum extern false fn impl in let loop match mod move mut pub ref self static struct super trait true type unsafe use where while"
	case syntax.Ruby:
		return "alias and begin break case class def do else elsif end ensure false for if in module next nil not or redo rescue retry return self super then true unless until when while yield"
	}
	return ""
}
