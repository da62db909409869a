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
	Lists   []string `yaml:"lists"`
	Records []kind   `yaml:"records,required"`
	Keys    []key    `yaml:"keys"`
}

// A kind is one sort of record, known by the key that identifies it.
type kind struct {
	Name   rules.Word   `yaml:"name,required"`
	ID     []string     `yaml:"id,required"`
	Drop   []rules.Word `yaml:"drop"`
	Parent *parent      `yaml:"parent"`
}

// A parent is the record that one without a value takes it from.
type parent struct {
	Record rules.Word `yaml:"record,required"`
	Key    string     `yaml:"key,required"`
}

type key struct {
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
	if len(s.Records) == 0 || len(s.Keys) == 0 && !slices.ContainsFunc(s.Records, func(k kind) bool { return len(k.Drop) > 0 }) {
		return nil, section.Errorf("this would migrate nothing; give it records, and keys to rename or drop")
	}
	if err := s.checkKinds(); err != nil {
		return nil, err
	}
	if err := s.checkKeys(); err != nil {
		return nil, err
	}
	for i, k := range s.Keys {
		if k.Values != nil {
			s.Keys[i].Values = map[string]string{}
		}
		for old, value := range k.Values {
			if other, ok := s.Keys[i].Values[fold(old)]; ok && other != value {
				return nil, k.Old.Errorf("the value %q is mapped twice; letter case and spacing do not count", fold(old))
			}
			s.Keys[i].Values[fold(old)] = value
		}
	}
	return &s, nil
}

func (s *Schema) checkKinds() error {
	var names []string
	for _, k := range s.Records {
		if slices.Contains(names, k.Name.Value) {
			return k.Name.Errorf("there is already a record named %q", k.Name.Value)
		}
		names = append(names, k.Name.Value)
	}
	for _, k := range s.Records {
		if k.Parent == nil {
			continue
		}
		switch i := slices.Index(names, k.Parent.Record.Value); {
		case i < 0:
			return k.Parent.Record.Errorf("%s", suggest.Unknown("record", k.Parent.Record.Value, names))
		case s.Records[i].Parent != nil:
			return k.Parent.Record.Errorf("the record %q has a parent itself, so it cannot be one", names[i])
		}
	}
	return nil
}

// checkKeys gives each key one role, which is what makes a second run change nothing.
func (s *Schema) checkKeys() error {
	for _, k := range s.Records {
		used := slices.Concat(k.ID, s.Lists)
		named := slices.Clone(k.Drop)
		for _, key := range s.Keys {
			named = append(named, key.Old, key.New)
		}
		for _, name := range named {
			if slices.Contains(used, name.Value) {
				return name.Errorf("the key %q is named twice; a key is one of old, new, drop, id and lists, once", name.Value)
			}
			used = append(used, name.Value)
		}
	}
	return nil
}

func fold(value string) string { return strings.ToLower(strings.TrimSpace(value)) }
