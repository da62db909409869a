package migrate

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

// parentValues holds the values that records may inherit from their parents.
//
// One run may take in the data of several users, whose ids need not differ. So
// each value is filed under several scopes, which are its file and every folder
// above that, and a record takes the value from the narrowest scope that has one.
type parentValues map[slot]inherited

// A slot names one key of one parent record within one scope.
type slot struct {
	scope    string
	kind, id string
	key      *keyRename // nil for the record itself, which says that it was given
}

// An offer is a value that a parent record has for its children. Its slot has no scope yet.
type offer struct {
	slot slot
	raw  string
}

// An inherited is the value in a slot, as JSON text. It is empty if there is none.
type inherited struct {
	raw      string
	conflict bool // the parent is saved twice in the scope, with different values
	noParent bool // the files hold no record with the parent's id
}

// offers returns what a record has to hand down. Only a key that has a default is inherited.
func (s *Schema) offers(r record) []offer {
	name := r.kind.Name.Value
	isChild := func(kind recordKind) bool { return kind.Parent != nil && kind.Parent.Record.Value == name }
	if r.id == "" || !slices.ContainsFunc(s.Records, isChild) {
		return nil
	}
	// Without the clones, these strings would keep the whole file's text in memory.
	id := strings.Clone(r.id)
	offers := []offer{{slot: slot{kind: name, id: id}}}
	for i := range s.Keys {
		key := &s.Keys[i]
		if key.Default == "" {
			continue
		}
		raw := key.ownValue(r)
		if raw != "" {
			offers = append(offers, offer{slot: slot{kind: name, id: id, key: key}, raw: strings.Clone(raw)})
		}
	}
	return offers
}

// add files an offer of the file at path under each of that file's scopes.
func (p parentValues) add(path string, o offer) {
	for scope := range scopes(path) {
		o.slot.scope = scope
		earlier, ok := p[o.slot]
		if !ok {
			p[o.slot] = inherited{raw: o.raw}
		} else if !earlier.conflict && !sameValue(earlier.raw, o.raw) {
			p[o.slot] = inherited{conflict: true}
		}
	}
}

// lookUp returns what the parent of a record in the file at path has for a key.
func (p parentValues) lookUp(path string, r record, key *keyRename) inherited {
	parent := r.kind.Parent
	if parent == nil {
		return inherited{}
	}
	parentID := r.get(parent.Key)
	if !parentID.filled() {
		return inherited{noParent: true}
	}
	wanted := slot{kind: parent.Record.Value, id: parentID.value().String(), key: key}
	for scope := range scopes(path) {
		wanted.scope = scope
		if value, ok := p[wanted]; ok {
			return value
		}
	}
	_, given := p[slot{kind: wanted.kind, id: wanted.id}]
	return inherited{noParent: !given}
}

// scopes yields an absolute path, the folders above it, and last "" for anywhere.
func scopes(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for scope := path; scope != filepath.Dir(scope); scope = filepath.Dir(scope) {
			if !yield(scope) {
				return
			}
		}
		yield("")
	}
}
