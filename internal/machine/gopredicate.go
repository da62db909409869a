package machine

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
)

// The words in the names of predicates and of their parameters.
const (
	permissionWords = "can may allow allows allowed valid validate legal permit permits permitted " +
		"ok possible check accepts ensure verify"
	motionWords = "transition transitions transit move switch change become go step advance enter " +
		"next follow follows edge"
	neutralWords = "is be to from state status mode phase stage set request"
	sourceWords  = "from current cur curr old prev previous src source"
	targetWords  = "to next new target dst dest destination"
)

// A predicate is a function that says whether one state may follow another.
type predicate struct {
	*Type
	from, to *types.Var // from is a field of holder, if there is one
	holder   *types.Var
}

// checkPredicate runs a function on every pair, if its signature and its name show it to be a predicate.
func (f *goFile) checkPredicate(name *ast.Ident, funcType types.Type, body *ast.BlockStmt) {
	signature, ok := funcType.(*types.Signature)
	if !ok || body == nil {
		return
	}
	p := f.predicateOf(signature)
	if p == nil {
		return
	}
	title := nameWords(name.Name)
	if targetComesFirst(p.from.Name(), p.to.Name()) || p.receiverIsTarget(title, signature) {
		p.from, p.to = p.to, p.from
	}
	clearlyNamed := f.aboutPermission(title, p)
	if isNegative(title) || (!clearlyNamed && !namesTarget(p.to.Name())) {
		return
	}
	wrong, evaluated := f.disagreements(p, body)
	// With a name such as needsSave, only a near copy of the machine can be meant as one.
	// A machine of very few pairs has near copies by chance.
	nearCopy := len(wrong) <= 1 && len(f.pairs) >= 4
	if !evaluated || (!clearlyNamed && !nearCopy) {
		return
	}
	f.predicates = f.predicates.With(f.Offset(body.Pos()), f.Offset(body.End()))
	for _, pair := range wrong {
		verb := "refuses"
		if f.Verdict(pair) == Forbidden {
			verb = "allows"
		}
		message := fmt.Sprintf("%s, but %s %s it", f.Describe(pair), quote.Clip(name.Name), verb)
		f.findings = append(f.findings, f.At(name.Pos(), name.End(), message))
	}
}

// predicateOf returns nil unless a function takes two states and gives a bool or an error.
// A method may find the first in the one such field of its receiver.
func (f *goFile) predicateOf(signature *types.Signature) *predicate {
	results := signature.Results()
	if results.Len() == 0 || results.Len() > 2 {
		return nil
	}
	answer := results.At(0).Type()
	if !isBool(answer) && !isError(answer) {
		return nil
	}
	receiver := signature.Recv()
	inputs := slices.Collect(signature.Params().Variables())
	if receiver != nil {
		inputs = slices.Insert(inputs, 0, receiver)
	}
	var holder *types.Var
	states := f.keepStates(inputs)
	if len(states) == 1 && receiver != nil {
		holder = receiver
		states = append(f.keepStates(fields(holder.Type())), states...)
	}
	if len(states) != 2 || !types.Identical(states[0].Type(), states[1].Type()) {
		return nil
	}
	return &predicate{Type: f.stateTypes.Of(states[0].Type()), from: states[0], to: states[1], holder: holder}
}

func (f *goFile) keepStates(variables []*types.Var) []*types.Var {
	return slices.DeleteFunc(variables, func(v *types.Var) bool { return f.stateTypes.Of(v.Type()) == nil })
}

// fields returns those of a struct, or of a pointer to one.
func fields(t types.Type) []*types.Var {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(s.Fields())
	}
	return nil
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

func namesSource(name string) bool { return lexicon.AnyAmong(nameWords(name), sourceWords) }

func namesTarget(name string) bool { return lexicon.AnyAmong(nameWords(name), targetWords) }

// targetComesFirst reports whether two names are in the order of (to, from), and nothing says otherwise.
func targetComesFirst(first, second string) bool {
	return (namesTarget(first) || namesSource(second)) && !namesSource(first) && !namesTarget(second)
}

// receiverIsTarget reports whether a method reads as to.CanFollow(from).
func (p *predicate) receiverIsTarget(title []string, signature *types.Signature) bool {
	looksBack := lexicon.AnyAmong(title, "from follow follows after") && !slices.Contains(title, "to")
	return signature.Recv() == p.from && looksBack && !namesTarget(p.to.Name())
}

// aboutPermission tells CanTransitionTo and allowed from Less and canShare.
func (f *goFile) aboutPermission(title []string, p *predicate) bool {
	permission := lexicon.AnyAmong(title, permissionWords)
	if permission && lexicon.AnyAmong(title, motionWords) {
		return true
	}
	// With half of that, the name must have no word about anything else, as "share" is.
	ownWords := append(lexicon.Words(f.Name), nameWords(p.named.Obj().Name())...)
	foreign := slices.ContainsFunc(title, func(word string) bool {
		return !amongAny(word, permissionWords, motionWords, neutralWords) && !slices.Contains(ownWords, word)
	})
	return (permission || slices.Contains(title, "transition")) && !foreign
}

// disagreements runs a predicate on every pair that binds code, and returns those that it gets wrong.
// If one of the runs cannot be finished, the predicate counts as not evaluated.
func (f *goFile) disagreements(p *predicate, body *ast.BlockStmt) (wrong []Pair, evaluated bool) {
	for from, source := range p.constants {
		for to, target := range p.constants {
			pair := Pair{From: State(from), To: State(to)}
			if !f.bindsCode(pair) {
				continue
			}
			run := evaluator{
				info:   f.info,
				holder: p.holder,
				values: map[types.Object]constant.Value{p.from: source.Val(), p.to: target.Val()},
			}
			if run.block(body.List) != returned {
				return nil, false
			}
			if run.allows != (f.Verdict(pair) == Allowed) {
				wrong = append(wrong, pair)
			}
		}
	}
	return wrong, true
}

func isBool(t types.Type) bool { return types.Identical(t.Underlying(), types.Typ[types.Bool]) }
