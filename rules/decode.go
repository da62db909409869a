package rules

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// An Unmarshaler reads itself from a node.
type Unmarshaler interface {
	UnmarshalNode(n Node) error
}

// Decode fills the value that into points to. Unlike the YAML library's own
// decoder, it complains with the line and the nearest right key.
//
// A struct's keys are its `yaml:"key"` or `yaml:"key,required"` tags, and any
// other key is an error. One value may stand for a list of one. A field of type
// [Node] is kept for later, and one tagged `yaml:",self"` gets the struct's own node.
func (n Node) Decode(into any) error { return n.decode(reflect.ValueOf(into).Elem()) }

func (n Node) decode(v reflect.Value) error {
	switch into := v.Addr().Interface().(type) {
	case *Node:
		*into = n
		return nil
	case *[]Entry:
		var err error
		*into, err = n.entries()
		return err
	case Unmarshaler:
		if n.yaml == nil {
			return nil
		}
		return into.UnmarshalNode(n)
	}
	if v.Kind() == reflect.Struct && n.yaml != nil {
		return n.decodeStruct(v, nil, nil)
	}
	if !n.Given() {
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return n.decode(v.Elem())
	case reflect.Slice:
		return n.decodeList(v)
	case reflect.Map:
		return n.decodeMap(v)
	}
	return n.decodeScalar(v)
}

func (n Node) decodeScalar(v reflect.Value) error {
	want := map[reflect.Kind]string{reflect.String: "text", reflect.Bool: "true or false", reflect.Int: "a number"}[v.Kind()]
	switch {
	case n.yaml.Kind != yaml.ScalarNode:
		return n.Errorf("want %s here, not %s", want, n.describe())
	case !strings.HasPrefix(n.yaml.Tag, "!!"):
		return n.Errorf("YAML reads %s as a tag; put quotes around a value that starts with !", n.yaml.Tag)
	case v.Kind() == reflect.String:
		v.SetString(n.yaml.Value)
	case n.yaml.Decode(v.Addr().Interface()) != nil:
		return n.Errorf("want %s here, not %s", want, n.describe())
	}
	return nil
}

func (n Node) describe() string {
	switch n.yaml.Kind {
	case yaml.MappingNode:
		return "keys and values"
	case yaml.SequenceNode:
		return "a list"
	}
	return quote.Text(n.yaml.Value)
}

func (n Node) decodeList(v reflect.Value) error {
	items := []*yaml.Node{n.yaml}
	if n.yaml.Kind == yaml.SequenceNode {
		items = n.yaml.Content
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := n.child(item).decode(v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (n Node) decodeMap(v reflect.Value) error {
	entries, err := n.entries()
	if err != nil {
		return err
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), len(entries)))
	for _, entry := range entries {
		value := reflect.New(v.Type().Elem()).Elem()
		if err := entry.Value.decode(value); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(entry.Key.Value), value)
	}
	return nil
}

// decodeStruct also accepts the further keys, whose values it puts in rest.
func (n Node) decodeStruct(v reflect.Value, further []string, rest map[string]Entry) error {
	entries, err := n.entries()
	if err != nil {
		return err
	}
	keys := make([]string, v.NumField())
	var required []string
	for i := range keys {
		key, option, _ := strings.Cut(v.Type().Field(i).Tag.Get("yaml"), ",")
		keys[i] = key
		switch option {
		case "self":
			v.Field(i).Set(reflect.ValueOf(n))
		case "required":
			required = append(required, key)
		}
	}
	for _, entry := range entries {
		key := entry.Key.Value
		if i := slices.Index(keys, key); i >= 0 && key != "" {
			if err := entry.Value.decode(v.Field(i)); err != nil {
				return err
			}
		} else if slices.Contains(further, key) {
			rest[key] = entry
		} else {
			known := slices.DeleteFunc(slices.Concat(keys, further), func(k string) bool { return k == "" })
			return entry.Key.Errorf("%s", suggest.Unknown("key", key, known))
		}
	}
	for _, key := range required {
		if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Key.Value == key && e.Value.Given() }) {
			return n.Errorf("the key %q is missing or empty", key)
		}
	}
	return nil
}

// entries returns a mapping's entries, followed by those that it merges in with "<<".
func (n Node) entries() ([]Entry, error) {
	if !n.Given() {
		return nil, nil
	}
	if !n.IsMapping() {
		return nil, n.Errorf("want keys and values here, not %s", n.describe())
	}
	var entries []Entry
	var merged []Node
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		entry := Entry{Value: n.child(pair[1])}
		if pair[0].Tag == "!!merge" {
			if err := entry.Value.Decode(&merged); err != nil {
				return nil, err
			}
			continue
		}
		if err := entry.Key.UnmarshalNode(n.child(pair[0])); err != nil {
			return nil, err
		}
		if seen[entry.Key.Value] {
			return nil, entry.Key.Errorf("the key %s is given twice", quote.Text(entry.Key.Value))
		}
		seen[entry.Key.Value] = true
		entries = append(entries, entry)
	}
	for _, other := range merged {
		more, err := other.entries()
		if err != nil {
			return nil, err
		}
		for _, entry := range more {
			if !seen[entry.Key.Value] {
				seen[entry.Key.Value] = true
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}
