// Package subject reads the entries of layout and change rules, in which one key, such
// as "files" or "each", says what an entry is about and which other keys it may have.
package subject

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A Subject is a key that says which files an entry of a rule is about, and so what sort of entry it is.
type Subject struct {
	Key   string
	Globs *rules.Patterns // the key's value, once the entry has been decoded
	Takes string          // the other keys that such an entry may have, parted by spaces
	Needs string          // one of those that it must have, or ""
}

// An Entry is what every entry has, whatever its subject.
type Entry struct {
	Subject
	// NamesDependencies says that it is also about files in a folder such as node_modules.
	NamesDependencies bool

	note string
}

// String says how the entry starts, for messages: `"files: src/**"`.
func (e *Entry) String() string {
	return fmt.Sprintf("%q", e.Key+": "+strings.Join(e.Globs.Written, ", "))
}

// Message joins what is wrong to the entry's note, or else to the usual advice.
func (e *Entry) Message(problem, advice string) string {
	return problem + "; " + cmp.Or(e.note, advice)
}

// Focus returns the sorted paths of the run. When a change is checked, the tree may lack some.
func (e *Entry) Focus(root rules.Tree) []string {
	if !e.NamesDependencies {
		return root.Focus()
	}
	return tree.Merge(root.Focus(), root.Dependencies())
}

// Of returns an entry with the one of the subjects that it has. It refuses a key that
// does not go with it, and one with no value, which would change the entry's meaning unseen.
func Of(n rules.Node, note string, subjects []Subject) (Entry, error) {
	chosen := slices.IndexFunc(subjects, func(s Subject) bool { return s.Globs.Present() })
	if chosen < 0 {
		var keys []string
		for _, subject := range subjects {
			keys = append(keys, subject.Key)
		}
		return Entry{}, n.Errorf("this entry is about no files; give it one of: %s", strings.Join(keys, ", "))
	}
	subject := subjects[chosen]
	var entries []rules.Entry
	if err := n.Decode(&entries); err != nil {
		return Entry{}, err
	}
	takes := strings.Fields(subject.Takes)
	hasNeeded := subject.Needs == ""
	for _, entry := range entries {
		key := entry.Key.Value
		switch {
		case key != subject.Key && !slices.Contains(takes, key):
			return Entry{}, entry.Key.Errorf("%q does not go with %q, which takes: %s",
				key, subject.Key, strings.Join(takes, ", "))
		// An empty list of what is allowed says something: nothing is.
		case entry.Value.IsEmpty() && key != "allow" && key != "note":
			return Entry{}, entry.Key.Errorf("%q is empty", key)
		}
		hasNeeded = hasNeeded || key == subject.Needs
	}
	if !hasNeeded {
		return Entry{}, n.Errorf("%q needs %q", subject.Key, subject.Needs)
	}
	if subject.Globs.TakesNothing() {
		return Entry{}, n.Errorf("%q takes in no file; give a glob that does not start with !", subject.Key)
	}
	namesDependencies := glob.NamesDependencies(subject.Globs.Written)
	return Entry{Subject: subject, NamesDependencies: namesDependencies, note: strings.TrimSpace(note)}, nil
}
