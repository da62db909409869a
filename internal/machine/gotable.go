package machine

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// reverseWords may name a table that maps each state to those before it.
const reverseWords = "from prev previous predecessors preds sources reverse reversed incoming parents"

// unsetWords name a constant that stands for the lack of a state.
const unsetWords = "unknown none invalid unspecified unset undefined empty zero"

// A goTable is what a map literal says of transitions.
type goTable struct {
	*Type
	info    *types.Info
	at      ast.Node // where a missing pair is reported
	name    []string // the words of its name
	entries []entry
	partial bool // it may lack pairs, as when some of it is not constant
}

// An entry is a pair that a table lists. Its ends may be values that are no state.
type entry struct {
	at       ast.Node
	from, to constant.Value
}

// noteTable keeps a literal that is a table of the machine's states, to be checked beside the others.
func (c *goCode) noteTable(literal *ast.CompositeLit, stack []ast.Node) {
	table := c.readTable(literal)
	if table == nil {
		return
	}
	ident := boundTo(literal, stack)
	if ident != nil {
		table.name = nameWords(ident.Name)
	}
	if isNegative(table.name) || (lexicon.AnyAmong(table.name, reverseWords) && c.fitsBetterReversed(table)) {
		return
	}
	table.at = literal
	if literal.Type != nil {
		table.at = literal.Type
	}
	table.partial = table.partial || c.filledLater(ident) || c.inTestFunction(literal, stack)
	c.tables = append(c.tables, table)
	c.judged = append(c.judged, literal.Pos())
}

// checkTables leaves alone the tables of other machines that share the type. If the
// order machine has an orderTransitions, then a refundTransitions beside it is
// another machine's, unless it differs in one pair at most.
func (c *goCode) checkTables() {
	machineName := nameWords(c.Name)
	isOwn := func(table *goTable) bool {
		return len(table.name) > len(machineName) && slices.Equal(table.name[:len(machineName)], machineName)
	}
	ownEndings := map[string]bool{} // such as "transitions"
	for _, table := range c.tables {
		if isOwn(table) {
			ownEndings[strings.Join(table.name[len(machineName):], " ")] = true
		}
	}
	for _, table := range c.tables {
		before := len(c.problems)
		c.checkTable(table)
		nearCopy := len(c.problems)-before <= 1
		if !isOwn(table) && !nearCopy && table.hasEnding(ownEndings) {
			c.problems = c.problems[:before]
		}
	}
}

// hasEnding reports whether the table's name is one or more words and then one of the endings.
func (t *goTable) hasEnding(endings map[string]bool) bool {
	for i := 1; i < len(t.name); i++ {
		if endings[strings.Join(t.name[i:], " ")] {
			return true
		}
	}
	return false
}

func (c *goCode) checkTable(table *goTable) {
	listed := map[Pair]bool{}
	for _, e := range table.entries {
		pair, ok := table.pair(e)
		listed[pair] = listed[pair] || ok
		unknown := table.unknownEnd(e)
		switch {
		case ok && c.bindsCode(pair) && c.Verdict(pair) == Forbidden:
			c.report(e.at, c.Describe(pair)+"; take it out of this table")
		case unknown != "":
			c.report(e.at, c.unknownState(unknown))
		}
	}
	for _, pair := range c.pairs {
		if !table.partial && c.bindsCode(pair) && !listed[pair] {
			c.report(table.at, c.Describe(pair)+"; add it to this table")
		}
	}
}

func (t *goTable) pair(e entry) (Pair, bool) {
	from, fromOK := t.State(e.from)
	to, toOK := t.State(e.to)
	return Pair{From: from, To: to}, fromOK && toOK
}

// unknownEnd names an end of the entry that is no state, unless it stands for the lack of one.
func (t *goTable) unknownEnd(e entry) string {
	for _, value := range []constant.Value{e.from, e.to} {
		if _, ok := t.State(value); ok {
			continue
		}
		name, ok := t.others[value.ExactString()]
		if !ok {
			name = strings.Trim(value.ExactString(), `"`)
		}
		if name != "0" && !lexicon.AnyAmong(nameWords(name), unsetWords) {
			return name
		}
	}
	return ""
}

// fitsBetterReversed reports whether a table is rather a map from each state to those before it.
func (c *goCode) fitsBetterReversed(table *goTable) bool {
	var wrongAsWritten, wrongReversed int
	for _, e := range table.entries {
		pair, ok := table.pair(e)
		if !ok {
			continue
		}
		if c.Verdict(pair) == Forbidden {
			wrongAsWritten++
		}
		if c.Verdict(Pair{From: pair.To, To: pair.From}) == Forbidden {
			wrongReversed++
		}
	}
	return wrongReversed < wrongAsWritten
}

// filledLater reports whether the package stores into the map of that name, so
// that its literal is not all of it.
func (c *goCode) filledLater(name *ast.Ident) bool {
	if c.filled == nil {
		c.filled = c.findFilledMaps()
	}
	return name != nil && c.info.ObjectOf(name) != nil && c.filled[c.info.ObjectOf(name)]
}

// findFilledMaps returns each x of an assignment to x[key] outside the tests.
func (c *goCode) findFilledMaps() map[types.Object]bool {
	filled := map[types.Object]bool{}
	for _, file := range c.files {
		for node := range ast.Preorder(file) {
			assign, ok := node.(*ast.AssignStmt)
			if !ok || c.inTestFile(assign) {
				continue
			}
			for _, target := range assign.Lhs {
				name := lastName(indexed(target))
				if name != nil {
					filled[c.info.ObjectOf(name)] = true
				}
			}
		}
	}
	return filled
}

// indexed returns x for x[i] and x[i][j], and otherwise nil.
func indexed(expr ast.Expr) (base ast.Expr) {
	for {
		index, ok := expr.(*ast.IndexExpr)
		if !ok {
			return base
		}
		base = index.X
		expr = index.X
	}
}

// inTestFunction reports whether a table belongs to one test, which is free to try only some pairs.
func (c *goCode) inTestFunction(literal *ast.CompositeLit, stack []ast.Node) bool {
	_, inFunction := stack[1].(*ast.FuncDecl)
	return inFunction && c.inTestFile(literal)
}

func (c *goCode) inTestFile(node ast.Node) bool {
	return strings.HasSuffix(c.fset.File(node.Pos()).Name(), "_test.go")
}
