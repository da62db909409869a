package rename

import (
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A Scope is a set of names of which no two may be the same, such as those at the
// top level of a package. It holds where each is declared.
type Scope map[string]Location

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
			rival, claimed := claims[use.New]
			switch {
			case taken:
				reason := quote.Text(use.New) + " is already a name of its package, at " + declared.String()
				obstacles = append(obstacles, use.Blocked(reason, releaseByNewName))
			case !claimed:
				claims[use.New] = use
			case rival.Old != use.Old:
				obstacles = append(obstacles, wouldMerge(use, rival), wouldMerge(rival, use))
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
	// Few new names have two old ones even in the whole tree, and only those need a look at each file.
	contested := contestedNames(uses)
	type nameInFile struct{ path, name string }
	claims := map[nameInFile]*Use{} // by new name, the first use that would get it
	var obstacles []Obstacle
	for use := range own(uses) {
		// A string such as "white-list" is no identifier, and two strings may be equal.
		if use.Stays != nil || use.Role != rules.AsCode || !contested[use.New] || !lexicon.IsName(use.Old) {
			continue
		}
		newName := nameInFile{path: use.At.Path, name: use.New}
		rival := claims[newName]
		if rival == nil {
			claims[newName] = use
		} else if rival.Old != use.Old {
			obstacles = append(obstacles, wouldMerge(*use, *rival), wouldMerge(*rival, *use))
		}
	}
	return obstacles
}

// contestedNames returns the new names that more than one old name in code would get.
func contestedNames(uses []Use) map[string]bool {
	oldNames := map[string]string{} // by new name
	contested := map[string]bool{}
	for use := range own(uses) {
		if use.Role != rules.AsCode {
			continue
		}
		old, ok := oldNames[use.New]
		if !ok {
			oldNames[use.New] = use.Old
		} else if old != use.Old {
			contested[use.New] = true
		}
	}
	return contested
}

func wouldMerge(use, rival Use) Obstacle {
	return use.Blocked(quote.Text(rival.Old)+" would also become "+quote.Text(rival.New), releaseByNewName)
}
