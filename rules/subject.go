package rules

import (
	"fmt"
	"slices"
	"strings"
)

// A Subject is a key that says which files an entry of a rule is about, and so what sort of entry it is.
type Subject struct {
	Key   string
	Globs *Patterns // the key's value, once the entry has been decoded
	Takes string    // the other keys that such an entry may have, parted by spaces
	Needs string    // one of those that it must have, or ""
}

// String says how the entry starts, for messages: `"files: src/**"`.
func (s Subject) String() string {
	return fmt.Sprintf("%q", s.Key+": "+strings.Join(s.Globs.Written, ", "))
}

// Subject returns the one of the subjects that an entry has. It refuses a key that
// does not go with it, and one with no value, which would change the entry's meaning unseen.
func (n Node) Subject(subjects []Subject) (Subject, error) {
	chosen := slices.IndexFunc(subjects, func(s Subject) bool { return s.Globs.Present() })
	if chosen < 0 {
		var keys []string
		for _, subject := range subjects {
			keys = append(keys, subject.Key)
		}
		return Subject{}, n.Errorf("this entry is about no files; give it one of: %s", strings.Join(keys, ", "))
	}
	subject := subjects[chosen]
	entries, err := n.entries()
	if err != nil {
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
		case entry.Value.isEmpty() && key != "allow" && key != "note":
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
