// Package rename decides which names can be renamed. A name is renamed in all its
// uses or in none, since a program that has some of each does not work. Names that
// belong together, such as a field and its getter, share one decision.
//
// The caller gathers the uses. [Follow] finds where they lead, and the obstacles that no single
// use shows, such as a clash with a name in another file. [Decide] turns them into decisions, and reads
// and changes nothing. [Decisions.Attach] then brings the findings into line with
// the decisions, and [Summarize] turns those findings into a plan for people to read.
package rename

import (
	"cmp"
	"iter"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// The steps that release a name, where more than one obstacle has the same.
const (
	releaseByKeys    = "to rename it anyway, run `driftvet rename --keys`"
	releaseByNewName = "rename the other one first, or choose another new name"
	releaseByHand    = "change it by hand, or spare it with --keep"
)

// Options say how far a rename goes.
type Options struct {
	// Keys renames what something outside the code knows, too.
	Keys bool
	// Moves lets files and folders get new names.
	Moves bool
	// Spares, if not nil, picks the findings that the user wants left as they are.
	Spares func(*rules.Finding) bool
}

// A Location is a line of a file. With no line, it is the file or folder itself.
type Location struct {
	Path string
	Line int
}

func (l Location) String() string {
	if l.Line == 0 {
		return l.Path
	}
	return l.Path + ":" + strconv.Itoa(l.Line)
}

// A Use is one place where an old name stands.
type Use struct {
	*rules.Rename
	Finding *rules.Finding
	// Name is what is decided. It is the old name, or the whole of a key that holds it.
	Name string
	// Stays says why the run will not change this use. It is nil for one that it can change.
	Stays *Stay
	// Apart says why this is no use of the tree's own name, as in "it is a dependency's".
	// Such a use stays as it is, and holds nothing back.
	Apart string
	// foreign says that the name here is somebody else's.
	foreign bool
	goShape goShape

	decision *decision // for its name, once [Decide] has seen it
}

// A Stay is why a run leaves some uses alone.
type Stay struct {
	Reason  string // completes "that one is ..."
	Release string
}

// At returns where the use is.
func (u *Use) At() Location { return locationOf(u.Finding) }

// isFreeInCode reports whether a program depends on a use, and nothing about the use itself keeps it.
func (u *Use) isFreeInCode() bool {
	return u.binds(Options{}) && u.Obstacle == "" && u.Apart == "" && u.Stays == nil
}

// binds reports whether to leave this use while others are renamed would break the program.
func (u *Use) binds(options Options) bool {
	return u.Role == rules.AsCode || u.Role == rules.AsKey || (u.Role == rules.AsKeptKey && options.Keys)
}

// An Obstacle is a reason to leave a name as it is everywhere.
type Obstacle struct {
	Name    string
	At      Location // a use that shows it
	Reason  string   // a clause, as in "it is a keyword"
	Release string   // the step that would lift it
}

// Blocked returns an obstacle to the name that this use shows.
func (u *Use) Blocked(reason, release string) Obstacle {
	return Obstacle{Name: u.Name, At: u.At(), Reason: reason, Release: release}
}

// A decision is what becomes of one old name.
type decision struct {
	name    string
	binding *Use // the first use that a program depends on, if there is any
	inFile  *Use // one in the name of a file or folder, if there is any
	inCode  bool // some use that a program depends on is no key

	// These are the same for many uses, so [Decisions.Attach] works them out once.
	group string
	hold  *sharedHold

	// Names that belong together form a tree, and its root has the obstacle for all.
	tiedTo   *decision
	obstacle *Obstacle
}

// A sharedHold is that of a name, with the latest message that it was added to.
type sharedHold struct {
	rules.Hold
	message, explained string
}

func (d *decision) root() *decision {
	for d.tiedTo != nil {
		d.tiedTo = cmp.Or(d.tiedTo.tiedTo, d.tiedTo) // which keeps the trees flat
		d = d.tiedTo
	}
	return d
}

// Decisions holds the decision for each old name.
type Decisions struct {
	options Options
	byName  map[string]*decision
}

// Allow reports whether a name is known, and can be renamed.
func (d Decisions) Allow(name string) bool {
	known := d.byName[name]
	return known != nil && known.root().obstacle == nil
}

// Decide returns a decision for each name among the uses, of which those in one file must be together.
// Of several obstacles to a name it keeps one. Keys come last, so that --keys is offered only where
// it is enough.
func Decide(uses []Use, obstacles []Obstacle, options Options) Decisions {
	// These need no decision, so another processor can look for them meanwhile.
	var merges, fromSchema []Obstacle
	var looking sync.WaitGroup
	looking.Go(func() {
		merges = mergesWithinFiles(uses)
		fromSchema = derivedFromSchema(uses)
	})
	d := Decisions{options: options, byName: map[string]*decision{}}
	for use := range own(uses) {
		d.note(use)
	}
	d.tieNames(uses)
	for use := range own(uses) {
		d.blockByUse(use)
	}
	d.block(obstacles...)
	for use := range own(uses) {
		d.blockIfLeft(use)
	}
	looking.Wait()
	d.block(merges...)
	if options.Keys {
		return d
	}
	for use := range own(uses) {
		if use.Key != "" && use.Role != rules.AsKeptKey {
			d.block(use.Blocked(use.Key, releaseByKeys))
		}
	}
	d.block(fromSchema...)
	return d
}

// own yields the uses that are not apart.
func own(uses []Use) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for i := range uses {
			if uses[i].Apart == "" && !yield(&uses[i]) {
				return
			}
		}
	}
}

