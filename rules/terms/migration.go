package terms

import (
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// commentReach is how many lines above a migration read a comment may name the old key.
const commentReach = 3

// A termAt is a term, by its index, at a line or an offset.
type termAt struct{ term, position int }

// dropMigrations removes the hits that read a saved key in order to set its successor,
// as in `order.account_id = saved["customer_id"]`, and those in the comments on such a read.
func (c *fileCheck) dropMigrations(hits []hit) []hit {
	reads := c.savedKeyReads(hits)
	if len(reads) == 0 {
		return hits
	}
	assignsOldName := c.statementsThatAssign(hits)
	assignsSuccessor := map[int]map[int]bool{} // by term
	migrations := map[int]bool{}               // by offset
	explainingLines := map[termAt]bool{}
	for _, read := range reads {
		term := read.matches[0].Term
		if assignsSuccessor[term] == nil {
			assignsSuccessor[term] = c.functionsThatAssignSuccessor(c.terms[term])
		}
		statement := syntax.NodeAt(c.file, read.start).Statement
		function := statement.Function()
		inMigration := function.IsFunction && assignsSuccessor[term][startOf(function)]
		if !inMigration || assignsOldName[termAt{term: term, position: startOf(statement)}] {
			continue
		}
		migrations[read.start] = true
		for _, line := range []int{c.file.Line(read.start), c.file.Line(startOf(statement))} {
			for above := range commentReach + 1 {
				explainingLines[termAt{term: term, position: line - above}] = true
			}
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool {
		nearMigration := explainingLines[termAt{term: h.matches[0].Term, position: c.file.Line(h.end)}]
		return migrations[h.start] || (nearMigration && syntax.At(c.file, h.start).Class == syntax.InComment)
	})
}

// startOf returns the offset by which a statement is known.
func startOf(statement *syntax.Statement) int {
	start, _ := statement.Span()
	return start
}

// savedKeyReads returns the hits of saved-key terms that are the whole key of a look-up.
func (c *fileCheck) savedKeyReads(hits []hit) []hit {
	if !c.language.IsCode() {
		return nil
	}
	var reads []hit
	for _, h := range hits {
		if c.terms[h.matches[0].Term].successors == nil {
			continue
		}
		if h.fills(syntax.At(c.file, h.start)) && syntax.NodeAt(c.file, h.start).KeyUse() == syntax.ReadKey {
			reads = append(reads, h)
		}
	}
	return reads
}

// statementsThatAssign returns the start of each statement that gives a value to an old name.
func (c *fileCheck) statementsThatAssign(hits []hit) map[termAt]bool {
	statements := map[termAt]bool{}
	for _, h := range hits {
		name := syntax.NodeAt(c.file, h.start)
		if name != nil && name.IsAssigned() {
			statements[termAt{term: h.matches[0].Term, position: startOf(name.Statement)}] = true
		}
	}
	return statements
}

// functionsThatAssignSuccessor returns the start of each function that assigns a name
// ending in one of a term's successors, itself or in a function inside it.
func (c *fileCheck) functionsThatAssignSuccessor(t *term) map[int]bool {
	functions := map[int]bool{}
	for _, match := range syntax.Find(c.file, t.successors()) {
		if syntax.At(c.file, match.Start).ContentEnd != match.End {
			continue
		}
		name := syntax.NodeAt(c.file, match.Start)
		if name == nil || !name.IsAssigned() {
			continue
		}
		for function := name.Statement.Function(); function.IsFunction; function = function.Parent.Function() {
			functions[startOf(function)] = true
		}
	}
	return functions
}
