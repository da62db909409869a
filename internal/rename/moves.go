package rename

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// An entry is a file or folder whose name holds a term.
type entry struct {
	path    string
	newName string
	uses    []*Use // in its name
}

// nameOfEntry returns the name under which a move is decided. It is no identifier's,
// so a file that merely shares a name with one holds nothing back.
func nameOfEntry(path string) string { return "./" + path }

// planMoves gives each use in the name of a file or folder its move, or its obstacle.
func (f *follower) planMoves(uses []Use) {
	var all []*entry
	for i := range uses {
		use := &uses[i]
		if use.Role != rules.AsFileName {
			continue
		}
		place := f.belowRoot(use.At().Path)
		if f.entries[place] == nil {
			f.entries[place] = &entry{path: place}
			all = append(all, f.entries[place])
		}
		f.entries[place].uses = append(f.entries[place].uses, use)
	}
	goals := map[string]*entry{} // in lower case, as macOS and Windows compare names
	for _, e := range all {
		e.newName = e.respelled(path.Base(e.path))
		goal := strings.ToLower(e.goal())
		reason, release := f.whyUnmoved(e)
		other := goals[goal]
		if other != nil && reason == "" {
			reason = other.path + " would also become " + e.goal()
			release = releaseByNewName
		}
		goals[goal] = e
		f.offerMove(e, reason, release)
	}
}

func (e *entry) goal() string { return path.Join(path.Dir(e.path), e.newName) }

// respelled returns a name with the new spelling of each of the entry's terms.
func (e *entry) respelled(name string) string {
	uses := slices.Clone(e.uses)
	slices.SortStableFunc(uses, func(a, b *Use) int { return len(b.Old) - len(a.Old) })
	var respelled strings.Builder
	for at := 0; at < len(name); {
		i := slices.IndexFunc(uses, func(use *Use) bool {
			return strings.HasPrefix(name[at:], use.Old) && lexicon.IsWhole([]byte(name), at, at+len(use.Old))
		})
		if i < 0 {
			respelled.WriteByte(name[at])
			at++
			continue
		}
		respelled.WriteString(uses[i].New)
		at += len(uses[i].Old)
	}
	return respelled.String()
}

// spelling returns what an old text becomes in the entry's name.
func (e *entry) spelling(old string) (string, bool) {
	for _, use := range e.uses {
		if use.Old == old {
			return use.New, true
		}
	}
	return "", false
}

func (f *follower) offerMove(e *entry, reason, release string) {
	var moves []rules.Move
	if reason == "" {
		for _, file := range f.filesOf(e.path) {
			moves = append(moves, rules.Move{From: f.Prefix + file, To: f.Prefix + e.goal() + file[len(e.path):]})
		}
	}
	for _, use := range e.uses {
		use.Name = nameOfEntry(e.path)
		use.Role = rules.AsCode
		use.Obstacle = reason
		use.Release = release
		if reason == "" {
			use.Finding.Fix = &rules.Fix{Moves: slices.Clone(moves)}
		} else {
			use.Finding.Message += "; no fix, as " + reason + "; " + release
		}
	}
}

func (f *follower) filesOf(entry string) []string {
	if f.index.IsFile(entry) {
		return []string{entry}
	}
	return f.index.Under(entry)
}

// whyUnmoved returns why an entry has to keep its name, and the step that would release it.
func (f *follower) whyUnmoved(e *entry) (reason, release string) {
	name := path.Base(e.path)
	isFile := f.index.IsFile(e.path)
	switch {
	case slices.ContainsFunc(e.uses, func(use *Use) bool { return use.New == "" }):
		return "it has no new name", "give its term one"
	case e.newName == name, strings.ContainsAny(e.newName, `/\:*?"<>|`):
		return e.newName + " cannot be its name", releaseByHand
	case isFile && frozen.ByPath(e.path) != "":
		return string(frozen.ByPath(e.path)), releaseByHand
	case isFile && f.isGenerated(e.path):
		return string(frozen.Generated), frozen.Regenerate
	case !isFile && (f.holdsOnlyMigrations(e.path) || f.labelsMigrations(e.path)):
		return string(frozen.Migration), releaseByHand
	case refs.MeansSomething(e.path, e.newName, isFile):
		return "tools go by the name " + name, releaseByHand
	}
	taken := f.taken(e)
	if taken != "" {
		return taken + " exists already", releaseByNewName
	}
	pin := f.pinOf(e.path)
	if pin != "" {
		return pin, releaseByHand
	}
	if !f.options.Moves {
		return e.path + " would have to move", "`driftvet rename` moves it"
	}
	return "", ""
}

func (f *follower) holdsOnlyMigrations(folder string) bool {
	return !slices.ContainsFunc(f.index.Under(folder), func(file string) bool {
		return frozen.ByPath(file) != frozen.Migration
	})
}

