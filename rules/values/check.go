package values

import (
	"bytes"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A fileCheck gathers the findings of one file.
type fileCheck struct {
	file     *rules.File
	findings []rules.Finding
	reported map[int]bool // by the offset of the literal

	// given holds the strings that each statement gives to a name, to tell a migration by.
	given map[givenValue]bool
	// variables holds the offsets of the name of each local that has been followed.
	variables map[string][]int
}

type givenValue struct {
	statement *syntax.Statement
	value     string
}

// A use is an expression that a name gets or meets.
type use struct {
	name, value *syntax.Node
	set         *set
	compared    bool
	anyCase     bool
	// isLikely says that the name probably gets the value, which is enough only for one that was renamed.
	isLikely bool
}

// CheckFile reports each literal that one of the names gets or meets and may not hold.
func (c *Checker) CheckFile(file *rules.File) []rules.Finding {
	check := &fileCheck{
		file:      file,
		reported:  map[int]bool{},
		given:     map[givenValue]bool{},
		variables: map[string][]int{},
	}
	var uses []use
	previousEnd := -1
	// Of the matches that end together the longest comes first, and it alone counts.
	for _, match := range c.matcher().Find(file.Text) {
		if match.End == previousEnd {
			continue
		}
		name := nameEndingIn(file, match)
		if name == nil {
			syntax.NoteDoubt(file, match.Start)
			uses = append(uses, constantOfValue(file, match, &c.sets[match.Term])...)
			continue
		}
		previousEnd = match.End
		file.Judged = true
		for _, u := range check.usesOf(name, &c.sets[match.Term], match) {
			u.name = name
			u.set = &c.sets[match.Term]
			check.noteGiven(u)
			uses = append(uses, u)
		}
	}
	for _, u := range uses {
		check.judge(u)
	}
	return check.findings
}

// nameEndingIn returns the identifier or the key that ends in a match, or nil.
// Django's look-ups "name__in" and "name__exact" end in the name too.
func nameEndingIn(file *rules.File, match phrase.Match) *syntax.Node {
	if match.Wrapped || match.Emphasis {
		return nil
	}
	name := syntax.NodeAt(file, match.Start)
	if !name.Is(syntax.Identifier, syntax.Literal, syntax.Symbol) {
		return nil
	}
	start, end := name.ContentSpan()
	if match.Start < start || match.End > end {
		return nil
	}
	endsName := slices.Contains([]string{"", "__in", "__exact"}, string(file.Text[match.End:end]))
	// A sentence that happens to end in the name is no key.
	if !endsName || bytes.ContainsAny(file.Text[start:match.Start], " \t\n") {
		return nil
	}
	return name
}

// noteGiven notes a string that is assigned, for its statement and the branch that holds that.
func (c *fileCheck) noteGiven(u use) {
	value, ok := u.value.StringValue()
	// In SQL's "SET a = x" the assignment is spelled as a comparison.
	if ok && (!u.compared || u.name.FollowsWord("SET", "set")) && len(u.set.renamed) > 0 {
		c.given[givenValue{statement: u.value.Statement, value: value}] = true
		c.given[givenValue{statement: u.value.Statement.Parent, value: value}] = true
	}
}

func (c *fileCheck) judge(u use) {
	value, ok := u.value.StringValue()
	if !ok || c.reported[u.value.Start] {
		return
	}
	verdict, stale := u.set.verdict(string(u.name.Content()), value)
	isOld := u.set.isOld(value)
	switch {
	case !stale:
	case u.anyCase && verdict.Replacement != "" && !isOld:
	case u.isLikely && !isOld:
	case verdict.Replacement == "" && isInTableOfTexts(u):
	case isOld && lexicon.AnyAmong(lowerWords(string(u.name.Content())), "old legacy deprecated former"):
	case isOld && u.compared && c.given[givenValue{statement: u.value.Statement, value: verdict.Replacement}]:
		// This is the migration, as in `if size == "big": size = "large"`.
	default:
		c.reported[u.value.Start] = true
		finding := c.file.At(u.value.Start, u.value.End, verdict.Message)
		finding.Replacement = verdict.Replacement
		c.findings = append(c.findings, finding)
	}
}
