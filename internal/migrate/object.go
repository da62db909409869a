package migrate

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/textfile"
)

// An object is a JSON object whose members know their offsets in the text.
type object struct {
	text    string // of the whole file
	members []member
}

// A member is one key of an object with its value, and the changes that are planned for it.
type member struct {
	name string // the key, unquoted
	raw  string // the value, as it is written

	start, keyEnd, valueStart int

	removed      bool
	replacement  rawMember // an empty key or value stays as it is
	insertBefore []rawMember
}

// A rawMember is a key and a value, both as JSON text.
type rawMember struct{ key, value string }

func (m *member) end() int { return m.valueStart + len(m.raw) }

func (m *member) value() gjson.Result { return gjson.Parse(m.raw) }

// readObject lists the members of an object that stands in text.
func readObject(text string, source gjson.Result) object {
	// Guessing the number of members from the object's size saves growing the list.
	const usualMemberBytes = 32
	const largestGuess = 48
	members := make([]member, 0, min(len(source.Raw)/usualMemberBytes+2, largestGuess))
	source.ForEach(func(key, value gjson.Result) bool {
		members = append(members, member{
			name:       key.Str,
			raw:        value.Raw,
			start:      key.Index,
			keyEnd:     key.Index + len(key.Raw),
			valueStart: value.Index,
		})
		return true
	})
	return object{text: text, members: members}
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

// remove plans to remove every member of that name.
func (o object) remove(name string) {
	for i := range o.members {
		if o.members[i].name == name {
			o.members[i].removed = true
		}
	}
}

// filled reports whether there is a member, and it holds more than null or blanks.
func (m *member) filled() bool {
	if m == nil || m.raw == "null" {
		return false
	}
	isString := m.raw[0] == '"'
	return !isString || strings.TrimSpace(m.value().Str) != ""
}

// splices returns the edits that make the planned changes, in the object's own spacing.
//
// The object must have two members, to show how it sets them apart, and one must
// stay. That holds for an outdated record, which has an id and an old key.
func (o object) splices() []textfile.Splice {
	var splices []textfile.Splice
	replace := func(start, end int, text string) {
		splices = append(splices, textfile.Splice{Start: start, End: end, Text: text})
	}
	anyKept := false
	for i := range o.members {
		m := &o.members[i]
		if m.removed {
			// A member goes with the comma before it or, if it would be the first, the one after it.
			if anyKept {
				replace(o.members[i-1].end(), m.end(), "")
			} else {
				replace(m.start, o.members[i+1].start, "")
			}
			continue
		}
		anyKept = true
		for _, added := range m.insertBefore {
			colon := o.text[m.keyEnd:m.valueStart]
			comma := o.commaBefore(max(i, 1))
			replace(m.start, m.start, added.key+colon+added.value+comma)
		}
		if m.replacement.key != "" {
			replace(m.start, m.keyEnd, m.replacement.key)
		}
		if m.replacement.value != "" {
			replace(m.valueStart, m.end(), m.replacement.value)
		}
	}
	return splices
}

// commaBefore returns the comma before a member that is not the first, with the spacing around it.
func (o object) commaBefore(i int) string {
	return o.text[o.members[i-1].end():o.members[i].start]
}

func jsonString(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Encoding a string cannot fail.
	return strings.TrimSuffix(out.String(), "\n")
}
