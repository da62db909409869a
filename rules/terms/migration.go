package terms

import (
	"slices"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// commentReach is how many lines above a migration read a comment may name the old key.
const commentReach = 3

// A termAt is a term, by its index, at a line or an offset.
type termAt struct{ term, position int }

// dropMigrations removes the hits that read a saved key in order to set its successor,
// as in `order.account_id = saved["customer_id"]`, and those in the comments on such a read.
//
// A read whose function knows nothing of the new key loses whatever is saved under that.
// It gets a finding that stands only if something writes the new key; see witness.go.
func (c *fileCheck) dropMigrations(hits []hit) (kept []hit, lossyReads []rules.Finding) {
	if c.language.IsData() {
		return slices.DeleteFunc(hits, c.staysInData), nil
	}
	var reads []hit
	for _, h := range hits {
		if c.readsSavedKey(h) {
			reads = append(reads, h)
		}
	}
	if len(reads) == 0 {
		return hits, nil
	}
	assignsOldName := c.statementsThatAssign(hits)
	usesByTerm := map[int]*successorUses{}
	migrations := map[int]bool{} // by offset
	explainingLines := map[termAt]bool{}
	for _, read := range reads {
		term := read.matches[0].Term
		if usesByTerm[term] == nil {
			usesByTerm[term] = c.usesOfSuccessors(c.terms[term])
		}
		key := syntax.NodeAt(c.file, read.start)
		statement := key.Statement
		successors, usesNewKey := usesByTerm[term].around(key)
		if len(successors) == 0 || assignsOldName[termAt{term: term, position: startOf(statement)}] {
			continue
		}
		if !usesNewKey {
			lossyReads = append(lossyReads, c.lossyRead(read, c.terms[term].MigratesTo[successors[0]]))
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
	}), lossyReads
}

// staysInData reports whether a hit is a key of a data file that may keep its old name.
func (c *fileCheck) staysInData(h hit) bool {
	if !c.terms[h.matches[0].Term].StaysInData {
		return false
	}
	return syntax.NodeAt(c.file, h.start).KeyUse() == syntax.WrittenKey
}

// lossyRead returns the finding for a read of an old key in a function that ignores the new one.
func (c *fileCheck) lossyRead(read hit, successor string) rules.Finding {
	t := c.terms[read.matches[0].Term]
	// The successor is spelled as it would be if it were the term's new name.
	renamed := &checker{terms: slices.Clone(c.terms)}
	renamed.terms[read.matches[0].Term] = &term{Old: t.Old, New: successor, phrase: t.phrase}
	change, _ := renamed.respell(c.file.Text, read, false)
	oldKey := quote.Text(string(c.file.Text[read.start:read.end]))
	newKey := quote.Text(change.text)

	message := "only " + oldKey + " is read, so what is saved as " + newKey + " is lost; read " + newKey +
		" first, and " + oldKey + " only if that is missing"
	if t.ReadNote != "" {
		message += "; " + t.ReadNote
	}
	finding := c.file.At(read.start, read.end, message+"; the new key is written")
	finding.Term = t.Old
	finding.Premise = successor
	return finding
}

// startOf returns the offset by which a statement is known.
func startOf(statement *syntax.Statement) int {
	start, _ := statement.Span()
	return start
}

// readsSavedKey reports whether a hit is of a saved-key term, and is the whole key of a look-up.
func (c *fileCheck) readsSavedKey(h hit) bool {
	if c.terms[h.matches[0].Term].successors == nil || !c.language.IsCode() {
		return false
	}
	return h.fills(syntax.At(c.file, h.start)) && syntax.NodeAt(c.file, h.start).KeyUse() == syntax.ReadKey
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

// successorUses are the uses in one file of a term's successors. Each is known by the
// index of the successor and the start of a statement or a function.
type successorUses struct {
	count      int
	assignedBy map[termAt]bool // the statement gives it a value
	assignedIn map[termAt]bool // the function does, itself or in a function inside it
	keyIn      map[termAt]bool // the function uses it as a key
	// readFrom holds what it is read from, as "saved" is in saved.account_id and saved[KEY_ACCOUNT_ID].
	readFrom map[readInFunction]bool
}

type readInFunction struct {
	termAt
	owner string
}

func (c *fileCheck) usesOfSuccessors(t *term) *successorUses {
	uses := &successorUses{
		count:      len(t.MigratesTo),
		assignedBy: map[termAt]bool{},
		assignedIn: map[termAt]bool{},
		keyIn:      map[termAt]bool{},
		readFrom:   map[readInFunction]bool{},
	}
	for _, match := range syntax.Find(c.file, t.successors()) {
		name := syntax.NodeAt(c.file, match.Start)
		if name == nil || syntax.At(c.file, match.Start).ContentEnd != match.End {
			continue
		}
		isAssigned := name.IsAssigned()
		isKey := isWhole(name, match) && name.KeyUse() != syntax.NoKey
		if isAssigned {
			uses.assignedBy[termAt{term: match.Term, position: startOf(name.Statement)}] = true
		}
		for function := name.Statement.Function(); function.IsFunction; function = function.Parent.Function() {
			at := termAt{term: match.Term, position: startOf(function)}
			uses.assignedIn[at] = uses.assignedIn[at] || isAssigned
			uses.keyIn[at] = uses.keyIn[at] || isKey
			if !isAssigned && ownerOf(name) != "" {
				uses.readFrom[readInFunction{termAt: at, owner: ownerOf(name)}] = true
			}
		}
	}
	return uses
}

// around returns the successors that a read of an old key may be meant for: those that
// its statement assigns, or else its function. It also says whether the function uses
// the key of one. A function that does may return the value instead of assigning it.
func (u *successorUses) around(oldKey *syntax.Node) (successors []int, usesNewKey bool) {
	function := oldKey.Statement.Function()
	if !function.IsFunction {
		return nil, false
	}
	usesKey := func(successor int) bool {
		at := termAt{term: successor, position: startOf(function)}
		return u.keyIn[at] || u.readFrom[readInFunction{termAt: at, owner: ownerOf(oldKey)}]
	}
	var ofFunction []int
	for i := range u.count {
		if u.assignedBy[termAt{term: i, position: startOf(oldKey.Statement)}] {
			successors = append(successors, i)
		}
		isReturned := oldKey.Statement.Keyword == "return" && usesKey(i)
		if isReturned || u.assignedIn[termAt{term: i, position: startOf(function)}] {
			ofFunction = append(ofFunction, i)
		}
	}
	if len(successors) == 0 {
		successors = ofFunction
	}
	return successors, slices.ContainsFunc(successors, usesKey)
}

// ownerOf returns the text of what a member or a key is read from, or "".
func ownerOf(name *syntax.Node) string {
	if collection, key, ok := name.Parent.Lookup(); ok && key == name {
		return string(collection.Text())
	}
	if name.Parent.Is(syntax.Member) && name.Parent.Right == name {
		return string(name.Parent.Left.Text())
	}
	return ""
}
