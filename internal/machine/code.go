package machine

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

const (
	// reverseWords may name a table that maps each state to those before it.
	reverseWords = "from prev previous predecessors preds sources reverse reversed incoming parents " +
		"rollback undo back"
	// unsetWords name a constant that stands for the lack of a state, or for every one.
	unsetWords = "unknown none invalid unspecified unset undefined empty zero any all 0"
	// roleWords in the name of a table show that it holds only what some people may do.
	roleWords = "admin staff vendor seller buyer customer guest operator manual"
	// rowLength is how many bytes a table may have for each of its states.
	rowLength = 1000
)

// isCode reports whether a file is a program or data.
func isCode(file string) bool {
	language := syntax.ByPath(file).Code()
	return language.IsCode() || language.IsData()
}

// isTest reports whether a path is named as tests and their data are.
func isTest(file string) bool {
	const testWords = "test tests testdata spec fixtures mocks"
	folder, name := path.Split(file)
	all := nameWords(strings.TrimSuffix(name, path.Ext(name)))
	isNamed := len(all) > 0 && (all[0] == "test" || lexicon.Among(all[len(all)-1], testWords))
	return isNamed || lexicon.AnyAmong(lexicon.Words(folder), testWords)
}

// mayHoldTable reports whether most states stand close together in a file, each where a name
// ends. That spares the reading of nearly all the files that only mention them.
func (m *Machine) mayHoldTable(file *rules.File) bool {
	text := file.Text
	reach := rowLength * len(m.States)
	searched := 0
	cues, _ := syntax.FindCues(file, m.matchers().cues, len(text))
	for _, cue := range cues {
		if cue.End < searched || !standsAsElement(text, cue) {
			continue
		}
		searched = cue.End + reach
		near := text[max(0, cue.Start-reach):min(len(text), searched+reach)]
		named := map[State]bool{}
		for _, match := range m.matchers().anyState.Find(near) {
			if standsAsElement(near, match) {
				named[m.matchers().stateOfTerm[match.Term]] = true
			}
		}
		if len(named) >= m.fewestStates() {
			return true
		}
	}
	return false
}

// standsAsElement reports whether a state is written as it would be in a table: not in the
// plural, at the end of its name, and with no word before it as in "the user" or "User-Agent".
func standsAsElement(text []byte, match phrase.Match) bool {
	if match.Ending != "" {
		return false
	}
	before := text[max(0, match.Start-len("return ")):match.Start]
	word := bytes.TrimRight(before, " -")
	followsWord := len(word) > 0 && len(word) < len(before) && unicode.IsLetter(rune(word[len(word)-1]))
	if followsWord && !lexicon.EndsWith(word, "case", "return", "when", " to", " or", "const") {
		return isInWordList(text[:match.Start])
	}
	after := bytes.TrimLeft(text[match.End:], " \t")
	return len(after) == 0 || bytes.IndexByte([]byte("\"'`,:;)]}=|.\r\n"), after[0]) >= 0 ||
		lexicon.StartsWith(after, "->", "to ") || isInWordList(text[:match.Start]) || declaresConstant(after)
}

// isInWordList reports whether a text ends inside one of Ruby's lists such as %i[a b].
func isInWordList(before []byte) bool {
	before = before[max(0, len(before)-rowLength/4):]
	open := bytes.LastIndexAny(before, "[]\n")
	return open >= 2 && before[open] == '[' && before[open-2] == '%'
}

// declaresConstant reports whether a text goes on as Go's `ModeIdle Mode = iota` does after the name.
func declaresConstant(after []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeftFunc(after, lexicon.IsAlphanumeric), []byte(" = "))
}

// checkTables holds those of a file's tables that are copies of the machine to it.
func (m *Machine) checkTables(file *rules.File, tables []*Copy) []rules.Finding {
	differences := map[*Copy]*Difference{}
	var truest *Copy
	for _, table := range tables {
		d := m.compareTable(table)
		if !d.IsCopy {
			continue
		}
		differences[table] = d
		if truest == nil || d.Likeness() > differences[truest].Likeness() {
			truest = table
		}
	}
	var findings []rules.Finding
	for _, table := range tables {
		d := differences[table]
		if d == nil || (file.Path == m.source && table.At == m.sourceAt) {
			continue
		}
		found := m.checkTable(file, table, d)
		// Beside a truer table, one that is not a near copy serves another end, such as what a guest may do.
		isLesser := d.Likeness() < differences[truest].Likeness() && (len(found) > 1 || d.lackingOwn != nil)
		if isLesser && (!table.isTyped || endAlike(table.Name, truest.Name)) {
			continue
		}
		file.Judged = true
		findings = append(findings, found...)
	}
	return findings
}

