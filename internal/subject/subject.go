// Package subject reads the entries of layout and change rules, in which one key, such
// as "files" or "each", says what an entry is about and which other keys it may have.
package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/rules"
)

// A Subject is a key that says which files an entry of a rule is about, and so what sort of entry it is.
type Subject struct {
	Key   string
	Globs *rules.Patterns // the key's value, once the entry has been decoded
	Takes string          // the other keys that such an entry may have, parted by spaces
	Needs string          // one of those that it must have, or ""
}

// String says how the entry starts, for messages: `"files: src/**"`.
func (s Subject) String() string {
	return fmt.Sprintf("%q", s.Key+": "+strings.Join(s.Globs.Written, ", "))
}

// Of returns the one of the subjects that an entry has. It refuses a key that
// does not go with it, and one with no value, which would change the entry's meaning unseen.
func Of(n rules.Node, subjects []Subject) (Subject, error) {
	chosen := slices.IndexFunc(subjects, func(s Subject) bool { return s.Globs.Present() })
	if chosen < 0 {
		var keys []string
		for _, subject := range subjects {
			keys = append(keys, subject.Key)
		}
		return Subject{}, n.Errorf("this entry is about no files; give it one of: %s", strings.Join(keys, ", "))
	}
	subject := subjects[chosen]
	var entries []rules.Entry
	if err := n.Decode(&entries); err != nil {
		return Subject{}, err
	}
	takes := strings.Fields(subject.Takes)
	hasNeeded := subject.Needs == ""
	for _, entry := range entries {
		key := entry.Key.Value
		switch {
		case key != subject.Key && !slices.Contains(takes, key):
			return Subject{}, entry.Key.Errorf("%q does not go with %q, which takes: %s",
				key, subject.Key, strings.Join(takes, ", "))
		// An empty list of what is allowed says something: nothing is.
		case isEmpty(entry.Value) && key != "allow" && key != "note":
			return Subject{}, entry.Key.Errorf("%q is empty", key)
		}
		hasNeeded = hasNeeded || key == subject.Needs
	}
	if !hasNeeded {
		return Subject{}, n.Errorf("%q needs %q", subject.Key, subject.Needs)
	}
	if subject.Globs.TakesNothing() {
		return Subject{}, n.Errorf("%q takes in no file; give a glob that does not start with !", subject.Key)
	}
	return subject, nil
}

// isEmpty reports whether a node is not given, or is a list or mapping with nothing in it.
func isEmpty(n rules.Node) bool {
	if n.IsMapping() {
		var entries []rules.Entry
		return n.Decode(&entries) == nil && len(entries) == 0
	}
	var items []rules.Node
	return n.Decode(&items) == nil && len(items) == 0
}
