package rename

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// spareBorrowed keeps each member that the code only reads, and that nothing in the tree
// defines: it belongs to a dependency's object, or to data from elsewhere. Locals of that name
// are still renamed, as in "gate = reply.gate".
func (f *follower) spareBorrowed(uses []Use) {
	borrowed := map[string]bool{}
	for use := range own(uses) {
		if use.Borrowed {
			borrowed[use.Name] = true
		}
	}
	if len(borrowed) == 0 {
		return
	}
	found := f.findDefinitions(uses, borrowed)
	const reason = "it is read from an object, and nothing here defines it"
	for use := range own(uses) {
		if !use.Borrowed || use.Obstacle != "" || use.Key != "" || found.defines(use) {
			continue
		}
		key := found.keyBehind(use.Name)
		switch {
		case key != "":
			use.Ties = append(use.Ties, key)
		case found.locals[use.Name]:
			use.Apart = reason
		default:
			use.Obstacle = reason
		}
	}
}

// definitions are what the uses show of where names come from.
type definitions struct {
	members map[string]bool   // the names that something may give to a member
	locals  map[string]bool   // those that variables of a function have
	keys    map[string]string // by their letters
}

func (f *follower) findDefinitions(uses []Use, borrowed map[string]bool) definitions {
	found := definitions{members: map[string]bool{}, locals: map[string]bool{}, keys: map[string]string{}}
	var file *rules.File
	isLocal := func(use *Use) bool {
		path := f.belowRoot(use.At().Path)
		if file == nil || file.Path != path {
			file = f.read(path)
		}
		return file != nil && syntax.IsLocalAt(file, use.Old, use.Finding.Start.Offset)
	}
	for use := range own(uses) {
		if use.Borrowed {
			continue
		}
		for _, tied := range use.Ties {
			found.members[tied] = true
		}
		if use.Key != "" {
			found.keys[lettersOf(use.Old)] = use.Name
		}
		// A string may define a member, as "--gate" does for a parser of options. A word of a sentence does not.
		isInString := use.Within != "" && use.Role != rules.AsWords && use.Role != rules.AsWordOrName
		switch {
		case found.members[use.Old], !isInString && !use.binds(Options{Keys: true}):
		case borrowed[use.Old] && use.Role == rules.AsCode && isLocal(use):
			found.locals[use.Old] = true
		default:
			found.members[use.Old] = true
		}
	}
	return found
}

// defines reports whether the member at a use is defined, or made from a field as a getter is.
func (d definitions) defines(use *Use) bool {
	return d.members[use.Old] || use.Name != use.Old ||
		slices.ContainsFunc(use.Ties, func(field string) bool { return d.members[field] })
}

// keyBehind returns the key from which a tool may have made a member, or "". Protobuf
// makes GetDayPass of day_pass, and Django makes day_pass_id and day_pass_set.
func (d definitions) keyBehind(member string) string {
	letters := lettersOf(member)
	for _, prefix := range [...]string{"", "get", "set", "has"} {
		for _, suffix := range [...]string{"", "id", "ids", "set", "display", "list"} {
			stem := strings.TrimSuffix(strings.TrimPrefix(letters, prefix), suffix)
			if d.keys[stem] != "" {
				return d.keys[stem]
			}
		}
	}
	return ""
}
