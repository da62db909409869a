package rules

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// A selfDecoder is a type of this package that has its own way to be read from a node.
type selfDecoder interface {
	decodeFrom(n Node) error
}

// Decode fills the value that into points to. Unlike the YAML library's own
// decoder, it complains with the line and the nearest right key.
//
// A struct's keys are its `yaml:"key"` or `yaml:"key,required"` tags, and any
// other key is an error. One value may stand for a list of one. A field of type
// [Node] is kept for later, and one tagged `yaml:",self"` gets the struct's own node.
// The keys of an embedded struct count as those of the one around it.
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
	case selfDecoder:
		if n.yaml == nil {
			return nil
		}
		return into.decodeFrom(n)
	}
	if v.Kind() == reflect.Struct && n.yaml != nil {
		_, err := n.decodeStruct(v, nil)
		return err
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
	wrongType := func() error {
		names := map[reflect.Kind]string{
			reflect.String: "text",
			reflect.Bool:   "true or false",
			reflect.Int:    "a number",
		}
		return n.Errorf("want %s here, not %s", names[v.Kind()], n.describe())
	}
	if n.yaml.Kind != yaml.ScalarNode {
		return wrongType()
	}
	if !strings.HasPrefix(n.yaml.Tag, "!!") {
		return n.Errorf("YAML reads %s as a tag; put quotes around a value that starts with !", n.yaml.Tag)
	}
	if v.Kind() == reflect.String {
		// Text is taken as it is written, so that 1.10 does not become 1.1.
		v.SetString(n.yaml.Value)
		return nil
	}
	if err := n.yaml.Decode(v.Addr().Interface()); err != nil {
		return wrongType()
	}
	return nil
}

// describe says what the node holds, for a complaint that it should hold something else.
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

// A structForm is what the tags of a struct say.
type structForm struct {
	keys     []string
	fields   [][]int // for each key, the index of its field
	required []string
	self     []int // the index of the field that gets the struct's own node, or nil
}

// structForms holds a *structForm by its type. Every run reads packs, and most structs occur many times in one.
var structForms sync.Map

func formOf(t reflect.Type) *structForm {
	if known, ok := structForms.Load(t); ok {
		return known.(*structForm)
	}
	form := &structForm{}
	for _, field := range reflect.VisibleFields(t) {
		key, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if key != "" {
			form.keys = append(form.keys, key)
			form.fields = append(form.fields, field.Index)
		}
		switch option {
		case "self":
			form.self = field.Index
		case "required":
			form.required = append(form.required, key)
		}
	}
	structForms.Store(t, form)
	return form
}

// decodeStruct fills a struct from a mapping. The mapping may also hold any of
// extraKeys, for which the struct has no field; those entries are returned by key.
func (n Node) decodeStruct(v reflect.Value, extraKeys []string) (map[string]Entry, error) {
	entries, err := n.entries()
	if err != nil {
		return nil, err
	}
	form := formOf(v.Type())
	if form.self != nil {
		v.FieldByIndex(form.self).Set(reflect.ValueOf(n))
	}

	extra := map[string]Entry{}
	for _, entry := range entries {
		key := entry.Key.Value
		field := slices.Index(form.keys, key)
		switch {
		case field >= 0:
			if err := entry.Value.decode(v.FieldByIndex(form.fields[field])); err != nil {
				return nil, err
			}
		case slices.Contains(extraKeys, key):
			extra[key] = entry
		default:
			allowed := slices.Concat(form.keys, extraKeys)
			return nil, entry.Key.Errorf("%s", suggest.Unknown("key", key, allowed))
		}
	}

	for _, key := range form.required {
		givesKey := func(entry Entry) bool { return entry.Key.Value == key && entry.Value.Given() }
		if !slices.ContainsFunc(entries, givesKey) {
			return nil, n.Errorf("the key %q is missing or empty", key)
		}
	}
	return extra, nil
}

// entries returns a mapping's entries, followed by those that it merges in with "<<".
// Where both have a key, the mapping's own entry wins.
func (n Node) entries() ([]Entry, error) {
	if !n.Given() {
		return nil, nil
	}
	if !n.IsMapping() {
		return nil, n.Errorf("want keys and values here, not %s", n.describe())
	}
	entries := make([]Entry, 0, len(n.yaml.Content)/2)
	var merged []Node
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		key, value := pair[0], pair[1]
		entry := Entry{Value: n.child(value)}
		if key.Tag == "!!merge" {
			if err := entry.Value.Decode(&merged); err != nil {
				return nil, err
			}
			continue
		}
		if err := entry.Key.decodeFrom(n.child(key)); err != nil {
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
