package rename

import (
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A Scope is a set of names of which no two may be the same, such as those at the
// top level of a package. It holds where each is declared.
type Scope map[string]Location

// add takes in those names of another scope that are new to this one.
func (s Scope) add(other Scope) {
	for name, at := range other {
		if _, ok := s[name]; !ok {
			s[name] = at
		}
	}
}

// Clashes returns an obstacle for each old name that shares a scope with its new
// name, or with another old name that would get the same one.
func Clashes(uses []Use, scopes []Scope) []Obstacle {
	var obstacles []Obstacle
	for _, scope := range scopes {
		claims := map[string]Use{} // by new name, the first use that would get it
		for _, use := range uses {
			if _, ok := scope[use.Old]; !ok {
				continue
			}
			declared, taken := scope[use.New]
			other, claimed := claims[use.New]
			switch {
			case taken:
				reason := quote.Text(use.New) + " is already a name of its package, at " + declared.String()
				obstacles = append(obstacles, use.Blocked(reason, releaseByNewName))
			case !claimed:
				claims[use.New] = use
			case other.Old != use.Old:
				obstacles = append(obstacles, wouldMerge(&use, &other), wouldMerge(&other, &use))
			}
		}
	}
	return obstacles
}

// Reserved returns an obstacle for each use whose old or new name is one of the given names.
func Reserved(uses []Use, names map[string]bool, reason string) []Obstacle {
	var obstacles []Obstacle
	for _, use := range uses {
		if names[use.Old] || names[use.New] {
			obstacles = append(obstacles, use.Blocked(reason, releaseByHand))
		}
	}
	return obstacles
}

// mergesWithinFiles returns an obstacle for each of two identifiers that would
// become one in some file, as whitelist and white_list may both become allow_list.
func mergesWithinFiles(uses []Use) []Obstacle {
	claims := map[string]*Use{} // by new name, the first use that would get it in the latest file that has one
	var obstacles []Obstacle
	for use := range own(uses) {
		// A string such as "white-list" is no identifier, and two strings may be equal.
		if use.Stays != nil || use.Role != rules.AsCode || !lexicon.IsName(use.Old) {
			continue
		}
		first := claims[use.New]
		if first == nil || first.At().Path != use.At().Path {
			claims[use.New] = use
		} else if first.Old != use.Old {
			obstacles = append(obstacles, wouldMerge(use, first), wouldMerge(first, use))
		}
	}
	return obstacles
}

func wouldMerge(use, other *Use) Obstacle {
	return use.Blocked(quote.Text(other.Old)+" would also become "+quote.Text(other.New), releaseByNewName)
}
