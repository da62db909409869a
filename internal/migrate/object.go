package migrate

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/textfile"
)

// An object is a JSON object whose members know their place in the text.
type object struct {
	text    string // of the whole file
	members []member
}

type member struct {
	name, raw                 string // the key unquoted, and the value as written
	start, keyEnd, valueStart int

	// What becomes of it: raw JSON in place of its key or value, further members before it.
	removed          bool
	newKey, newValue string
	before           [][2]string
}

func (m *member) end() int { return m.valueStart + len(m.raw) }

func (m *member) value() gjson.Result { return gjson.Parse(m.raw) }

func readObject(text string, value gjson.Result) object {
	const usualSize = 32 // of a member, in bytes
	o := object{text, make([]member, 0, min(len(value.Raw)/usualSize+2, 48))}
	value.ForEach(func(key, value gjson.Result) bool {
		o.members = append(o.members, member{name: key.Str, raw: value.Raw, start: key.Index, keyEnd: key.Index + len(key.Raw), valueStart: value.Index})
		return true
	})
	return o
}

// get returns the last member of that name, which is the one that JSON readers keep, or nil.
func (o object) get(name string) *member {
	for i := range slices.Backward(o.members) {
		if o.members[i].name == name {
			return &o.members[i]
		}
	}
	return nil
}

// remove marks every member of that name.
func (o object) remove(name string) {
	for i := range o.members {
		if o.members[i].name == name {
			o.members[i].removed = true
		}
	}
}

// filled reports whether there is a member, and it holds more than null or blanks.
func (m *member) filled() bool {
	return m != nil && m.raw != "null" && (m.raw[0] != '"' || strings.TrimSpace(m.value().Str) != "")
}

// splices returns the edits that bring about what was marked, in the object's
// own spacing. At least one member must stay, and there must be two.
func (o object) splices() []textfile.Splice {
	var splices []textfile.Splice
	put := func(start, end int, text string) {
		splices = append(splices, textfile.Splice{Start: start, End: end, Text: text})
	}
	anyKept := false
	for i := range o.members {
		m := &o.members[i]
		switch {
		case m.removed && anyKept:
			put(o.members[i-1].end(), m.end(), "")
			continue
		case m.removed:
			put(m.start, o.members[i+1].start, "")
			continue
		}
		anyKept = true
		for _, added := range m.before {
			second := max(i, 1)
			comma := o.text[o.members[second-1].end():o.members[second].start]
			put(m.start, m.start, added[0]+o.text[m.keyEnd:m.valueStart]+added[1]+comma)
		}
		if m.newKey != "" {
			put(m.start, m.keyEnd, m.newKey)
		}
		if m.newValue != "" {
			put(m.valueStart, m.end(), m.newValue)
		}
	}
	return splices
}

func jsonString(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
