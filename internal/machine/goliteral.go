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
	if element := pairElement(outer.Key()); element != nil && isMark(outer.Elem()) {
		table.Type, read = c.types.Of(element), table.readPair
	} else if element := setElement(outer.Elem()); element != nil && types.Identical(element, outer.Key()) {
		table.Type, read = c.types.Of(element), table.readRow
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
		if t.NumFields() == 2 && types.Identical(t.Field(0).Type(), t.Field(1).Type()) && !reversed(t.Field(0).Name(), t.Field(1).Name()) {
			return t.Field(0).Type()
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
		} else if t.marked(keyed.Value) {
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
	ends := slices.Clone(pair.Elts)
	for i, end := range pair.Elts {
		if keyed, ok := end.(*ast.KeyValueExpr); ok {
			ends[t.index(pair, keyed.Key, i)] = keyed.Value
		}
	}
	if t.marked(row.Value) {
		t.add(pair, ends[0], ends[1])
	}
}

// index returns which end of a pair a key names, which is where it stands unless it names the other.
func (t *goTable) index(pair *ast.CompositeLit, name ast.Expr, at int) int {
	other := 1 - at
	if value := t.info.Types[name].Value; value != nil && constant.Sign(value) == other {
		return other
	}
	if of := t.info.TypeOf(pair); of != nil {
		if s, ok := of.Underlying().(*types.Struct); ok && s.NumFields() == 2 && s.Field(other).Name() == types.ExprString(name) {
			return other
		}
	}
	return at
}

func (t *goTable) marked(mark ast.Expr) bool {
	switch of := t.info.Types[mark]; {
	case of.Value != nil && of.Value.Kind() == constant.Bool:
		return constant.BoolVal(of.Value)
	case of.Type != nil && isEmptyStruct(of.Type):
		return true
	}
	t.partial = true
	return false
}

func (t *goTable) add(at ast.Node, from, to ast.Expr) {
	e := entry{at, t.info.Types[from].Value, t.info.Types[to].Value}
	if !known(e.from) || !known(e.to) {
		t.partial = true
		return
	}
	t.entries = append(t.entries, e)
}

func known(value constant.Value) bool { return value != nil && value.Kind() != constant.Unknown }
