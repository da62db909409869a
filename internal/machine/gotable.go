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

// A goTable is what a map literal says of transitions.
type goTable struct {
	*Type
	info    *types.Info
	at      ast.Node
	name    []string
	entries []entry
	partial bool // it may lack pairs, as when some of it is not constant
}

type entry struct {
	at       ast.Node
	from, to constant.Value
}

// noteTable keeps a literal that is a table of the machine's states, to be judged beside the others.
func (c *goCode) noteTable(literal *ast.CompositeLit, stack []ast.Node) {
	table := c.readTable(literal)
	if table == nil {
		return
	}
	ident := boundTo(literal, stack)
	if ident != nil {
		table.name = nameWords(ident.Name)
	}
	if negative(table.name) || lexicon.AnyAmong(table.name, reverseWords) && c.backwards(table) {
		return
	}
	if table.at = literal; literal.Type != nil {
		table.at = literal.Type
	}
	table.partial = table.partial || c.filledLater(ident) || c.inTestFunction(literal, stack)
	c.tables = append(c.tables, table)
}

// checkTables leaves alone the tables of other machines that share the type:
// beside orderTransitions, a refundTransitions that is no near copy of it.
func (c *goCode) checkTables() {
	own := nameWords(c.Name)
	claimed := map[string]bool{} // what follows the machine's name in that of a table
	isOwn := func(t *goTable) bool { return len(t.name) > len(own) && slices.Equal(t.name[:len(own)], own) }
	for _, table := range c.tables {
		if isOwn(table) {
			claimed[strings.Join(table.name[len(own):], " ")] = true
		}
	}
	for _, table := range c.tables {
		before := len(c.problems)
		c.checkTable(table)
		for i := 1; i < len(table.name) && !isOwn(table) && len(c.problems) > before+1; i++ {
			if claimed[strings.Join(table.name[i:], " ")] {
				c.problems = c.problems[:before]
			}
		}
	}
}

func (c *goCode) checkTable(table *goTable) {
	listed := map[Pair]bool{}
	for _, e := range table.entries {
		pair, ok := table.pair(e)
		listed[pair] = listed[pair] || ok
		switch stranger := table.stranger(e); {
		case ok && c.judged(pair) && c.Verdict(pair) == Forbidden:
			c.report(e.at, c.Describe(pair)+"; take it out of this table")
		case stranger != "":
			c.report(e.at, c.unknownState(stranger))
		}
	}
	for _, pair := range c.pairs {
		if !table.partial && c.judged(pair) && !listed[pair] {
			c.report(table.at, c.Describe(pair)+"; add it to this table")
		}
	}
}

func (t *goTable) pair(e entry) (Pair, bool) {
	from, fromOK := t.State(e.from)
	to, toOK := t.State(e.to)
	return Pair{from, to}, fromOK && toOK
}

// stranger names an end of the entry that is no state, unless it stands for the lack of one.
func (t *goTable) stranger(e entry) string {
	for _, value := range []constant.Value{e.from, e.to} {
		if _, ok := t.State(value); ok {
			continue
		}
		name, ok := t.others[value.ExactString()]
		if !ok {
			name = strings.Trim(value.ExactString(), `"`)
		}
		if name != "0" && !lexicon.AnyAmong(nameWords(name), "unknown none invalid unspecified unset undefined empty zero") {
			return name
		}
	}
	return ""
}

// backwards reports whether a table fits the machine better as a map from each state to those before it.
func (c *goCode) backwards(table *goTable) bool {
	lead := 0
	for _, e := range table.entries {
		if pair, ok := table.pair(e); ok {
			if c.Verdict(pair) == Forbidden {
				lead++
			}
			if c.Verdict(Pair{pair.To, pair.From}) == Forbidden {
				lead--
			}
		}
	}
	return lead > 0
}

// filledLater reports whether the package stores into the map of that name, so that its literal is not all of it.
func (c *goCode) filledLater(name *ast.Ident) bool {
	if c.filled == nil {
		c.filled = map[types.Object]bool{}
		for _, file := range c.files {
			for node := range ast.Preorder(file) {
				if assign, ok := node.(*ast.AssignStmt); ok && !c.inTestFile(assign) {
					for _, target := range assign.Lhs {
						if stored := lastName(indexed(target)); stored != nil {
							c.filled[c.info.ObjectOf(stored)] = true
						}
					}
				}
			}
		}
	}
	return name != nil && c.info.ObjectOf(name) != nil && c.filled[c.info.ObjectOf(name)]
}

// indexed returns x for x[i] and x[i][j], and otherwise nil.
func indexed(expr ast.Expr) (base ast.Expr) {
	for {
		index, ok := expr.(*ast.IndexExpr)
		if !ok {
			return base
		}
		base, expr = index.X, index.X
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