// endAlike reports whether two names end in the same word, as orderMoves and refundMoves do.
func endAlike(first, second string) bool {
	a := nameWords(first)
	b := nameWords(second)
	return len(a) > 1 && len(b) > 1 && a[len(a)-1] == b[len(b)-1]
}

// compareTable is [Machine.Compare] with what tells a table in code from its look-alikes.
func (m *Machine) compareTable(table *Copy) *Difference {
	d := m.Compare(table)
	if !d.IsCopy {
		return d
	}
	reversed := &Copy{States: table.States, Aliases: table.Aliases}
	staying := 0
	for _, e := range table.Edges {
		if pair, ok := d.pair(e); ok && pair.From == pair.To {
			staying++
		}
		reversed.Edges = append(reversed.Edges, Edge{From: e.To, To: e.From})
	}
	looksBack := (!table.Announced && !table.Partial) || (d.agreeing <= d.differing && !table.isTyped) ||
		lexicon.AnyAmong(nameWords(table.Name), reverseWords)
	switch {
	case staying == len(table.Edges): // It gives each state its label.
		d.IsCopy = false
	case looksBack && m.difference(reversed).agreeing > d.agreeing:
		d.IsCopy = false
	case isTest(table.Path):
		// A test may try wrong pairs, and may make up a machine of its own.
		d.IsCopy = !table.ofTuples && d.agreeing > d.differing && len(d.Unknown) == 0 && d.lackingOwn == nil
	case !table.Announced:
		d.IsCopy = d.agreeing > len(d.Missing) || table.Partial
	}
	return d
}

func (m *Machine) checkTable(file *rules.File, table *Copy, d *Difference) []rules.Finding {
	var findings []rules.Finding
	reported := map[string]bool{}
	entered := map[State]bool{}
	for _, e := range table.Edges {
		pair, ok := d.pair(e)
		if ok {
			entered[pair.To] = true
		}
		message := ""
		if ok && m.bindsCode(pair) && m.Verdict(pair) == Forbidden {
			message = m.Describe(pair) + "; take it out of this table"
		}
		for _, name := range []string{e.From, e.To} {
			if _, known := d.states[name]; !known && !lexicon.AnyAmong(nameWords(name), unsetWords) {
				message = m.unknownState(name)
			}
		}
		if message != "" && !reported[message] {
			reported[message] = true
			findings = append(findings, file.At(e.At.Start, e.At.End, message))
		}
	}
	missing := slices.DeleteFunc(slices.Clone(d.Missing), func(pair Pair) bool {
		// Code often says apart from its table that all states lead to one, such as Cancelled.
		isApart := !entered[pair.To] && m.isCommonTarget(pair.To) && m.matchers().states[pair.To].Occurs(file.Text)
		return !m.bindsCode(pair) || isApart
	})
	isForRole := lexicon.AnyAmong(nameWords(table.Name), roleWords) &&
		!lexicon.AnyAmong(lexicon.Words(m.Name), roleWords)
	if len(missing) == 0 || table.Partial || isForRole || isTest(file.Path) {
		return findings
	}
	if d.lackingOwn != nil {
		return append(findings, m.leftOut(file, table, d, missing))
	}
	for _, pair := range missing {
		findings = append(findings, file.At(table.At.Start, table.At.End, m.Describe(pair)+"; add it to this table"))
	}
	return findings
}

// isCommonTarget reports whether three or more states lead to one, and they are most of those that lead anywhere.
func (m *Machine) isCommonTarget(target State) bool {
	sources := map[State]bool{}
	entering := 0
	for _, pair := range m.pairs {
		sources[pair.From] = true
		if pair.To == target {
			entering++
		}
	}
	return entering >= 3 && entering*2 > len(sources)
}

// bindsCode reports whether code can be wrong about a pair. A conditional one
// may be listed or not, since its guard may be tested elsewhere.
func (m *Machine) bindsCode(p Pair) bool {
	return !m.System(p) && m.Verdict(p) != Conditional && (m.source == "" || p.From != p.To)
}
