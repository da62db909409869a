package flow

import (
	"strings"

	"github.com/driftvet/driftvet/internal/machine"
)

// A stateSet has a byte for each state, which is '1' if the state is possible, and a
// last one for every value that is no state. Of three states, "0110" is the second
// or the third. It is a string so that facts can be compared.
type stateSet string

// oneState returns the set of one state, in a machine of count states.
func oneState(state machine.State, count int) stateSet {
	return stateSet(strings.Repeat("0", int(state)) + "1" + strings.Repeat("0", count-int(state)))
}

// everyState returns the set of all count states, with or without the values that are none.
func everyState(count int, otherValues bool) stateSet {
	if otherValues {
		return stateSet(strings.Repeat("1", count+1))
	}
	return stateSet(strings.Repeat("1", count) + "0")
}

func (s stateSet) list() []machine.State {
	var states []machine.State
	for i := range len(s) {
		if s[i] == '1' {
			states = append(states, machine.State(i))
		}
	}
	return states
}

func (s stateSet) isEmpty() bool { return !strings.Contains(string(s), "1") }

// isOneState reports whether the set has one member, and that is a state.
func (s stateSet) isOneState() bool { return strings.Count(string(s), "1") == 1 && s[len(s)-1] == '0' }

func (s stateSet) without(state machine.State) stateSet { return s[:state] + "0" + s[state+1:] }

func (s stateSet) union(other stateSet) stateSet {
	either := []byte(s)
	for i := range either {
		either[i] |= other[i]
	}
	return stateSet(either)
}

func (s stateSet) intersection(other stateSet) stateSet {
	both := []byte(s)
	for i := range both {
		both[i] &= other[i]
	}
	return stateSet(both)
}
