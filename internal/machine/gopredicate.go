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
	permissionWords = "can may allow allows allowed valid validate legal permit permits permitted ok possible check accepts ensure verify"
	motionWords     = "transition transitions transit move switch change become go step advance enter next follow follows edge"
	neutralWords    = "is be to from state status mode phase stage set request"
	sourceWords     = "from current cur curr old prev previous src source"
	targetWords     = "to next new target dst dest destination"
)

// A predicate is a function that says whether one state may follow another.
type predicate struct {
	*Type
	from, to *types.Var // from is a field of holder, if there is one
	holder   *types.Var
}

func (c *goCode) checkPredicate(name *ast.Ident, of types.Type, body *ast.BlockStmt) {
	signature, ok := of.(*types.Signature)
	if !ok || body == nil {
		return
	}
	p := c.predicate(signature)
	if p == nil {
		return
	}
	title := nameWords(name.Name)
	if reversed(p.from.Name(), p.to.Name()) || signature.Recv() != nil && p.backwardsMethod(title, signature) {
		p.from, p.to = p.to, p.from
	}
	sure := c.aboutPermission(title, p)
	if negative(title) || !sure && !lexicon.AnyAmong(nameWords(p.to.Name()), targetWords) {
		return
	}
	wrong, evaluated := c.disagreements(p, body)
	// With a name such as needsSave, only a near copy of the machine can be meant as one.
	if !evaluated || !sure && (len(wrong) > 1 || len(c.pairs) < 4) {
		return
	}
	for _, pair := range wrong {
		verb := "refuses"
		if c.Verdict(pair) == Forbidden {
			verb = "allows"
		}
		c.report(name, fmt.Sprintf("%s, but %s %s it", c.Describe(pair), quote.Clip(name.Name), verb))
	}
}

// predicate returns nil unless a function takes two states and gives a bool or an error.
// A method may find the first in the one such field of its receiver.
func (c *goCode) predicate(signature *types.Signature) *predicate {
	results := signature.Results()
	if results.Len() == 0 || results.Len() > 2 || !isBool(results.At(0).Type()) && !isError(results.At(0).Type()) {
		return nil
	}
	inputs := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		inputs = slices.Insert(inputs, 0, signature.Recv())
	}
	p := &predicate{}
	states := c.states(inputs)
	if len(states) == 1 && signature.Recv() != nil {
		p.holder = signature.Recv()
		states = append(c.states(fields(p.holder.Type())), states...)
	}
	if len(states) != 2 || !types.Identical(states[0].Type(), states[1].Type()) {
		return nil
	}
	p.Type, p.from, p.to = c.types.Of(states[0].Type()), states[0], states[1]
	return p
}

func (c *goCode) states(variables []*types.Var) []*types.Var {
	return slices.DeleteFunc(variables, func(v *types.Var) bool { return c.types.Of(v.Type()) == nil })
}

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

// reversed reports whether two names say that the target comes first.
func reversed(first, second string) bool {
	a, b := nameWords(first), nameWords(second)
	return (lexicon.AnyAmong(a, targetWords) || lexicon.AnyAmong(b, sourceWords)) && !lexicon.AnyAmong(a, sourceWords) && !lexicon.AnyAmong(b, targetWords)
}

// backwardsMethod reports whether a method reads as to.CanFollow(from).
func (p *predicate) backwardsMethod(title []string, signature *types.Signature) bool {
	return signature.Recv() == p.from && lexicon.AnyAmong(title, "from follow follows after") && !slices.Contains(title, "to") &&
		!lexicon.AnyAmong(nameWords(p.to.Name()), targetWords)
}

// aboutPermission tells CanTransitionTo and allowed from Less and canShare.
func (c *goCode) aboutPermission(title []string, p *predicate) bool {
	permission, motion := lexicon.AnyAmong(title, permissionWords), lexicon.AnyAmong(title, motionWords)
	own := append(words(c.Name), nameWords(p.named.Obj().Name())...)
	foreign := slices.ContainsFunc(title, func(w string) bool {
		return !lexicon.Among(w, permissionWords) && !lexicon.Among(w, motionWords) && !lexicon.Among(w, neutralWords) && !slices.Contains(own, w)
	})
	return permission && motion || (permission || lexicon.AnyAmong(title, "transition")) && !foreign
}

// disagreements runs a predicate on every pair that is judged.
func (c *goCode) disagreements(p *predicate, body *ast.BlockStmt) (wrong []Pair, evaluated bool) {
	for from, source := range p.constants {
		for to, target := range p.constants {
			pair := Pair{State(from), State(to)}
			if !c.judged(pair) {
				continue
			}
			run := evaluator{info: c.info, holder: p.holder, values: map[types.Object]constant.Value{p.from: source.Val(), p.to: target.Val()}}
			if run.block(body.List) != returned {
				return nil, false
			}
			if run.result != (c.Verdict(pair) == Allowed) {
				wrong = append(wrong, pair)
			}
		}
	}
	return wrong, true
}
