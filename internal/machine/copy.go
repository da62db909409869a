package machine

import (
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A Copy is one place where a machine is written down: a table in code, or a table, diagram or
// list in a document. It is read without knowing any machine, so its states are only names.
type Copy struct {
	Path string         // of its file
	Noun string         // what a message calls it: "table", "diagram", "list", "block" or "chain"
	Name string         // its variable, function or heading, or ""
	At   markdown.Range // where what it leaves out is reported

	// States are the names in the order in which they first stand, those with no edge included.
	States []string
	// Aliases are further spellings of some of the States: a constant's value, or a node's title.
	Aliases map[string][]string
	// Edges are the transitions that it says exist.
	Edges []Edge

	// Partial says that it may leave transitions out, as a table that is partly computed does.
	Partial bool
	// Announced says that its name or its form shows that it holds transitions, as a state
	// diagram does. A flowchart or a map of lists may be about anything.
	Announced bool

	topic     string            // of its section in a document; see [topicsOf]
	ofTuples  bool              // its rows are pairs or records, as the cases of a test are, and not keys with values
	isTyped   bool              // its Go type is made of the machine's states
	stateKeys map[string]string // each of the States, by its markdown.Key
}

// An Edge is a transition as a copy gives it. Its ends are among the copy's States.
type Edge struct {
	From, To string
	At       markdown.Range
}

// addState notes a name, and returns the spelling that the copy first gave to it.
func (c *Copy) addState(name string) string {
	key := markdown.Key(name)
	if first, ok := c.stateKeys[key]; ok {
		return first
	}
	if c.stateKeys == nil {
		c.stateKeys = map[string]string{}
	}
	c.stateKeys[key] = name
	c.States = append(c.States, name)
	return name
}

// addEdge notes an edge and its ends.
func (c *Copy) addEdge(e Edge) {
	e.From = c.addState(e.From)
	e.To = c.addState(e.To)
	c.Edges = append(c.Edges, e)
}

// addAlias notes another spelling of one of the States.
func (c *Copy) addAlias(state, alias string) {
	if alias == "" || alias == state {
		return
	}
	if c.Aliases == nil {
		c.Aliases = map[string][]string{}
	}
	c.Aliases[state] = append(c.Aliases[state], alias)
}

// A Difference says how a copy stands to a machine.
type Difference struct {
	// IsCopy says that it is a copy of this machine, and not of another or of none.
	IsCopy bool

	Lacking []State  // the machine's states that it does not name
	Unknown []string // its names that are no state
	Missing []Pair   // the machine's pairs that it does not give, but for those of the system

	states     map[string]State // by the copy's name
	named      int              // how many of the machine's states it names
	lackingOwn []State          // those of Lacking that are not the system's
	agreeing   int              // how many of its distinct edges the machine has
	differing  int              // and how many it has not, but for those of the system
}

// pair returns the pair of one of the copy's edges, unless an end is no state.
func (d *Difference) pair(e Edge) (Pair, bool) {
	from, fromOK := d.states[e.From]
	to, toOK := d.states[e.To]
	return Pair{From: from, To: to}, fromOK && toOK
}

func (d *Difference) hasSameStates() bool { return len(d.Lacking)+len(d.Unknown) == 0 }

// Likeness is the share that both have of all the pairs that either has, from 0 to 1.
func (d *Difference) Likeness() float64 {
	return float64(d.agreeing) / float64(max(1, d.agreeing+d.differing+len(d.Missing)))
}

// fewestStates is how many of the machine's states a copy names: most, and three if there are as many.
func (m *Machine) fewestStates() int { return max(len(m.States)/2+1, min(3, len(m.States))) }

// Compare says whether something is a copy of the machine, and how it differs.
//
// A copy has most of the states, and most of its pairs agree. One that is announced and has
// exactly the machine's states may be as wrong as it likes. What is more like another machine
// of the same pack belongs to that one.
func (m *Machine) Compare(c *Copy) *Difference {
	d := m.difference(c)
	d.IsCopy = d.IsCopy && !m.belongsElsewhere(c, d)
	return d
}

// belongsElsewhere reports whether something with many of the machine's states is another machine.
func (m *Machine) belongsElsewhere(c *Copy, d *Difference) bool {
	// Tasks and runners both run, fail and complete, but each has states that the other lacks.
	// So does a copy that is long out of date, and only its name tells the two apart.
	isFarOff := len(d.lackingOwn) > 1 && len(d.Unknown) > 0 && d.Likeness() <= 0.5
	if isFarOff && !c.isTyped && !m.sharesNameWith(c) {
		return true
	}
	fitsBetter := func(rival *Machine) bool {
		other := rival.difference(c)
		// A copy must not be left to a machine that does not take it for one, or neither would check it.
		return (other.IsCopy || !d.IsCopy) && other.Likeness() > d.Likeness()
	}
	return slices.ContainsFunc(m.rivals, fitsBetter)
}

// sharesNameWith reports whether a word of the machine's name starts one in a copy's name, topic or path.
func (m *Machine) sharesNameWith(c *Copy) bool {
	wordsOf := tellingWords
	if len(tellingWords(m.Name)) == 0 { // as with "status"
		wordsOf = nameWords
	}
	var stems []string
	for _, word := range wordsOf(m.Name) {
		stems = append(stems, withoutNumber(word))
	}
	hasStem := func(word string) bool { return lexicon.StartsWith(word, stems...) }
	return slices.ContainsFunc(wordsOf(c.Name+" "+c.topic+" "+c.Path), hasStem)
}

func (m *Machine) difference(c *Copy) *Difference {
	d := &Difference{states: map[string]State{}}
	named := make([]bool, len(m.States))
	for _, name := range c.States {
		state, ok := m.stateOf(c, name)
		if !ok {
			d.Unknown = append(d.Unknown, name)
			continue
		}
		d.states[name] = state
		named[state] = true
	}
	for state, isNamed := range named {
		if isNamed {
			d.named++
			continue
		}
		d.Lacking = append(d.Lacking, State(state))
		if !m.system[state] {
			d.lackingOwn = append(d.lackingOwn, State(state))
		}
	}
	m.comparePairs(c, d)
	isAlike := d.agreeing > d.differing || (c.Announced && d.hasSameStates()) || c.isTyped
	d.IsCopy = d.named >= m.fewestStates() && isAlike
	return d
}

func (m *Machine) comparePairs(c *Copy, d *Difference) {
	given := map[Pair]bool{}
	seen := map[[2]string]bool{}
	for _, e := range c.Edges {
		if seen[[2]string{e.From, e.To}] {
			continue
		}
		seen[[2]string{e.From, e.To}] = true
		pair, ok := d.pair(e)
		switch {
		case ok && m.Verdict(pair) != Forbidden:
			given[pair] = true
			d.agreeing++
		case !ok || !m.System(pair):
			d.differing++
		}
	}
	for _, pair := range m.pairs {
		if !given[pair] && !m.System(pair) {
			d.Missing = append(d.Missing, pair)
		}
	}
}

// stateOf returns the state that one of a copy's names stands for.
func (m *Machine) stateOf(c *Copy, name string) (State, bool) {
	spellings := append([]string{name}, c.Aliases[name]...)
	for _, find := range []func(string) (State, bool){m.State, m.readName} {
		for _, spelling := range spellings {
			if state, ok := find(spelling); ok {
				return state, true
			}
		}
	}
	return 0, false
}

// leftOut returns the one finding for the pairs that a copy does not give. There must be some.
// It also names the states that the copy lacks, since those are the likely cause.
func (m *Machine) leftOut(file *rules.File, c *Copy, d *Difference, missing []Pair) rules.Finding {
	var arrows []string
	for _, pair := range missing {
		arrows = append(arrows, m.arrow(pair))
	}
	fault := "leaves out"
	if d.lackingOwn != nil {
		fault = fmt.Sprintf("has no %s, and so leaves out", joinList(m.namesOf(d.lackingOwn), "or"))
	}
	message := fmt.Sprintf("this %s %s %s, which the %s machine allows; add what is missing",
		c.Noun, fault, joinList(arrows, "and"), m.Name)
	return file.At(c.At.Start, c.At.End, message)
}
