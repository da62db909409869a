package migrate

import (
	"iter"
	"path/filepath"
	"strings"
)

// parents holds the values that records may inherit.
//
// One run may take in the data of several users, whose ids need not differ, so
// each value is filed under its file and every folder above, and the nearest wins.
type parents map[slot]inherited

type slot struct {
	place, kind, id string
	key             *key
}

type offer struct {
	slot
	raw string
}

type inherited struct {
	raw      string
	conflict bool
}

// offers returns what a file's records have to hand down, by all but their place.
func (s *Schema) offers(records []record) (offers []offer) {
	isParent := map[string]bool{}
	for _, k := range s.Records {
		if k.Parent != nil {
			isParent[k.Parent.Record.Value] = true
		}
	}
	for _, r := range records {
		if !isParent[r.kind.Name.Value] || r.id == "" {
			continue
		}
		for i := range s.Keys {
			if k := &s.Keys[i]; k.Default != "" {
				if raw := k.own(r); raw != "" {
					// The clones let go of the file's text.
					offers = append(offers, offer{slot{kind: r.kind.Name.Value, id: strings.Clone(r.id), key: k}, strings.Clone(raw)})
				}
			}
		}
	}
	return offers
}

func (p parents) add(path string, o offer) {
	for o.place = range places(path) {
		if known, ok := p[o.slot]; !ok {
			p[o.slot] = inherited{raw: o.raw}
		} else if !known.conflict && !same(known.raw, o.raw) {
			p[o.slot] = inherited{conflict: true}
		}
	}
}

// of returns what the parent of a record in the file at path has for a key.
func (p parents) of(path string, r record, k *key) inherited {
	if r.kind.Parent == nil {
		return inherited{}
	}
	id := r.get(r.kind.Parent.Key)
	if !id.filled() {
		return inherited{}
	}
	for place := range places(path) {
		if value, ok := p[slot{place, r.kind.Parent.Record.Value, id.value().String(), k}]; ok {
			return value
		}
	}
	return inherited{}
}

// places yields an absolute path, the folders above it, and last "" for anywhere.
func places(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for path != filepath.Dir(path) {
			if !yield(path) {
				return
			}
			path = filepath.Dir(path)
		}
		yield("")
	}
}
