// Package rename decides which names can be renamed. A name is renamed in all its
// uses or in none, since a program that has some of each does not work.
//
// The caller gathers the uses, and any obstacles that no single use shows, such as
// a clash with a name in another file. [Decide] turns them into one decision a
// name, and reads and changes nothing. [Decisions.Attach] then brings the findings
// into line with the decisions.
package rename

import (
	"path"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A Location is a line of a file. With no line, it is the file or folder itself.
type Location struct {
	Path string
	Line int
}

func (l Location) String() string { return l.Path + ":" + strconv.Itoa(l.Line) }

// A Use is one place where an old name stands.
type Use struct {
	*rules.Rename
	At Location
	// Stays says why this use will not be changed, as in "suppressed". It is
	// empty for a use that the caller can change.
	Stays string
}

// An Obstacle is a reason to leave a name as it is everywhere.
type Obstacle struct {
	Name   string
	At     Location // a use that shows it
	Reason string   // a clause, as in "it is a keyword"
}

func (o *Obstacle) String() string { return o.At.String() + ": " + o.Reason }

// Blocked returns an obstacle to the name that this use shows.
func (u Use) Blocked(reason string) Obstacle {
	return Obstacle{Name: u.Old, At: u.At, Reason: reason}
}

// A Decision is what becomes of one old name.
type Decision struct {
	Obstacle *Obstacle // nil if the name can be renamed
	InCode   bool      // some program depends on the name
	File     string    // a file or folder whose name holds this one, if there is any
}

// Decisions holds the decision for each old name.
type Decisions map[string]*Decision

// Allow reports whether a name is known, and can be renamed.
func (d Decisions) Allow(name string) bool { return d[name] != nil && d[name].Obstacle == nil }

// Decide returns a decision for each name among the uses. Of several obstacles to
// a name it keeps one: the first that a use has in itself, or else the first of
// those given, or else a use that stays, or else a merge with another name.
func Decide(uses []Use, obstacles []Obstacle) Decisions {
	decisions := Decisions{}
	for _, use := range uses {
		decisions.note(use)
	}
	for _, use := range uses {
		if use.Obstacle != "" {
			decisions.block(use.Blocked(use.Obstacle))
		} else if use.Role == rules.AsCode && use.OrFile {
			decisions.blockIfFile(use)
		}
	}
	decisions.block(obstacles...)
	for _, use := range uses {
		if use.Stays != "" && use.Role == rules.AsCode {
			decisions.block(use.Blocked("that one is " + use.Stays))
		}
	}
	decisions.block(mergesWithinFiles(uses)...)
	return decisions
}

// note records what a use tells about its name.
func (d Decisions) note(use Use) {
	decision := d[use.Old]
	if decision == nil {
		decision = &Decision{}
		d[use.Old] = decision
	}
	if use.Role == rules.AsCode {
		decision.InCode = true
	}
	if use.Role != rules.AsFileName {
		return
	}
	// Of several files, one that a program may load says the most.
	if decision.File == "" || (!isLoadedAs(decision.File, use.Old) && isLoadedAs(use.At.Path, use.Old)) {
		decision.File = use.At.Path
	}
}

// block gives each obstacle to its name, unless the name has one already.
func (d Decisions) block(obstacles ...Obstacle) {
	for _, obstacle := range obstacles {
		if d.Allow(obstacle.Name) {
			kept := obstacle // a copy, so that only those that are kept go to the heap
			d[obstacle.Name].Obstacle = &kept
		}
	}
}

// blockIfFile blocks a name that may stand for a file, since the file keeps its name.
func (d Decisions) blockIfFile(use Use) {
	file := d[use.Old].File
	if file != "" && isLoadedAs(file, use.Old) {
		d.block(use.Blocked("it may stand for " + file))
	}
}

// isLoadedAs reports whether a program may refer to a file or folder by a name
// alone, as Python's "from app import tasks" does to app/tasks.py.
func isLoadedAs(file, name string) bool {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem == name && !syntax.ByPath(file).Conventions().FileNamesUnused
}
