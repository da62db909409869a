package machine

import (
	"go/constant"
	"go/types"
	"slices"
)

// A Type is a named Go type whose constants name every state of a machine.
type Type struct {
	named     *types.Named
	constants []*types.Const // by state

	states    map[string]State // by the constant's ExactString
	hasOthers bool             // some constant is no state
}

// State returns the state that a constant value of the type stands for.
func (t *Type) State(value constant.Value) (State, bool) {
	if value == nil {
		return 0, false
	}
	state, ok := t.states[value.ExactString()]
	return state, ok
}

// Exhaustive reports whether every constant of the type is a state.
func (t *Type) Exhaustive() bool { return !t.hasOthers }

// Types finds the Go types that restate a machine, and remembers them.
// It is not safe for concurrent use.
type Types struct {
	machine  *Machine
	packages map[*types.Package]map[*types.Named]*Type
}

// Types returns an empty finder of the machine's types.
func (m *Machine) Types() *Types {
	return &Types{machine: m, packages: map[*types.Package]map[*types.Named]*Type{}}
}

// Of returns how a type restates the machine, or nil if it does not.
func (ts *Types) Of(t types.Type) *Type {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	if _, ok := named.Underlying().(*types.Basic); !ok {
		return nil
	}
	return ts.declaredIn(named.Obj().Pkg())[named]
}

// AnyIn reports whether some type of a package restates the machine.
func (ts *Types) AnyIn(pkg *types.Package) bool { return len(ts.declaredIn(pkg)) > 0 }

// Found reports whether any package that was asked about has such a type.
func (ts *Types) Found() bool {
	for _, found := range ts.packages {
		if len(found) > 0 {
			return true
		}
	}
	return false
}

// declaredIn returns the types of a package that restate the machine.
func (ts *Types) declaredIn(pkg *types.Package) map[*types.Named]*Type {
	found, ok := ts.packages[pkg]
	if ok {
		return found
	}
	found = map[*types.Named]*Type{}
	for named, constants := range constantsByType(pkg) {
		restating := ts.machine.restatedBy(named, constants)
		if restating != nil {
			found[named] = restating
		}
	}
	ts.packages[pkg] = found
	return found
}

// constantsByType returns the constants that a package declares of its own named types.
func constantsByType(pkg *types.Package) map[*types.Named][]*types.Const {
	byType := map[*types.Named][]*types.Const{}
	for _, name := range pkg.Scope().Names() {
		c, ok := pkg.Scope().Lookup(name).(*types.Const)
		if !ok || !isConstant(c.Val()) {
			continue
		}
		if named, ok := types.Unalias(c.Type()).(*types.Named); ok && named.Obj().Pkg() == pkg {
			byType[named] = append(byType[named], c)
		}
	}
	return byType
}

// restatedBy gives each state one of a type's constants, and returns nil if some state gets none.
func (m *Machine) restatedBy(named *types.Named, constants []*types.Const) *Type {
	if len(constants) < len(m.States) {
		return nil
	}
	t := &Type{named: named, constants: make([]*types.Const, len(m.States)), states: map[string]State{}}
	// The surest matches go first: ModeUser before ModeSuperUser, and any value before any name.
	slices.SortStableFunc(constants, func(a, b *types.Const) int { return len(a.Name()) - len(b.Name()) })
	t.match(constants, m.stateByValue)
	t.match(constants, m.stateByName)
	if len(t.states) < len(m.States) {
		return nil
	}
	for _, c := range constants {
		if _, ok := t.State(c.Val()); !ok {
			t.hasOthers = true
		}
	}
	return t
}

// match pairs the values and the states that are both still free.
func (t *Type) match(constants []*types.Const, stateOf func(*types.Const) (State, bool)) {
	for _, c := range constants {
		if _, ok := t.State(c.Val()); ok {
			continue
		}
		if state, ok := stateOf(c); ok && t.constants[state] == nil {
			t.constants[state] = c
			t.states[c.Val().ExactString()] = state
		}
	}
}

func (m *Machine) stateByValue(c *types.Const) (State, bool) {
	if c.Val().Kind() != constant.String {
		return 0, false
	}
	return m.State(constant.StringVal(c.Val()))
}

// stateByName returns the longest state that ends the constant's name, so that
// StatusNotPaid is "Not Paid" rather than "Paid".
func (m *Machine) stateByName(c *types.Const) (longest State, found bool) {
	for state, matcher := range m.matchers().states {
		isLonger := !found || len(m.States[state]) > len(m.States[longest])
		if isLonger && matcher.Ends([]byte(c.Name())) {
			longest = State(state)
			found = true
		}
	}
	return longest, found
}
