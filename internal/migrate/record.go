package migrate

import (
	"iter"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/rules"
)

// A record is an object of one of the schema's kinds.
type record struct {
	object
	kind *recordKind
	id   string
}

// records yields the records of a valid JSON text, and keeps none of them.
func (s *Schema) records(text string) iter.Seq[record] {
	return func(yield func(record) bool) {
		for o := range s.objects(text) {
			for i := range s.Records {
				kind := &s.Records[i]
				id, ok := kind.identify(o)
				if !ok {
					continue
				}
				if !yield(record{object: o, kind: kind, id: id}) {
					return
				}
				break
			}
		}
	}
}

// objects yields those that may be records: the top value, the items of
// a list at the top, and the items of a list that the schema names in the top object.
func (s *Schema) objects(text string) iter.Seq[object] {
	return func(yield func(object) bool) {
		top := gjson.Parse(text)
		lists := []gjson.Result{top}
		if top.IsObject() {
			o := readObject(text, top)
			if !yield(o) {
				return
			}
			for _, m := range o.members {
				if slices.Contains(s.Lists, m.name) {
					list := m.value()
					list.Index = m.valueStart // so that its items know their offsets in the file
					lists = append(lists, list)
				}
			}
		}
		for _, list := range lists {
			if !list.IsArray() {
				continue
			}
			for _, item := range list.ForEach {
				if item.IsObject() && !yield(readObject(text, item)) {
					return
				}
			}
		}
	}
}

// identify returns the first id that is filled in, and whether the object has an id key at all.
func (k *recordKind) identify(o object) (id string, hasIDKey bool) {
	for _, name := range k.ID {
		m := o.get(name)
		if m.filled() {
			return m.value().String(), true
		}
		if m != nil {
			hasIDKey = true
		}
	}
	return "", hasIDKey
}

func (s *Schema) renames(name string) bool {
	return slices.ContainsFunc(s.Keys, func(key keyRename) bool { return key.Old.Value == name })
}

func (k *recordKind) drops(name string) bool {
	return slices.ContainsFunc(k.Drop, func(drop rules.Word) bool { return drop.Value == name })
}

// firstOld returns the record's first member that must go, or nil if it is up to date.
func (s *Schema) firstOld(r record) *member {
	for i := range r.members {
		if s.renames(r.members[i].name) || r.kind.drops(r.members[i].name) {
			return &r.members[i]
		}
	}
	return nil
}

// ownValue returns the JSON text that the record itself gives the new key, or "".
func (key *keyRename) ownValue(r record) string {
	current := r.get(key.New.Value)
	if current.filled() {
		return current.raw
	}
	old := r.get(key.Old.Value)
	if old.filled() {
		raw, _ := key.convert(old.value())
		return raw
	}
	return ""
}

// convert returns the JSON text that an old value becomes, and whether the pack
// provides for that value. One that it does not list becomes the default, if there is one.
func (key *keyRename) convert(old gjson.Result) (raw string, recognised bool) {
	if key.Values == nil {
		return old.Raw, true
	}
	if value, ok := key.Values[normalize(old.String())]; ok {
		return jsonString(value), true
	}
	if key.Default != "" {
		return jsonString(key.Default), false
	}
	return old.Raw, false
}

// sameValue reports whether two JSON texts are the same value, however their strings are escaped.
func sameValue(a, b string) bool { return gjson.Parse(a).String() == gjson.Parse(b).String() }
