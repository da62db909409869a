// Package pick finds the values in a file that the keys `match`, `in`, `lines`, `key` and
// their like describe. The kinds text and agree differ only in what they demand of them.
package pick

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/datafile"
	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A Picker picks values. It is safe for concurrent use.
type Picker struct {
	Expr  *expr.Expr // nil if the values of a key are taken whole
	Key   string     // as it was written, or ""
	Lines int        // 0 for all

	// WholeMatch makes each match a value even if it has groups.
	WholeMatch bool

	template *rules.Word
	except   []*expr.Expr
	places   places
	within   *bounds
	path     datafile.Path
	format   syntax.Language // Unknown to go by the file's name

	firstOnly  bool
	keepsCR    bool
	skipsEmpty bool // the expression would match between any two characters
}

// A Span is the bytes of a file from Start up to End.
type Span struct{ Start, End int }

// A Value is one thing that was picked.
type Value struct {
	Text string
	Span
	Key string // the keys that lead to it, if any

	passage *passage
	match   []int // in the passage
}

// Compared returns the text that is judged. Spaces at the end of a line are seldom meant, and
// cannot be seen, so a match that runs up to there is taken without them.
func (v Value) Compared() string {
	if v.passage == nil {
		return strings.TrimSuffix(v.Text, "\n") // which ends every block of YAML
	}
	rest := v.passage.text[v.match[1]:]
	if len(rest) > 0 && rest[0] != '\n' {
		return v.Text
	}
	return cmp.Or(strings.TrimRight(v.Text, " \t"), v.Text)
}

// A Group holds the values that are sorted, unique or counted together: those
// of one list or mapping, those of one stretch of `within`, or else all.
type Group struct {
	Values []Value
	// At is where the list or the stretch starts, or nil.
	At *Span
}

// An Absence is a key that a file lacks.
type Absence struct {
	Key string
	At  *Span // of what should hold it, or nil for the file
}

// Picked is what a file gave.
type Picked struct {
	Groups []Group
	Absent []Absence
	// Fault says why the file's values are not known, if they are not.
	Fault *rules.Finding
}

// First returns a picker that stops at the first match of each group.
func (p *Picker) First() *Picker {
	first := *p
	first.firstOnly = true
	return &first
}

// Reads reports whether such a file can have values.
func (p *Picker) Reads(path string) bool {
	if p.path != nil {
		return p.format != syntax.Unknown || datafile.FormatOf(path) != syntax.Unknown
	}
	return p.places != inHeading || syntax.ByPath(path).IsProse()
}

// IsPlain reports whether values are matches in the file's text as it stands, with no
// escapes decoded, and all in one group. A file without the expression's literals has none.
func (p *Picker) IsPlain() bool { return p.path == nil && p.within == nil }

// HeadLines returns how many of a file's first lines decide what is picked, or 0 if all may.
func (p *Picker) HeadLines() int {
	if p.path != nil || p.places != 0 {
		return 0
	}
	return p.Lines
}

// Where describes the part of a file that is searched, such as " in the first 4 lines".
func (p *Picker) Where() string {
	var where string
	if p.places != 0 {
		where += " in " + p.places.String()
	}
	if p.Key != "" {
		where += " in the key " + quote.Text(p.Key)
	}
	switch {
	case p.Lines == 1:
		where += " in the first line"
	case p.Lines > 1:
		where += fmt.Sprintf(" in the first %d lines", p.Lines)
	}
	return where
}

// Sought names what is picked, such as "match of `a+` in code".
func (p *Picker) Sought() string {
	if p.Expr == nil {
		return "value" + p.Where()
	}
	return "match of " + Show(p.Expr.String()) + p.Where()
}

// Show returns an expression as a message gives it: on one line, and with its backslashes single.
func Show(expression string) string {
	return "`" + controlEscapes().Replace(quote.Clip(expression)) + "`"
}

var controlEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)
})

// Replacement returns what a template makes of a match, with the file's own line ends. It
// fails if the match is not written as it reads, as in a string with escapes, or spans a directive.
func (p *Picker) Replacement(file *rules.File, value Value, template string) (string, bool) {
	text := string(p.Expr.Expand(nil, []byte(template), value.passage.text, value.match))
	written := string(file.Text[value.Start:value.End])
	if !p.keepsCR && value.passage.hasCRLF {
		written = strings.ReplaceAll(written, "\r\n", "\n")
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text, value.passage.decoded == nil && written == value.Text
}

// Finding returns the finding that a key is missing.
func (a Absence) Finding(file *rules.File, advice string) rules.Finding {
	return At(file, a.At, fmt.Sprintf("the key %s is missing; %s", quote.Text(a.Key), cmp.Or(advice, "add it")))
}

// At returns a finding at a span, or on the file if that is nil.
func At(file *rules.File, span *Span, message string) rules.Finding {
	if span == nil {
		return rules.OnFile(file.Path, message)
	}
	return file.At(span.Start, span.End, message)
}
