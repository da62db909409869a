// Package expr finds what a regular expression matches, as package regexp does, and many times faster.
//
// It works out literals of which every match holds one, and how far a match can reach on
// either side of each. A vector search finds the literals, and regexp sees only the
// windows around them. An expression with no such literals is run on the lines that may match.
package expr

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// An Expr is a compiled expression in which ^ and $ match at the ends of lines. It is safe for concurrent use.
type Expr struct {
	*regexp.Regexp
	source string
	tree   *syntax.Regexp

	// afterOne is any one character and then the expression, as a group. Package regexp cannot
	// start in the middle of a text, and this shows it the character that ^ and \b depend on.
	afterOne func() *regexp.Regexp
	// rightAfterOne is the same, and matches only at the start.
	rightAfterOne func() *regexp.Regexp

	anchors  []anchor  // nil if some match may hold no literal
	lineTest *lineTest // nil if there are anchors, or if a match may span lines
	finder   func() *prefilter.Literals
}

// Compile reads an expression in Go's syntax.
func Compile(source string) (*Expr, error) {
	tree, err := syntax.Parse(source, syntax.Perl&^syntax.OneLine)
	if err != nil {
		return nil, Explain(err)
	}
	// The longer forms must be within the limits of regexp too, since they are compiled on first use.
	afterOne := `(?s:.)(` + tree.String() + `)`
	if _, err := syntax.Parse(`\A`+afterOne, syntax.Perl); err != nil {
		return nil, Explain(err)
	}
	compiled, err := regexp.Compile("(?m)" + source)
	if err != nil {
		return nil, Explain(err)
	}
	e := &Expr{Regexp: compiled, source: source, tree: tree, anchors: anchorsFor(tree)}
	if e.anchors == nil {
		e.lineTest = lineTestFor(tree)
	}
	e.afterOne = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(afterOne) })
	e.rightAfterOne = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A` + afterOne) })
	e.finder = sync.OnceValue(func() *prefilter.Literals { return prefilter.NewLiterals(e.Literals()) })
	return e, nil
}

// Explain rewords an error of package regexp, and names what other dialects have and Go's lacks.
func Explain(err error) error {
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	switch {
	case regexp.MustCompile(`^\(\?<?[=!]`).MatchString(fault.Expr):
		return errors.New("Go's expressions cannot look ahead or behind") //nolint:staticcheck // Go is a name.
	case regexp.MustCompile(`^\\[1-9]$`).MatchString(fault.Expr):
		return errors.New("Go's expressions cannot refer back to a group") //nolint:staticcheck // Go is a name.
	}
	return fmt.Errorf("%s in `%s`", fault.Code, fault.Expr)
}

// String returns the expression as it was written.
func (e *Expr) String() string { return e.source }

// Literals returns those of which every match holds one, or nil if there are none worth a search.
// None holds a line feed, so a text has them whichever line ends it is saved with.
func (e *Expr) Literals() []prefilter.Literal {
	var literals []prefilter.Literal
	for _, a := range e.anchors {
		literals = append(literals, a.literal)
	}
	return literals
}

// MatchesAnywhere reports whether the expression matches at every offset of every text, as "a*" does.
func (e *Expr) MatchesAnywhere() bool { return matchesAnywhere(e.tree) }

func matchesAnywhere(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpRepeat:
		return re.Min == 0 || matchesAnywhere(re.Sub[0])
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, matchesAnywhere)
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !matchesAnywhere(sub) })
	}
	return false
}

// SeeksCR reports whether the expression is about carriage returns, as `\r\n` and `[\t\r]`
// are. One that only puts up with them, such as `\r?\n`, `\s` or `[^a]`, is not.
func (e *Expr) SeeksCR() bool { return seeksCR(e.tree) }

func seeksCR(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return slices.Contains(re.Rune, '\r')
	case syntax.OpCharClass:
		class := runeSet(re.Rune)
		return class.has('\r') && !class.has('\n') && !class.has('\f')
	case syntax.OpStar, syntax.OpQuest:
		return false
	}
	return slices.ContainsFunc(re.Sub, seeksCR)
}
