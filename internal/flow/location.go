package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// A location names a variable or a part of one. Variables are numbered, so
// `w.items[i].mode` may be "<1>.items[<2>].mode", and a global one is "<g3>".
// Pointers are looked through. A guard has a location too, such as "!busy".
// The empty location stands for an expression that cannot be named.
type location string

// maxDepth bounds how far expressions are looked into, and so the length of a location.
const maxDepth = 12

// guardLocation is where a world notes that a guard is cleared.
func guardLocation(guard string) location { return location("!" + guard) }

func (l location) isGuard() bool { return l[0] == '!' }

func (l location) isField() bool { return !l.isGuard() && strings.Contains(string(l), ".") }

func (l location) isGlobal() bool { return strings.HasPrefix(string(l), "<g") }

// isShared reports whether other code may reach the location: it is a global, a field or an element.
func (l location) isShared() bool {
	return !l.isGuard() && (l.isGlobal() || strings.ContainsAny(string(l), ".["))
}

// part returns a part of the location, given as ".field" or "[index]".
func (l location) part(path string) location {
	if l == "" {
		return ""
	}
	return l + location(path)
}

// lastField returns ".mode" for "<1>.mode", and "" for a location that does not end in a field.
func (l location) lastField() string {
	i := strings.LastIndexAny(string(l), ".]")
	if i < 0 || l[i] != '.' {
		return ""
	}
	return string(l[i:])
}

// dependsOn reports whether a change to other changes the location, or which one
// it is. `items[i].mode` depends on both items and i.
func (l location) dependsOn(other location) bool {
	_, after, found := strings.Cut(string(l), string(other))
	return found && (after == "" || strings.ContainsAny(after[:1], ".[]"))
}

func (a *analysis) variable(v *types.Var) location {
	if a.variables[v] == "" {
		scope := ""
		if v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
			scope = "g"
		}
		a.variables[v] = location("<" + scope + strconv.Itoa(len(a.variables)) + ">")
	}
	return a.variables[v]
}

func (a *analysis) location(expr ast.Expr) location { return a.locationWithin(expr, maxDepth) }

func (a *analysis) locationWithin(expr ast.Expr, depth int) location {
	if depth == 0 {
		return ""
	}
	inner := func(expr ast.Expr) location { return a.locationWithin(expr, depth-1) }
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if v, ok := a.Info.ObjectOf(expr).(*types.Var); ok {
			return a.variable(v)
		}
	case *ast.SelectorExpr:
		selection := a.Info.Selections[expr]
		if selection == nil {
			return inner(expr.Sel) // It is a name of another package.
		}
		return inner(expr.X).part(fieldPath(selection))
	case *ast.StarExpr:
		return inner(expr.X)
	case *ast.UnaryExpr:
		if expr.Op == token.AND {
			return inner(expr.X)
		}
	case *ast.IndexExpr:
		index := string(inner(expr.Index))
		value := a.Info.Types[expr.Index].Value
		if value != nil {
			index = strconv.Quote(value.ExactString())
		}
		if index != "" {
			return inner(expr.X).part("[" + index + "]")
		}
	case *ast.CallExpr:
		// A call of a getter, such as w.Mode(), is the field that it returns.
		field := a.calleeSummary(expr).Gets
		if field != nil {
			return inner(a.input(expr, field.Input)).part(field.Path)
		}
	}
	return ""
}

// fieldPath spells out the fields that a selection goes through, embedded ones
// too. A method stands for its receiver, so the path to one stops there.
func fieldPath(selection *types.Selection) string {
	steps := selection.Index()
	if selection.Kind() != types.FieldVal {
		steps = steps[:len(steps)-1]
	}
	var path strings.Builder
	holder := selection.Recv()
	for _, i := range steps {
		if pointer, ok := holder.Underlying().(*types.Pointer); ok {
			holder = pointer.Elem()
		}
		fields, ok := holder.Underlying().(*types.Struct)
		if !ok {
			break
		}
		path.WriteString("." + fields.Field(i).Name())
		holder = fields.Field(i).Type()
	}
	return path.String()
}
