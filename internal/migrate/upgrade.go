package migrate

import (
	"cmp"
	"fmt"

	"github.com/driftvet/driftvet/internal/quote"
)

// An upgrade plans the changes to the members of one outdated record, and words them for the user.
type upgrade struct {
	record
	firstOld *member
	inherit  func(key *keyRename) inherited

	additions []rawMember // new keys that have no old member to take the place of
	changes   []string
	warnings  []string
}

func (u *upgrade) run(keys []keyRename) {
	for i := range keys {
		u.rename(&keys[i])
	}
	for _, name := range u.kind.Drop {
		if u.get(name.Value) != nil {
			u.remove(name.Value)
			u.changef("drop %s", name.Value)
		}
	}
	u.insertAdditions()
}

// rename removes the old key, and sees to it that the new one has a value.
func (u *upgrade) rename(key *keyRename) {
	old := u.get(key.Old.Value)
	current := u.get(key.New.Value)
	u.remove(key.Old.Value)
	if current.filled() {
		u.keepCurrent(key, old, current)
		return
	}
	value := u.chooseValue(key, old)
	if value == "" {
		return
	}
	switch {
	case current != nil:
		current.replacement.value = value
	case old != nil:
		old.removed = false
		old.replacement = rawMember{key: jsonString(key.New.Value), value: value}
	default:
		u.additions = append(u.additions, rawMember{key: jsonString(key.New.Value), value: value})
	}
	if old == nil {
		u.changef("add %s %s", key.New.Value, quote.Clip(value))
	} else {
		u.changef("%s %s -> %s %s", key.Old.Value, quote.Clip(old.raw), key.New.Value, quote.Clip(value))
	}
}

// keepCurrent lets a new key that is filled in stand, and warns if the old one said otherwise.
func (u *upgrade) keepCurrent(key *keyRename, old, current *member) {
	if old == nil {
		return
	}
	u.changef("drop %s", key.Old.Value)
	converted, recognised := key.convert(old.value())
	agrees := recognised && sameValue(converted, current.raw)
	if old.filled() && !agrees {
		u.warnf("%s %s disagrees with %s %s, which stands",
			key.Old.Value, quote.Clip(old.raw), key.New.Value, quote.Clip(current.raw))
	}
}

// chooseValue returns the JSON text for a new key that is missing or empty, or "" to leave it so.
func (u *upgrade) chooseValue(key *keyRename, old *member) string {
	switch {
	case old.filled():
		value, recognised := key.convert(old.value())
		if !recognised {
			u.warnf("unknown %s %s, so %s is %s",
				key.Old.Value, quote.Clip(old.raw), key.New.Value, quote.Clip(value))
		}
		return value
	case key.Default != "":
		fromParent := u.inherit(key)
		if fromParent.conflict {
			u.warnf("its %s is saved more than once, each with another %s, so it gets %s",
				u.kind.Parent.Record.Value, key.New.Value, jsonString(key.Default))
		}
		if fromParent.noParent {
			u.warnOfNoParent(key)
		}
		return cmp.Or(fromParent.raw, jsonString(key.Default))
	case old != nil:
		return old.raw
	}
	return ""
}

// warnOfNoParent says that the record gets the default for want of a parent.
func (u *upgrade) warnOfNoParent(key *keyRename) {
	parent := u.kind.Parent
	id := u.get(parent.Key)
	if !id.filled() {
		u.warnf("it has no %s to inherit by, so %s is %s; if that is wrong, set it by hand",
			parent.Key, key.New.Value, jsonString(key.Default))
		return
	}
	u.warnf("its %s %s is not among the records given, so %s is %s; "+
		"migrate both in one run (after --write, put the backup back first)",
		parent.Record.Value, quote.Clip(id.raw), key.New.Value, jsonString(key.Default))
}

// insertAdditions puts the added keys where the first old key was.
func (u *upgrade) insertAdditions() {
	additions := u.additions
	// Only a member that stays can have others put before it, so the last addition takes a removed one's place.
	if len(additions) > 0 && u.firstOld.removed {
		last := len(additions) - 1
		u.firstOld.removed = false
		u.firstOld.replacement = additions[last]
		additions = additions[:last]
	}
	u.firstOld.insertBefore = additions
}

func (u *upgrade) changef(format string, args ...any) {
	u.changes = append(u.changes, fmt.Sprintf(format, args...))
}

func (u *upgrade) warnf(format string, args ...any) {
	u.warnings = append(u.warnings, fmt.Sprintf(format, args...))
}
