package rename

import (
	"iter"
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A relation is a new name in a class, or in the classes that derive from one.
type relation struct {
	member, class string
	derived       bool
}

// InheritedClashes returns an obstacle for each member whose new name a direct base or
// subclass has in another file: one would override the other, and no compiler need object.
// It looks through the given paths, and read returns nil for a file that it cannot read.
func InheritedClashes(uses []Use, paths iter.Seq[string], read func(path string) *rules.File) []Obstacle {
	rivals := rivalsOf(uses, read)
	if len(rivals) == 0 {
		return nil
	}
	newNames := map[string]bool{}
	languages := map[syntax.Language]bool{}
	for rival, use := range rivals {
		newNames[rival.member] = true
		languages[syntax.ByPath(use.At.Path)] = true
	}
	names := slices.Sorted(maps.Keys(newNames))
	anyName := phrase.Of(names...)
	var obstacles []Obstacle
	for path := range paths {
		if !languages[syntax.ByPath(path)] {
			continue
		}
		file := read(path)
		if file == nil || !anyName.Occurs(file.Text) {
			continue
		}
		for _, name := range names {
			obstacles = append(obstacles, overridesIn(file, name, rivals)...)
		}
	}
	return obstacles
}

// rivalsOf returns the members that would override a renamed one or be overridden by it, if they exist.
func rivalsOf(uses []Use, read func(path string) *rules.File) map[relation]*Use {
	rivals := map[relation]*Use{}
	var file *rules.File
	var asked map[string]bool // the old names of that file
	for use := range own(uses) {
		mayDefine := use.binds(Options{}) && !use.Borrowed && use.Name == use.Old && use.Obstacle == "" && use.Stays == nil
		if !mayDefine || !syntax.ByPath(use.At.Path).Inherits() {
			continue
		}
		if file == nil || file.Path != use.At.Path {
			file = read(use.At.Path)
			asked = map[string]bool{}
		}
		if file == nil || asked[use.Old] {
			continue
		}
		asked[use.Old] = true
		for _, member := range syntax.MembersNamed(file, use.Old) {
			rivals[relation{member: use.New, class: member.Class, derived: true}] = use
			for _, base := range member.Bases {
				rivals[relation{member: use.New, class: base}] = use
			}
		}
	}
	return rivals
}

func overridesIn(file *rules.File, name string, rivals map[relation]*Use) []Obstacle {
	var obstacles []Obstacle
	for _, member := range syntax.MembersNamed(file, name) {
		use := rivals[relation{member: name, class: member.Class}]
		for _, base := range member.Bases {
			if use == nil {
				use = rivals[relation{member: name, class: base, derived: true}]
			}
		}
		if use != nil {
			at := Location{Path: file.Path, Line: file.Line(member.Offset)}
			reason := quote.Text(name) + " is already a member of the related class " + member.Class + ", at " + at.String()
			obstacles = append(obstacles, use.Blocked(reason, releaseByNewName))
		}
	}
	return obstacles
}
