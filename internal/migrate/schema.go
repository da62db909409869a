// Package migrate upgrades saved JSON records to renamed keys and values, as
// the migrate section of a pack describes them, and keeps every other byte.
package migrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// A Schema is the migrate section of a pack; see docs/migrate.md.
type Schema struct {
	Lists   []string     `yaml:"lists"`
	Records []recordKind `yaml:"records,required"`
	Keys    []keyRename  `yaml:"keys"`
}

// A recordKind is one sort of record, recognised by the key that identifies it.
type recordKind struct {
	Name   rules.Word   `yaml:"name,required"`
	ID     []string     `yaml:"id,required"`
	Drop   []rules.Word `yaml:"drop"`
	Parent *parent      `yaml:"parent"`
}

// A parent names the record from which another takes a value that it lacks,
// as an order may take its shop's way of delivery.
type parent struct {
	Record rules.Word `yaml:"record,required"`
	Key    string     `yaml:"key,required"` // the child's key that holds the parent's id
}

// A keyRename gives a key a new name, and perhaps new values.
type keyRename struct {
	Old     rules.Word        `yaml:"old,required"`
	New     rules.Word        `yaml:"new,required"`
	Values  map[string]string `yaml:"values"`
	Default string            `yaml:"default"`
}

// SchemaOf returns the schema of a pack, which must have a migrate section.
func SchemaOf(pack *rules.Pack) (*Schema, error) {
	if !pack.Migrate.Given() {
		return nil, fmt.Errorf("the pack %s has no migrate section, so it does not say what to upgrade", pack.Name)
	}
	return Load(pack.Migrate)
}

// Load reads the migrate section of a pack.
func Load(section rules.Node) (*Schema, error) {
	var s Schema
	if err := section.Decode(&s); err != nil {
		return nil, err
	}
	dropsKeys := slices.ContainsFunc(s.Records, func(kind recordKind) bool { return len(kind.Drop) > 0 })
	changesKeys := len(s.Keys) > 0 || dropsKeys
	if len(s.Records) == 0 || !changesKeys {
		return nil, section.Errorf("this would migrate nothing; give it records, and keys to rename or drop")
	}
	if err := s.checkKinds(); err != nil {
		return nil, err
	}
	if err := s.checkKeys(); err != nil {
		return nil, err
	}
	for i := range s.Keys {
		if err := s.Keys[i].normalizeValues(); err != nil {
			return nil, err
		}
	}
	return &s, nil
}

// checkKinds refuses two records of one name, and a parent that is unknown or has a parent itself.
func (s *Schema) checkKinds() error {
	var names []string
	for _, kind := range s.Records {
		if slices.Contains(names, kind.Name.Value) {
			return kind.Name.Errorf("there is already a record named %q", kind.Name.Value)
		}
		names = append(names, kind.Name.Value)
	}
	for _, kind := range s.Records {
		if kind.Parent == nil {
			continue
		}
		parentName := kind.Parent.Record
		i := slices.Index(names, parentName.Value)
		if i < 0 {
			return parentName.Errorf("%s", suggest.Unknown("record", parentName.Value, names))
		}
		if s.Records[i].Parent != nil {
			return parentName.Errorf("the record %q has a parent itself, so it cannot be one", parentName.Value)
		}
	}
	return nil
}

// checkKeys gives each key one role, which is what makes a second run change nothing.
func (s *Schema) checkKeys() error {
	for _, kind := range s.Records {
		changed := slices.Clone(kind.Drop)
		for _, key := range s.Keys {
			changed = append(changed, key.Old, key.New)
		}
		used := slices.Concat(kind.ID, s.Lists)
		for _, name := range changed {
			if slices.Contains(used, name.Value) {
				return name.Errorf("the key %q is named twice; a key is one of old, new, drop, id and lists, once",
					name.Value)
			}
			used = append(used, name.Value)
		}
	}
	return nil
}

// normalizeValues files the new values under the normalized old ones, by which they are looked up.
func (key *keyRename) normalizeValues() error {
	if key.Values == nil {
		return nil
	}
	normalized := map[string]string{}
	for old, value := range key.Values {
		old = normalize(old)
		if other, ok := normalized[old]; ok && other != value {
			return key.Old.Errorf("the value %q is mapped twice; letter case and spacing do not count", old)
		}
		normalized[old] = value
	}
	key.Values = normalized
	return nil
}

// normalize makes " Post " and "post" the same value.
func normalize(value string) string { return strings.ToLower(strings.TrimSpace(value)) }
