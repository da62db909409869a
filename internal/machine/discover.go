package machine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

const (
	// maxSearched is the size past which a file is taken to be generated, and is not searched for machines.
	maxSearched = 512 << 10
	// fewestShared is how many pairs two copies must have in common before a rule is proposed.
	fewestShared = 3
)

// A Written is a copy of some machine, in its file.
type Written struct {
	*Copy
	Source string // PATH or PATH#NAME
}

// A Proposal is a machine that is written down more than once.
type Proposal struct {
	Name   string   // fit for a rule's id
	Source string   // PATH or PATH#NAME
	Copies []string // the other files that hold it
}

// WrittenIn returns the tables or diagrams of a file that may be machines.
func WrittenIn(file *rules.File) []Written {
	if len(file.Text) > maxSearched || (isTest(file.Path) && !isDocument(file.Path)) {
		return nil
	}
	if !isDocument(file.Path) && !speaksOfStates(file) {
		return nil
	}
	copies := machinesIn(file)
	var all []Written
	for i, selector := range selectors(copies) {
		// Two names that follow each other are found in any code, as the arguments of its calls.
		if len(copies[i].States) < fewestSourceStates {
			continue
		}
		written := Written{Copy: copies[i], Source: file.Path}
		if len(copies) > 1 {
			written.Source += "#" + selector
		}
		all = append(all, written)
	}
	return all
}

// speaksOfStates spares the reading of code that has none of the words that go with a machine.
func speaksOfStates(file *rules.File) bool {
	const stems = "ransition RANSITION tateMachine tate_machine fsm FSM NEXT_ ALLOWED nextSt"
	return lexicon.ContainsAny(file.Text, strings.Fields(stems)...) ||
		lexicon.AnyAmong(nameWords(file.Path), "state states status machine lifecycle workflow")
}

// Propose returns the machines that are written in two files or more, given in the order of their paths.
// The source is a whole table in code where there is one, since that is what runs.
func Propose(all []Written) []Proposal {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Written) int {
		return cmp.Or(b.authority()-a.authority(), len(b.Edges)-len(a.Edges))
	})
	// Only copies that share a state need to be compared.
	byState := map[string][]int{}
	for i, written := range all {
		for _, key := range written.spellingKeys() {
			byState[key] = append(byState[key], i)
		}
	}
	taken := make([]bool, len(all))
	var proposals []Proposal
	for i, source := range all {
		if taken[i] || source.Partial {
			continue
		}
		m := machineOf(source.title(), source.Copy)
		shared := map[int]int{}
		for key := range m.byKey {
			for _, j := range byState[key] {
				shared[j]++
			}
		}
		proposal := Proposal{Name: m.Name, Source: source.Source}
		var copies []int
		for j, count := range shared {
			if taken[j] || count < m.fewestStates() {
				continue
			}
			other := all[j]
			d := m.Compare(other.Copy)
			if !d.IsCopy {
				continue
			}
			copies = append(copies, j)
			// Two maps of lists in code may be any graph.
			hasDocument := isDocument(source.Path) || isDocument(other.Path)
			isMachine := source.Announced || (other.Announced && hasDocument)
			isAlike := d.agreeing > d.differing && d.agreeing >= min(fewestShared, len(m.pairs))
			if other.Path != source.Path && isMachine && isAlike {
				proposal.Copies = append(proposal.Copies, other.Path)
			}
		}
		if len(proposal.Copies) == 0 {
			continue
		}
		for _, j := range copies {
			taken[j] = true
		}
		proposal.Copies = slices.Compact(slices.Sorted(slices.Values(proposal.Copies)))
		proposals = append(proposals, proposal)
	}
	return proposals
}

// authority ranks the copies that could be a source.
func (w Written) authority() int {
	rank := 0
	if isCode(w.Path) {
		rank += 2
	}
	if w.Announced {
		rank++
	}
	return rank
}

func (w Written) spellingKeys() []string {
	var keys []string
	for _, state := range w.States {
		for _, spelling := range append([]string{state}, w.Aliases[state]...) {
			keys = append(keys, markdown.Key(spelling))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

// title names a machine by the telling words of its table's name, or else of its file's or its folder's.
func (w Written) title() string {
	folder, file := path.Split(w.Path)
	for _, name := range []string{w.Name, strings.TrimSuffix(file, path.Ext(file)), path.Base(folder)} {
		telling := slices.DeleteFunc(tellingWords(name), func(word string) bool {
			return strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != ""
		})
		if len(telling) > 0 {
			return strings.Join(telling[:min(len(telling), 3)], "-")
		}
	}
	return "states"
}
