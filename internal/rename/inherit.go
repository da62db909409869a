package rename

import (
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

// A rival is a member that would override a renamed one or be overridden by it, if it exists.
type rival struct {
	relation
	use *Use
}

func rivalsOf(file *rules.File, uses []*Use) []rival {
	if !syntax.ByPath(file.Path).Inherits() {
		return nil
	}
	var rivals []rival
	asked := map[string]bool{}
	for _, use := range uses {
		if !use.isFreeInCode() || use.Borrowed || use.Name != use.Old || asked[use.Old] {
			continue
		}
		asked[use.Old] = true
		for _, member := range syntax.MembersNamed(file, use.Old) {
			inSubclass := relation{member: use.New, class: member.Class, derived: true}
			rivals = append(rivals, rival{relation: inSubclass, use: use})
			for _, base := range member.Bases {
				rivals = append(rivals, rival{relation: relation{member: use.New, class: base}, use: use})
			}
		}
	}
	return rivals
}

// inheritedClashes returns an obstacle for each member whose new name a direct base or
// subclass has in another file: one would override the other, and no compiler need object.
func (f *follower) inheritedClashes(rivals []rival) []Obstacle {
	if len(rivals) == 0 {
		return nil
	}
	uses := map[relation]*Use{}
	newNames := map[string]bool{}
	languages := map[syntax.Language]bool{}
	for _, r := range rivals {
		uses[r.relation] = r.use
		newNames[r.member] = true
		languages[syntax.ByPath(r.use.At().Path)] = true
	}
	names := slices.Sorted(maps.Keys(newNames))
	anyName := phrase.Of(names...)
	paths := f.ownFiles(func(language syntax.Language) bool { return languages[language] })
	return slices.Concat(gather(f, paths, func(file *rules.File) []Obstacle {
		if !anyName.Occurs(file.Text) {
			return nil
		}
		var obstacles []Obstacle
		for _, name := range names {
			obstacles = append(obstacles, f.overridesIn(file, name, uses)...)
		}
		return obstacles
	})...)
}

func (f *follower) overridesIn(file *rules.File, name string, uses map[relation]*Use) []Obstacle {
	var obstacles []Obstacle
	for _, member := range syntax.MembersNamed(file, name) {
		use := uses[relation{member: name, class: member.Class}]
		for _, base := range member.Bases {
			if use == nil {
				use = uses[relation{member: name, class: base, derived: true}]
			}
		}
		if use != nil {
			at := f.locationOf(file, member.Offset)
			reason := quote.Text(name) + " is already a member of the related class " + member.Class + ", at " + at.String()
			obstacles = append(obstacles, use.Blocked(reason, releaseByNewName))
		}
	}
	return obstacles
}
