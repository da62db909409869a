package machine

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// readTable returns nil for a literal that is empty or has none of the shapes of a table.
func (c *goCode) readTable(literal *ast.CompositeLit) *goTable {
	t := c.info.TypeOf(literal)
	if t == nil || len(literal.Elts) == 0 {
		return nil
	}
	outer, ok := t.Underlying().(*types.Map)
	if !ok {
		return nil
	}
	table := &goTable{info: c.info}
	var read func(*ast.KeyValueExpr)
	inPair := pairElement(outer.Key())
	inSet := setElement(outer.Elem())
	switch {
	case inPair != nil && isMark(outer.Elem()):
		table.Type = c.stateTypes.Of(inPair)
		read = table.readPair
	case inSet != nil && types.Identical(inSet, outer.Key()):
		table.Type = c.stateTypes.Of(inSet)
		read = table.readRow
	}
	if table.Type == nil {
		return nil
	}
	for _, element := range literal.Elts {
		if row, ok := element.(*ast.KeyValueExpr); ok {
			read(row)
		}
	}
	return table
}

// pairElement returns S for [2]S and for struct{from, to S}.
func pairElement(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Array:
		if t.Len() == 2 {
			return t.Elem()
		}
	case *types.Struct:
		if t.NumFields() != 2 {
			return nil
		}
		first := t.Field(0)
		second := t.Field(1)
		if types.Identical(first.Type(), second.Type()) && !targetComesFirst(first.Name(), second.Name()) {
			return first.Type()
		}
	}
	return nil
}

// setElement returns S for []S, map[S]bool and map[S]struct{}.
func setElement(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return t.Elem()
	case *types.Map:
		if isMark(t.Elem()) {
			return t.Key()
		}
	}
	return nil
}

// isMark reports whether a map's values only say that their key is in a set.
func isMark(t types.Type) bool { return isBool(t) || isEmptyStruct(t) }

func isBool(t types.Type) bool { return types.Identical(t.Underlying(), types.Typ[types.Bool]) }

func isEmptyStruct(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && s.NumFields() == 0
}

// readRow reads `From: {To, …}` or `From: {To: true, …}`.
func (t *goTable) readRow(row *ast.KeyValueExpr) {
	targets, ok := ast.Unparen(row.Value).(*ast.CompositeLit)
	if !ok {
		t.partial = t.partial || !t.info.Types[row.Value].IsNil()
		return
	}
	for _, target := range targets.Elts {
		if keyed, ok := target.(*ast.KeyValueExpr); !ok {
			t.add(target, row.Key, target)
		} else if t.readMark(keyed.Value) {
			t.add(keyed.Key, row.Key, keyed.Key)
		}
	}
}

// readPair reads `{From, To}: true`.
func (t *goTable) readPair(row *ast.KeyValueExpr) {
	pair, ok := ast.Unparen(row.Key).(*ast.CompositeLit)
	if !ok || len(pair.Elts) != 2 {
		t.partial = true
		return
	}
	states := slices.Clone(pair.Elts)
	for i, end := range pair.Elts {
		if keyed, ok := end.(*ast.KeyValueExpr); ok {
			states[t.endIndex(pair, keyed.Key, i)] = keyed.Value
		}
	}
	if t.readMark(row.Value) {
		t.add(pair, states[0], states[1])
	}
}

// endIndex returns which end of a pair a key names, as in `{to: User, from: Idle}` or
// `{1: User, 0: Idle}`. That is the position where it stands, unless it names the other.
func (t *goTable) endIndex(pair *ast.CompositeLit, key ast.Expr, position int) int {
	other := 1 - position
	index := t.info.Types[key].Value
	if index != nil && constant.Sign(index) == other {
		return other
	}
	pairType := t.info.TypeOf(pair)
	if pairType == nil {
		return position
	}
	fields, ok := pairType.Underlying().(*types.Struct)
	if ok && fields.NumFields() == 2 && fields.Field(other).Name() == types.ExprString(key) {
		return other
	}
	return position
}

// readMark reports whether a map's value puts its key in the set.
// One that is not constant does not, and makes the table partial.
func (t *goTable) readMark(expr ast.Expr) bool {
	mark := t.info.Types[expr]
	switch {
	case mark.Value != nil && mark.Value.Kind() == constant.Bool:
		return constant.BoolVal(mark.Value)
	case mark.Type != nil && isEmptyStruct(mark.Type):
		return true
	}
	t.partial = true
	return false
}

func (t *goTable) add(at ast.Node, from, to ast.Expr) {
	e := entry{at: at, from: t.info.Types[from].Value, to: t.info.Types[to].Value}
	if !isConstant(e.from) || !isConstant(e.to) {
		t.partial = true
		return
	}
	t.entries = append(t.entries, e)
}