// note records what a use tells about its name.
func (d Decisions) note(use *Use) {
	known := d.byName[use.Name]
	if known == nil {
		known = &decision{name: use.Name}
		d.byName[use.Name] = known
	}
	use.decision = known
	if use.binds(d.options) {
		known.binding = cmp.Or(known.binding, use)
		known.inCode = known.inCode || use.Role == rules.AsCode
	}
	if use.Role != rules.AsFileName {
		return
	}
	// Of several files, one that a program may load says the most.
	if known.inFile == nil || (!known.inFile.isLoadedAs(use.Old) && use.isLoadedAs(use.Old)) {
		known.inFile = use
	}
}

// block gives each obstacle to its name, unless the name has one already.
func (d Decisions) block(obstacles ...Obstacle) {
	for _, obstacle := range obstacles {
		if d.Allow(obstacle.Name) {
			kept := obstacle // a copy, so that only those that are kept go to the heap
			d.byName[obstacle.Name].root().obstacle = &kept
		}
	}
}

// blockByUse blocks a name for what one of its uses is in itself.
func (d Decisions) blockByUse(use *Use) {
	if !use.binds(d.options) {
		return
	}
	known := use.decision
	first := known.binding
	switch {
	case known.root().obstacle != nil:
	case use.Obstacle != "":
		d.block(use.Blocked(use.Obstacle, cmp.Or(use.Release, releaseByHand)))
	case use.OrFile && known.inFile != nil && known.inFile.isLoadedAs(use.Old):
		d.block(use.Blocked("it may stand for "+known.inFile.At().Path, releaseByHand))
	case isSpelledApart(use, first):
		reason := "it would become " + quote.Text(use.New) + " here, and " + quote.Text(first.New) +
			" at " + first.At().String()
		d.block(use.Blocked(reason, "give it one new name"))
	}
}

// isSpelledApart reports whether one rule would give two uses of an identifier different names.
func isSpelledApart(a, b *Use) bool {
	return a.New != b.New && a.Name == a.Old && a.Old == b.Old && lexicon.IsName(a.Old) &&
		a.Finding.Rule == b.Finding.Rule
}

// blockIfLeft blocks a name that would be left behind in one of its uses.
func (d Decisions) blockIfLeft(use *Use) {
	if use.Stays == nil {
		return
	}
	obstacle := func() Obstacle { return use.Blocked("that one is "+use.Stays.Reason, use.Stays.Release) }
	if use.binds(d.options) && d.Allow(use.Name) {
		d.block(obstacle())
	}
	if key := d.keyAround(use); key != nil {
		toKey := obstacle()
		toKey.Name = key.name
		d.block(toKey)
	}
}

// keyAround returns the decision for the key that equals the string around a use, or nil.
func (d Decisions) keyAround(use *Use) *decision {
	if use.Within == "" {
		return nil
	}
	key := d.byName[use.Within]
	if key == nil || key.binding == nil {
		return nil
	}
	return key
}

// isLoadedAs reports whether a program may refer to the file or folder of a use by a name
// alone, as Python's "from app import tasks" does to app/tasks.py.
func (u *Use) isLoadedAs(name string) bool {
	file := u.At().Path
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem == name && !syntax.ByPath(file).Conventions().FileNamesUnused
}
