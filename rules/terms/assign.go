package terms

import (
	"github.com/driftvet/driftvet/internal/syntax"
)

var assignments = []string{"=", ":=", "+=", "-=", "|=", "||=", "??="}

// binds reports whether code gives a value to the name or the key at a token.
func binds(s *syntax.Source, i int) bool {
	st := s.StatementAt(i)
	switch {
	case st.IsFunction && i < st.Head: // a parameter's default
		return false
	case s.Kind(i) == syntax.String:
		return keyUseOf(s, i) == writtenKey || s.Is(s.Enclosing(i)-1, "setattr", "set", "Set", "insert") && s.Is(i+1, ",")
	case s.Kind(i) != syntax.Name || s.Is(i+1, ".", "?.", "["):
		return false
	case s.Is(i+1, "("):
		return hasPrefix(s.Text(i), "set", "Set")
	}
	return isEntryKey(s, i, i) || isTarget(s, i)
}

// isTarget reports whether what ends at a token is assigned to.
func isTarget(s *syntax.Source, i int) bool {
	if s.Is(i+1, assignments...) {
		return true
	}
	st := s.StatementAt(i)
	if s.Enclosing(i) >= st.Start {
		return false
	}
	// One of several targets, or one with a type.
	for end := min(st.Head, i+reach); i < end && !s.Is(i, ";"); i = s.Skip(i) {
		if s.Is(i, assignments...) {
			return true
		}
	}
	return false
}

// receivers returns the tokens of the names that get the value of the
// innermost assignment, argument, entry or return that a token is part of.
func receivers(s *syntax.Source, i int) []int {
	st := s.StatementAt(i)
	for steps := 0; i > st.Start && steps < reach; steps++ {
		open := s.Enclosing(i)
		switch i--; {
		case s.Is(i, ",") && open >= st.Start:
			i = open
		case s.Is(i, assignments...) && open >= st.Start, s.Is(i, ":") && isEntryKey(s, i-1, i-1):
			return []int{i - 1}
		case s.Is(i, assignments...):
			var targets []int
			for at := max(st.Start, i-reach); at < i; at++ {
				if binds(s, at) {
					targets = append(targets, at)
				}
			}
			return targets
		case s.Pair(i) >= 0 && s.Pair(i) < i:
			i = s.Pair(i)
		}
	}
	if fn := st.Function(); st.Keyword == "return" && fn.Name >= 0 {
		return []int{fn.Name}
	}
	return nil
}

// findFlagged returns the tokens of the names that are assigned from one of the
// rule's no-fix-if-assigned-from terms, directly or by way of a local.
func (j *judge) findFlagged() map[int]bool {
	s := j.source
	if j.flag == nil || !s.Language.IsCode() {
		return nil
	}
	sources := map[int]bool{}
	for _, m := range syntax.Find(j.file, j.flag()) {
		if i := s.At(m.Start); s.Kind(i) == syntax.Name || s.Kind(i) == syntax.String && len(s.Content(i)) == m.End-m.Start {
			sources[i] = true
		}
	}
	if len(sources) == 0 {
		return nil
	}
	flagged := map[int]bool{}
	locals := map[string]*syntax.Statement{} // and the function of each
	for i := range s.Tokens {
		fn := locals[string(s.Text(i))]
		local := fn != nil && i < fn.End && !s.Is(i-1, ".") && !s.Is(i+1, ".", "(")
		if !sources[i] && !local || binds(s, i) {
			continue
		}
		for _, target := range receivers(s, i) {
			flagged[target] = true
			if st := s.StatementAt(target); s.Enclosing(target) < st.Start && !s.Is(target-1, ".") {
				locals[string(s.Text(target))] = st.Function()
			}
		}
	}
	return flagged
}
