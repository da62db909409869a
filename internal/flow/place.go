package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/machine"
)

// A place names a variable or a part of one, such as "<1>.items[<2>].mode".
// Pointers are looked through. The empty place is one that cannot be named.
type place string

func (p place) isGuard() bool { return p[0] == '!' }

func (p place) isField() bool { return !p.isGuard() && strings.Contains(string(p), ".") }

func (p place) isGlobal() bool { return strings.HasPrefix(string(p), "<g") }

// shared reports whether other code may reach the place.
func (p place) shared() bool {
	return !p.isGuard() && (p.isGlobal() || strings.ContainsAny(string(p), ".["))
}

// part returns a part of the place, given as ".field" or "[index]".
func (p place) part(path string) place {
	if p == "" {
		return ""
	}
	return p + place(path)
}

func (p place) lastField() string {
	if i := strings.LastIndexAny(string(p), ".]"); i >= 0 && p[i] == '.' {
		return string(p[i:])
	}
	return ""
}

// dependsOn reports whether a change to other changes the place, or which one it is.
func (p place) dependsOn(other place) bool {
	_, after, found := strings.Cut(string(p), string(other))
	return found && (after == "" || strings.ContainsAny(after[:1], ".[]"))
}

func (a *analysis) variable(v *types.Var) place {
	if a.ids[v] == "" {
		scope := ""
		if v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
			scope = "g"
		}
		a.ids[v] = "<" + scope + strconv.Itoa(len(a.ids)) + ">"
	}
	return place(a.ids[v])
}

// maxDepth bounds the places that are followed, and so the length of their names.
const maxDepth = 12

func (a *analysis) place(expr ast.Expr) place { return a.placeWithin(expr, maxDepth) }

func (a *analysis) placeWithin(expr ast.Expr, depth int) place {
	if depth--; depth < 0 {
		return ""
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if v, ok := a.Info.ObjectOf(expr).(*types.Var); ok {
			return a.variable(v)
		}
	case *ast.SelectorExpr:
		selection := a.Info.Selections[expr]
		if selection == nil {
			return a.placeWithin(expr.Sel, depth)
		}
		// A method stands for its receiver.
		return a.placeWithin(expr.X, depth).part(fieldPath(selection))
	case *ast.StarExpr:
		return a.placeWithin(expr.X, depth)
	case *ast.UnaryExpr:
		if expr.Op == token.AND {
			return a.placeWithin(expr.X, depth)
		}
	case *ast.IndexExpr:
		index := string(a.placeWithin(expr.Index, depth))
		if value := a.Info.Types[expr.Index].Value; value != nil {
			index = strconv.Quote(value.ExactString())
		}
		if index != "" {
			return a.placeWithin(expr.X, depth).part("[" + index + "]")
		}
	case *ast.CallExpr:
		if gets := a.callee(expr).Gets; gets != nil {
			return a.placeWithin(a.input(expr, gets.Input), depth).part(gets.Path)
		}
	}
	return ""
}

// fieldPath spells out the fields that a selection goes through, embedded ones too.
func fieldPath(selection *types.Selection) string {
	steps := selection.Index()
	if selection.Kind() != types.FieldVal {
		steps = steps[:len(steps)-1]
	}
	var path strings.Builder
	t := selection.Recv()
	for _, i := range steps {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		s, ok := t.Underlying().(*types.Struct)
		if !ok {
			break
		}
		path.WriteString("." + s.Field(i).Name())
		t = s.Field(i).Type()
	}
	return path.String()
}

// input returns a call's receiver and arguments by one count, or nil. The
// receiver of x.M() is given as x.M, whose place includes any embedded fields.
func (a *analysis) input(call *ast.CallExpr, i int) ast.Expr {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := a.Info.Selections[method]; selection != nil && selection.Kind() == types.MethodVal {
			if i--; i < 0 {
				return method
			}
		}
	}
	if i < len(call.Args) {
		return call.Args[i]
	}
	return nil
}

func (a *analysis) stateType(expr ast.Expr) *machine.Type { return a.types.Of(a.Info.TypeOf(expr)) }

// An operand is a state that is constant, or is read from a place.
type operand struct {
	constant fact
	from     place
}

func (o operand) in(w world) fact {
	if o.from != "" {
		return w[o.from]
	}
	return o.constant
}

func (a *analysis) operand(expr ast.Expr) operand {
	if state, ok := a.constant(expr); ok {
		return a.just(state)
	}
	return operand{from: a.place(expr)}
}

func (a *analysis) just(state machine.State) operand {
	return operand{constant: fact{states: only(state, len(a.machine.States)), proved: true}}
}

func (a *analysis) constant(expr ast.Expr) (machine.State, bool) {
	if t := a.stateType(expr); t != nil {
		return t.State(a.Info.Types[expr].Value)
	}
	return 0, false
}

// reaches reports whether a state can be changed through a value of a type, or
// code that does so can be called.
func (a *analysis) reaches(t types.Type) bool {
	if t == nil {
		return false
	}
	if _, isFunc := t.Underlying().(*types.Signature); isFunc {
		return true
	}
	return a.types.Of(t) == nil && a.contains(t, maxDepth)
}

func (a *analysis) contains(t types.Type, depth int) bool {
	if found, ok := a.reach[t]; ok || depth == 0 {
		return found
	}
	a.reach[t] = false // while it is looked into
	found := a.types.Of(t) != nil
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		found = a.contains(t.Elem(), depth-1)
	case *types.Struct:
		for field := range t.Fields() {
			found = found || a.contains(field.Type(), depth-1)
		}
	}
	a.reach[t] = found
	return found
}