// labelsMigrations reports whether a database records migrations under a folder's name, as Django's does.
func (f *follower) labelsMigrations(folder string) bool {
	return slices.ContainsFunc(f.index.Under(folder+"/migrations"), func(file string) bool {
		return path.Ext(file) == ".py" && frozen.ByPath(file) == frozen.Migration
	})
}

func (f *follower) isGenerated(path string) bool {
	file := f.read(path)
	return file != nil && frozen.Of(file) == frozen.Generated
}

// taken returns what has the entry's new name already, or would be loaded in its place.
func (f *follower) taken(e *entry) string {
	goal := e.goal()
	folder := path.Dir(goal)
	if !strings.EqualFold(goal, e.path) && f.Exists(f.Prefix+goal) {
		return goal
	}
	if f.siblings[folder] == nil {
		f.siblings[folder] = f.namesIn(folder)
	}
	for _, sibling := range f.siblings[folder][strings.ToLower(moduleName(e.newName))] {
		// Of a.ts and a.js, or a.py and the package a, an import finds only one.
		areRivals := f.loadedAs(sibling) != syntax.Unknown && f.loadedAs(sibling) == f.loadedAs(e.path)
		if sibling != e.path && (areRivals || strings.EqualFold(sibling, goal)) {
			return sibling
		}
	}
	return ""
}

func moduleName(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// namesIn returns the files and folders directly in a folder, by their names in lower case and without an extension.
func (f *follower) namesIn(folder string) map[string][]string {
	names := map[string][]string{}
	prefix := strings.TrimPrefix(folder+"/", "./")
	previous := ""
	for _, file := range f.index.Under(folder) {
		name, _, _ := strings.Cut(file[len(prefix):], "/")
		if name != previous {
			key := strings.ToLower(moduleName(name))
			names[key] = append(names[key], prefix+name)
		}
		previous = name
	}
	return names
}

// loadedAs returns the language whose imports name an entry without an extension, if there is one.
func (f *follower) loadedAs(entry string) syntax.Language {
	for _, front := range []string{"__init__.py", "index.ts", "index.tsx", "index.js", "mod.rs"} {
		if f.index.IsFile(entry + "/" + front) {
			return syntax.ByPath(front)
		}
	}
	language := syntax.ByPath(entry)
	if !language.IsCode() || language.Conventions().FileNamesUnused {
		return syntax.Unknown
	}
	return language
}

// pinOf says why an entry has to stay for something that no edit can mend, or returns "".
func (f *follower) pinOf(entry string) string {
	if f.pins == nil {
		f.pins = map[string]string{}
		pin := func(target, reason string) {
			for ; target != "." && target != "/" && f.pins[target] == ""; target = path.Dir(target) {
				f.pins[target] = reason
			}
		}
		for _, folder := range refs.Submodules(f.read(".gitmodules")) {
			pin(folder, "git has a submodule at "+folder)
		}
		for link, target := range f.Links {
			link = f.belowRoot(link)
			// Only the names that the link spells out matter, and not the folders that it shares with its target.
			at := path.Dir(link)
			for name := range strings.SplitSeq(target, "/") {
				at = path.Join(at, name)
				if name != "." && name != ".." {
					f.pins[at] = cmp.Or(f.pins[at], "the symbolic link "+link+" leads to it")
				}
			}
		}
	}
	return f.pins[entry]
}

// JoinMoves makes one move of those that decided findings have for one file, as when both
// it and its folder get new names. The changes that they belong to become one too.
func JoinMoves(findings []rules.Finding) {
	newNames := map[string]string{} // by the present path of a file or folder
	groups := map[string]string{}   // likewise
	var movers []*rules.Finding
	for i := range findings {
		f := &findings[i]
		if f.Rename != nil && f.Fix != nil && len(f.Fix.Moves) > 0 {
			newNames[f.Place] = strings.Split(f.Fix.Moves[0].To, "/")[strings.Count(f.Place, "/")]
			groups[f.Place] = f.Rename.Group
			movers = append(movers, f)
		}
	}
	joined := map[string]string{} // a group, to one that it has become part of
	whole := func(group string) string {
		for joined[group] != "" {
			group = joined[group]
		}
		return group
	}
	for _, f := range movers {
		for i, move := range f.Fix.Moves {
			names := strings.Split(move.From, "/")
			for depth, at := len(names)-1, move.From; depth >= 0; depth-- {
				names[depth] = cmp.Or(newNames[at], names[depth])
				if groups[at] != "" && whole(groups[at]) != whole(f.Rename.Group) {
					joined[whole(f.Rename.Group)] = whole(groups[at])
				}
				at = path.Dir(at)
			}
			f.Fix.Moves[i].To = strings.Join(names, "/")
		}
	}
	for i := range findings {
		if len(joined) > 0 && findings[i].Rename != nil {
			findings[i].Rename.Group = whole(findings[i].Rename.Group)
		}
	}
}
