package migrate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A record is an object of one of the schema's kinds.
type record struct {
	object
	kind *kind
	id   string
}

// records returns those of a valid JSON text.
func (s *Schema) records(text string) []record {
	var records []record
	add := func(o object) {
		for i := range s.Records {
			if id, ok := s.Records[i].identify(o); ok {
				records = append(records, record{o, &s.Records[i], id})
				return
			}
		}
	}
	addList := func(list gjson.Result) {
		if list.IsArray() {
			list.ForEach(func(_, item gjson.Result) bool {
				if item.IsObject() {
					add(readObject(text, item))
				}
				return true
			})
		}
	}
	top := gjson.Parse(text)
	addList(top)
	if top.IsObject() {
		o := readObject(text, top)
		add(o)
		for _, m := range o.members {
			if slices.Contains(s.Lists, m.name) {
				list := m.value()
				list.Index = m.valueStart
				addList(list)
			}
		}
	}
	return records
}

// identify returns the first id that is filled in, and whether the object has an id key at all.
func (k *kind) identify(o object) (id string, ok bool) {
	for _, name := range k.ID {
		m := o.get(name)
		if m.filled() {
			return m.value().String(), true
		}
		ok = ok || m != nil
	}
	return "", ok
}

// firstOld returns the record's first member that must go, or nil if it is up to date.
func (s *Schema) firstOld(r record) *member {
	for i := range r.members {
		name := r.members[i].name
		if slices.ContainsFunc(s.Keys, func(k key) bool { return k.Old.Value == name }) ||
			slices.ContainsFunc(r.kind.Drop, func(w rules.Word) bool { return w.Value == name }) {
			return &r.members[i]
		}
	}
	return nil
}

// own returns the raw JSON that the record itself gives the new key, or "".
func (k *key) own(r record) string {
	if m := r.get(k.New.Value); m.filled() {
		return m.raw
	}
	if m := r.get(k.Old.Value); m.filled() {
		value, _ := k.convert(m.value())
		return value
	}
	return ""
}

// convert returns the raw JSON that an old value becomes, and whether the pack knows the value.
func (k *key) convert(old gjson.Result) (raw string, known bool) {
	if value, ok := k.Values[fold(old.String())]; ok {
		return jsonString(value), true
	}
	if k.Values != nil && k.Default != "" {
		return jsonString(k.Default), false
	}
	return old.Raw, k.Values == nil
}

// An upgrade is the work on one record.
type upgrade struct {
	record
	first    *member
	inherit  func(k *key) inherited
	changes  []string
	warnings []string
}

func (u *upgrade) run(keys []key) {
	var missing [][2]string
	for i := range keys {
		k := &keys[i]
		old, current := u.get(k.Old.Value), u.get(k.New.Value)
		u.remove(k.Old.Value)
		if current.filled() {
			u.keep(k, old, current)
			continue
		}
		value := u.choose(k, old)
		switch {
		case value == "":
			continue
		case current != nil:
			current.newValue = value
		case old != nil:
			old.removed, old.newKey, old.newValue = false, jsonString(k.New.Value), value
		default:
			missing = append(missing, [2]string{jsonString(k.New.Value), value})
		}
		if old == nil {
			u.changes = append(u.changes, fmt.Sprintf("add %s %s", k.New.Value, quote.Clip(value)))
		} else {
			u.changes = append(u.changes, fmt.Sprintf("%s %s -> %s %s", k.Old.Value, quote.Clip(old.raw), k.New.Value, quote.Clip(value)))
		}
	}
	for _, name := range u.kind.Drop {
		if u.get(name.Value) != nil {
			u.remove(name.Value)
			u.changes = append(u.changes, "drop "+name.Value)
		}
	}
	// Keys with no old place of their own go where the first old key was.
	if last := len(missing) - 1; last >= 0 && u.first.removed {
		u.first.removed, u.first.newKey, u.first.newValue = false, missing[last][0], missing[last][1]
		missing = missing[:last]
	}
	u.first.before = missing
}

// keep lets a new key that is filled in stand.
func (u *upgrade) keep(k *key, old, current *member) {
	if old == nil {
		return
	}
	u.changes = append(u.changes, "drop "+k.Old.Value)
	if value, known := k.convert(old.value()); old.filled() && (!known || !same(value, current.raw)) {
		u.warnf("%s %s disagrees with %s %s, which stands", k.Old.Value, quote.Clip(old.raw), k.New.Value, quote.Clip(current.raw))
	}
}

// choose returns the raw JSON for a new key that is missing or empty, or "" to leave it so.
func (u *upgrade) choose(k *key, old *member) string {
	switch {
	case old.filled():
		value, known := k.convert(old.value())
		if !known {
			u.warnf("unknown %s %s, so %s is %s", k.Old.Value, quote.Clip(old.raw), k.New.Value, quote.Clip(value))
		}
		return value
	case k.Default != "":
		value := u.inherit(k)
		if value.conflict {
			u.warnf("its %s is saved more than once, each with another %s, so it gets %s", u.kind.Parent.Record.Value, k.New.Value, jsonString(k.Default))
		}
		return cmp.Or(value.raw, jsonString(k.Default))
	case old != nil:
		return old.raw
	}
	return ""
}

func (u *upgrade) warnf(format string, args ...any) {
	u.warnings = append(u.warnings, fmt.Sprintf(format, args...))
}

// same reports whether two raw JSON values are equal, however their strings are escaped.
func same(a, b string) bool { return gjson.Parse(a).String() == gjson.Parse(b).String() }
