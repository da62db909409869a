package syntax

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A Language is an entry of the table of languages: a programming language, a data format or a sort of prose.
type Language uint8

// An entry is all that driftvet knows of a language. Lists of words are separated by spaces.
type entry struct {
	name    string
	purpose purpose

	extensions   string // in lower case
	fileNames    string // whole names, in lower case
	interpreters string // as a #! line names them, without a version
	// notNamed lists how names start that have one of the extensions, yet are of another language.
	notNamed string

	// statements is the language whose statements a file holds, if that is another, as in Vue.
	statements Language
	// marks finds what is not prose in a document. See [readMarks].
	marks func() *regexp.Regexp

	grammar     grammar
	forms       forms
	conventions Conventions
	reserved    string // words that cannot be a name
}

// A purpose is what is written in a language.
type purpose uint8

const (
	forCode purpose = iota + 1
	forData
	forProse
)

// A grammar is what the scanner needs to know of a language.
type grammar struct {
	lineComment   string // the mark that starts one
	hashComments  bool   // # starts one too
	blockComments bool   // it has /* */
	// otherComment has the marks of a block comment that is not written /* */.
	otherComment quote
	// codeEnd ends the code, even in a line comment, as PHP's ?> does.
	codeEnd       string
	nestsComments bool
	splicesLines  bool // a backslash carries a line comment on to the next line
	unicodeLines  bool // U+2028 and U+2029 end a line comment
	loneCR        loneCR

	nameBytes string // what a name may hold besides letters, digits and _
	quotes    []quote

	breaks  breaks
	indents bool // blocks are found by their indentation, and not by braces
	// looseBrackets says that valid code may have a bracket without a partner, as a shell's case has.
	looseBrackets bool
	// keyMark follows a key in a data format. With "=", a [header] holds keys too.
	keyMark string
	// beforePattern lists the keywords after which a slash starts a regular expression.
	beforePattern string
	// withoutJSX lists the extensions in which <T> is always a type.
	withoutJSX string

	// special scans what the fields above cannot describe. It is called at each of
	// specialBytes in code, and reports whether it has moved on.
	special      func(*scanner) bool
	specialBytes string
	// step takes the place of the usual scanner in a language whose strings need no quotes.
	step func(*scanner)
	// begin scans what stands before the code of a file.
	begin func(*scanner)
}

// A quote is one way to write a string. Longer openers come first in a grammar.
type quote struct {
	open, close string
	raw         bool // a backslash escapes nothing
	escape      byte // what escapes the next byte of a raw string, if anything does
	doubled     bool // the closer, written twice, stands for itself
	lines       bool // it may span lines
	greedy      bool // the content may end in the closer's character
	// hole starts an interpolation, and ends in its opening bracket. A lone "{"
	// is escaped by doubling, and its interpolation may end in a format after a colon.
	hole  string
	flags Flags
}

// breaks says which line breaks end a statement.
type breaks uint8

const (
	noBreaks        breaks = iota
	outsideBrackets        // as in Python
	afterOperand           // as in Go
	betweenOperands        // after an operand, unless the next line goes on with an operator
)

// loneCR says what a carriage return with no line feed after it does.
type loneCR uint8

const (
	crIsBlank loneCR = iota
	crEndsLine
	crVaries // by implementation; it is read as a line end, so that no code is taken for a comment
)

func (l Language) entry() *entry { return &languages[l] }

// String returns the language's name, for messages.
func (l Language) String() string { return l.entry().name }

// IsCode reports whether programs are written in the language.
func (l Language) IsCode() bool { return l.entry().purpose == forCode }

// IsData reports whether the language is a data format, such as JSON.
func (l Language) IsData() bool { return l.entry().purpose == forData }

// IsProse reports whether the language is one of documents, such as Markdown.
func (l Language) IsProse() bool { return l.entry().purpose == forProse }

// Code returns the language of the statements in a file of this one: JavaScript for
// Vue, Python for a notebook, and for most languages the same.
func (l Language) Code() Language { return cmp.Or(l.entry().statements, l) }

// Reserves reports whether a word cannot be a name in the language.
func (l Language) Reserves(word string) bool { return lexicon.Among(word, l.entry().reserved) }

var byExtension = sync.OnceValue(func() map[string]Language {
	found := make(map[string]Language, 4*len(languages))
	for i := range languages {
		for extension := range strings.FieldsSeq(languages[i].extensions) {
			found[extension] = Language(i)
		}
	}
	return found
})

var byFileName = sync.OnceValue(func() map[string]Language {
	found := map[string]Language{}
	for i := range languages {
		for name := range strings.FieldsSeq(languages[i].fileNames) {
			found[name] = Language(i)
		}
	}
	return found
})

// ByPath returns the language that a file's name stands for.
func ByPath(file string) Language {
	name := file[strings.LastIndexByte(file, '/')+1:]
	language := byExtension()[extensionOf(name)]
	if language == Unknown && markdown.IsPath(name) {
		return Markdown
	}
	if language == Unknown {
		return byFileName()[strings.ToLower(name)]
	}
	for prefix := range strings.FieldsSeq(language.entry().notNamed) {
		if strings.HasPrefix(strings.ToLower(name), prefix) {
			return Unknown
		}
	}
	return language
}

func extensionOf(file string) string { return strings.ToLower(path.Ext(file)) }

// longestShebang is how much of a #! line Linux reads.
const longestShebang = 256

// Detect returns a file's language by its name or else its #! line.
func Detect(file *rules.File) Language {
	return rules.Derive(&file.Memo, func() Language {
		language := ByPath(file.Path)
		if language == Unknown && bytes.HasPrefix(file.Text, []byte("#!")) {
			return byShebang(file.Text[len("#!"):min(len(file.Text), longestShebang)])
		}
		return language
	})
}

func byShebang(head []byte) Language {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	// Any word may be the interpreter, as in "env -S uv run python".
	for word := range strings.FieldsSeq(string(line)) {
		program := strings.TrimRight(path.Base(word), "0123456789.")
		for i := range languages {
			if program != "" && lexicon.Among(program, languages[i].interpreters) {
				return Language(i)
			}
		}
	}
	return Unknown
}
