package guard

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
)

// reportCopy reports a flag that reaches a receiver to which it must not be copied.
func (w *walker) reportCopy(f fact, receiver *syntax.Node) {
	if f.copied != nil && w.is(receiver, roleTo) {
		w.report(f.copied, "is copied to "+quoted(receiver), "give that only what it depends on")
	}
}

// isSource reports whether a path leads to what the flag must not be copied from.
// The last name that says so counts: env.settings is a source, and env.task is none.
func (w *walker) isSource(path *syntax.Node) bool {
	for ; path.Is(syntax.Identifier, syntax.Member, syntax.Call, syntax.Index); path = path.Left {
		name := path.Name()
		if w.is(name, roleFrom) && !w.is(name, roleFlag) {
			return true
		}
		if w.is(name, roleTo) {
			return false
		}
	}
	return false
}

// receiver returns the name of what a call or a literal builds or changes, or nil.
func (w *walker) receiver(n *syntax.Node) *syntax.Node {
	const maxNesting = 3
	// A bare literal belongs to what holds it: Task({...}), []Task{{...}}, task = {...}.
	for nesting := 0; n != nil && nesting <= maxNesting; n = n.Parent {
		switch {
		case n.Is(syntax.Call):
			return w.callReceiver(n)
		case n.Is(syntax.Composite):
			return n.Left.LastIdentifier()
		case n.Is(syntax.Assign), n.Is(syntax.Entry) && n.Parent.Is(syntax.Call):
			return onlyTarget(n)
		case n.Is(syntax.Function, syntax.Index):
			return nil
		case n.Is(syntax.List, syntax.Mapping):
			nesting++
		}
	}
	return nil
}

func onlyTarget(n *syntax.Node) *syntax.Node {
	assignments := n.Assignments()
	if len(assignments) != 1 {
		return nil
	}
	return assignments[0].Target.Name()
}

func (w *walker) callReceiver(call *syntax.Node) *syntax.Node {
	callee := call.Callee()
	if callee == nil {
		return nil
	}
	words := phrase.Split(string(callee.Text()))
	if len(words) == 0 {
		return nil
	}
	firstWord := strings.ToLower(words[0])
	lastWord := strings.ToLower(words[len(words)-1])
	makes := slices.Contains([]string{"new", "make", "create", "build"}, firstWord)
	setsFlag := firstWord == "set" && w.is(callee, roleFlag)
	switch {
	case callee.IsNamed("setattr", "replace", "assign") && len(call.Items()) > 0:
		return call.Items()[0].LastIdentifier()
	case w.is(callee, roleTo):
		if makes || lexicon.Among(firstWord, savingVerbs) || callee.LooksLikeType() ||
			slices.Contains([]string{"cls", "class", "type", "factory"}, lastWord) {
			return callee
		}
	case call.Left.Is(syntax.Member) && (makes || setsFlag || lexicon.Among(lastWord, savingVerbs)):
		return w.lastOwner(call.Left.Left)
	}
	return nil
}

// savingVerbs end the names of methods that store their arguments, as get_or_create does.
const savingVerbs = "create update insert upsert save values"

// lastOwner returns the last name of a path that says what the path leads to, or
// nil. It is Task in Task.objects, and task in db.task.
func (w *walker) lastOwner(path *syntax.Node) *syntax.Node {
	for ; path.Is(syntax.Identifier, syntax.Member, syntax.Call, syntax.Index); path = path.Left {
		if w.is(path.Name(), roleFrom|roleTo) {
			return path.Name()
		}
	}
	return nil
}
