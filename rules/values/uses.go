package values

import (
	"bytes"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// usesOf returns the expressions that a name is given or compared with.
func (c *fileCheck) usesOf(name *syntax.Node, s *set, match phrase.Match) []use {
	if s.ofFlag {
		return c.comparisonsBehind(name)
	}
	uses := givenTo(name)
	for _, value := range name.LikelyValues() {
		uses = append(uses, use{value: value, isLikely: true})
	}
	reading := name.Reading()
	if match.Ending != "" { // a plural, as in "log_levels[module]"
		reading = entryOf(reading)
	}
	if reading == nil {
		return uses
	}
	uses = append(uses, comparisonsOf(reading)...)
	for _, local := range c.laterUses(localHolding(reading)) {
		for _, u := range comparisonsOf(local) {
			u.anyCase = u.anyCase || tidied(reading) != reading
			uses = append(uses, u)
		}
	}
	return uses
}

// constantOfValue returns the value of a constant that is named after the set and
// then the value, as in `LogLevelWarning = "warning"`.
func constantOfValue(file *rules.File, match phrase.Match, s *set) []use {
	if len(s.renamed) == 0 || s.ofFlag || syntax.At(file, match.Start).Class != syntax.InCode {
		return nil
	}
	name := syntax.NodeAt(file, match.Start)
	assignment, ok := name.Assignment()
	if !ok || name.End < match.End {
		return nil
	}
	rest := strings.Join(lowerWords(string(file.Text[match.End:name.End])), "")
	if rest != strings.Join(lowerWords(string(assignment.Value.Content())), "") {
		return nil
	}
	return []use{{name: name, value: assignment.Value, set: s, isLikely: true}}
}

// givenTo returns the values that a name gets: by assignment, in its declaration, or through its setter.
func givenTo(name *syntax.Node) []use {
	assignments := name.Declarations() // a name may be a type, as in "const quiet LogLevel = …"
	values := name.DeclaredValues()
	inQuery := false
	if assignment, ok := name.Assignment(); ok {
		assignments = append(assignments, assignment)
		inQuery = assignment.IsEntry && lexicon.Among(assignment.Target.Parent.Parent.Verb(), "filter where exclude")
		if inQuery || bytes.HasSuffix(name.Content(), []byte("__in")) {
			elements, _ := assignment.Value.Elements()
			values = append(values, elements...)
		}
	}
	for _, assignment := range assignments {
		values = append(values, assignment.Values()...)
	}
	values = append(values, passedFor(name)...)
	uses := make([]use, len(values))
	for i, value := range values {
		uses[i] = use{value: value, compared: inQuery}
	}
	return uses
}

// passedFor returns the values of setLogLevel("x") and set("log_level", "x"), given the name in them.
func passedFor(name *syntax.Node) []*syntax.Node {
	if name.Is(syntax.Identifier) {
		call := name.Reading()
		if lexicon.Among(call.Verb(), "set with") && len(call.Items()) == 1 {
			return call.Items()[0].Outcomes()
		}
		return nil
	}
	call := name.Parent
	if !call.Callee().IsNamed("set", "Set", "put", "setattr", "setdefault", "setItem", "Setenv", "where", "eq") {
		return nil
	}
	arguments := call.Items()
	if len(arguments) < 2 || arguments[len(arguments)-2] != name {
		return nil
	}
	return arguments[len(arguments)-1].Outcomes()
}

// entryOf returns the look-up of one entry of a collection, or else the collection.
func entryOf(collection *syntax.Node) *syntax.Node {
	if collection == nil {
		return nil
	}
	lookup := collection.Parent
	if lookup.Is(syntax.Member) {
		lookup = lookup.Parent
	}
	if from, _, ok := lookup.Lookup(); ok && from == collection {
		return lookup
	}
	return collection
}

// tidied widens a reading to the calls that only trim it, or change its letter case or its type.
func tidied(reading *syntax.Node) *syntax.Node {
	for {
		call := reading.Parent
		if call.Is(syntax.Member) && call.Left == reading {
			call = call.Parent
		}
		isTidying := call.Callee().IsNamed(
			"lower", "upper", "casefold", "strip", "trim", "toLowerCase", "toUpperCase", "downcase", "lowercase",
			"ToLower", "ToUpper", "TrimSpace", "str", "string",
		)
		if !isTidying {
			return reading
		}
		reading = call
	}
}

func comparisonsOf(reading *syntax.Node) []use {
	operand := tidied(reading)
	comparison, _ := operand.ComparisonAround()
	var uses []use
	for _, other := range operand.ComparedWith() {
		uses = append(uses, use{value: other.Unwrap(), compared: true, anyCase: comparison.AnyCase || operand != reading})
	}
	return uses
}

// localHolding returns the variable that is given a reading as its whole value, or nil.
func localHolding(reading *syntax.Node) *syntax.Node {
	value := tidied(reading)
	if value.Parent.Is(syntax.Binary) && value.Parent.Op == syntax.Or && value.Parent.Left == value {
		value = value.Parent
	}
	if !value.Parent.Is(syntax.Assign) || value.Parent.Right != value {
		return nil
	}
	assignments := value.Parent.Assignments()
	if len(assignments) == 0 || assignments[0].Unpacked || !assignments[0].Target.IsLocal() {
		return nil
	}
	return assignments[0].Target
}

// offsetsOf returns where a variable's name stands in the file, and which of those is the variable.
func (c *fileCheck) offsetsOf(variable *syntax.Node) (offsets []int, own int) {
	name := string(variable.Text())
	if c.variables[name] == nil {
		c.variables[name] = slices.Collect(syntax.Occurrences(c.file, name))
	}
	own, _ = slices.BinarySearch(c.variables[name], variable.Start)
	return c.variables[name], own
}

// laterUses returns the uses of a local, which may be nil, from its assignment up to
// the next one or the end of its block. Other functions may have their own of that name.
func (c *fileCheck) laterUses(local *syntax.Node) []*syntax.Node {
	if local == nil {
		return nil
	}
	_, end := local.Statement.Parent.Span()
	function := local.Statement.Function()
	offsets, own := c.offsetsOf(local)
	var uses []*syntax.Node
	hiddenUntil := 0 // by a parameter of the same name
	for _, offset := range offsets[min(own+1, len(offsets)):] {
		if offset >= end {
			break
		}
		later := syntax.NodeAt(c.file, offset)
		if !later.IsVariable() || offset < hiddenUntil {
			continue
		}
		hiddenUntil = endOfLiteralWithParameter(later)
		if later.IsLocal() {
			break
		}
		if later.Statement.Function() == function {
			uses = append(uses, later)
		}
	}
	return uses
}

// endOfLiteralWithParameter returns the end of the function literal whose signature holds a name, or 0.
func endOfLiteralWithParameter(name *syntax.Node) int {
	for n := name; n.Parent != nil; n = n.Parent {
		if n.Parent.Is(syntax.Function) && n.Parent.Left == n {
			return n.Parent.End
		}
	}
	return 0
}

// comparisonsBehind returns what a variable is compared with in order to set a
// flag, as in `is_quiet = level == "warning"`.
func (c *fileCheck) comparisonsBehind(flag *syntax.Node) []use {
	assignment, ok := flag.Assignment()
	if !ok {
		return nil
	}
	comparison, ok := assignment.Value.Unwrap().Comparison()
	if !ok || !comparison.Subject.IsVariable() || c.holdsSavedValue(comparison.Subject) {
		return nil
	}
	var uses []use
	for _, candidate := range comparison.Candidates {
		uses = append(uses, use{value: candidate, compared: true, isLikely: true})
	}
	return uses
}

// holdsSavedValue reports whether a variable was last set from a key that is written
// out, as in `old = saved["level"]`. That is how a migration gets an old value.
func (c *fileCheck) holdsSavedValue(variable *syntax.Node) bool {
	const mostUses = 50 // which keeps a file of many such variables linear
	offsets, own := c.offsetsOf(variable)
	for _, offset := range slices.Backward(offsets[max(0, own-mostUses):own]) {
		earlier := syntax.NodeAt(c.file, offset)
		if assignment, ok := earlier.Assignment(); ok {
			_, key, _ := assignment.Value.Outcomes()[0].Lookup()
			return key.Is(syntax.Literal)
		}
	}
	return false
}
