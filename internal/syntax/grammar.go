package syntax

// A grammar is what the scanner needs to know of a language.
type grammar struct {
	line      string // starts a line comment
	blocks    bool   // has /* */ comments
	nested    bool   // which nest
	nameBytes string // what a name may hold besides letters, digits and _
	quotes    []quote
	breaks    breaks
	// special scans a token that the rest of the table cannot describe, if one starts here.
	special func(*scanner) bool
}

// A quote is one way to write a string. Longer openers come first in a grammar.
type quote struct {
	open, close string
	raw         bool // a backslash escapes nothing
	doubled     bool // the closer, written twice, stands for itself
	lines       bool // may span lines
	greedy      bool // the content may end in the closer's character
	// hole starts an interpolation, and ends in its opening bracket. A lone "{"
	// is escaped by doubling, and its interpolation may end in a format after a colon.
	hole  string
	flags Flags
}

// breaks says which line breaks end a statement.
type breaks uint8

const (
	never     breaks = iota
	outside          // those outside brackets
	inferred         // those after an operand, as in Go
	lookahead        // the same, unless the next line goes on with an operator
)

var (
	double = quote{open: `"`, close: `"`}
	single = quote{open: `'`, close: `'`}
	triple = quote{open: `"""`, close: `"""`, lines: true}

	pythonQuotes = []quote{triple, {open: `'''`, close: `'''`, lines: true}, double, single}
)

func grammarOf(language Language) grammar {
	s := grammar{line: "//", blocks: true, quotes: []quote{double, single}}
	switch language {
	case Python:
		s = grammar{line: "#", quotes: pythonQuotes, breaks: outside, special: (*scanner).python}
	case Go:
		s.breaks = inferred
		s.quotes = append(s.quotes, quote{open: "`", close: "`", raw: true, lines: true})
	case JavaScript:
		s.nameBytes, s.breaks, s.special = "$", lookahead, (*scanner).javaScript
		s.quotes = append(s.quotes, quote{open: "`", close: "`", lines: true, hole: "${"})
	case Java:
		s.nameBytes, s.quotes = "$", []quote{triple, double, single}
	case Kotlin:
		s.nested, s.breaks = true, lookahead
		s.quotes = []quote{
			{open: `"""`, close: `"""`, raw: true, lines: true, greedy: true, hole: "${"},
			{open: `"`, close: `"`, hole: "${"},
			{open: "`", close: "`", raw: true},
			single,
		}
	case C:
		s.special = (*scanner).c
	case CSharp:
		s.special = (*scanner).cSharp
	case Rust:
		s.nested, s.special = true, (*scanner).rust
		s.quotes = []quote{{open: `"`, close: `"`, lines: true}, single}
	case Ruby:
		s = grammar{line: "#", breaks: lookahead, special: (*scanner).ruby, quotes: []quote{
			{open: `"`, close: `"`, lines: true, hole: "#{"},
			{open: "`", close: "`", lines: true, hole: "#{"},
			{open: `'`, close: `'`, lines: true},
		}}
	case Shell:
		s = grammar{line: "#", breaks: outside, special: (*scanner).shell, quotes: []quote{
			{open: `"`, close: `"`, lines: true, hole: "$("},
			{open: `$'`, close: `'`, lines: true},
			{open: `'`, close: `'`, lines: true, raw: true},
		}}
	case SQL:
		s.line = "--"
		s.quotes = []quote{
			{open: `'`, close: `'`, raw: true, doubled: true, lines: true},
			{open: `"`, close: `"`, raw: true, doubled: true},
			{open: "`", close: "`", raw: true},
		}
	case TOML:
		s = grammar{line: "#", nameBytes: "-", breaks: outside, quotes: []quote{
			{open: `"""`, close: `"""`, lines: true, greedy: true},
			{open: `'''`, close: `'''`, raw: true, lines: true, greedy: true},
			double,
			{open: `'`, close: `'`, raw: true},
		}}
	}
	return s
}
