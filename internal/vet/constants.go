package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/values"
)

// closedValues finds the named constants that stand where a literal with their value would be a finding.
func (p *Package) closedValues(t *Types, checker *values.Checker) (findings []rules.Finding) {
	meet := func(holder, value ast.Expr) {
		constantValue := stringOf(t.Info, value)
		if constantValue == "" || !namesConstant(t.Info, value) {
			return
		}
		verdict, stale := checker.Judge(nameOf(t.Info, holder), constantValue)
		if !stale {
			return
		}
		if f, ok := p.finding(t.Fset, value.Pos(), value.End(), ""); ok {
			f.Message = quote.Clip(types.ExprString(value)) + ": " + verdict.Message
			f.Replacement = verdict.Replacement
			findings = append(findings, f)
		}
	}
	for _, file := range t.Files {
		for node := range ast.Preorder(file) {
			meetings(node, meet)
		}
	}
	return findings
}

// meetings calls meet with each value that a node gives to something or compares it with.
func meetings(node ast.Node, meet func(holder, value ast.Expr)) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if len(node.Lhs) == len(node.Rhs) && (node.Tok == token.ASSIGN || node.Tok == token.DEFINE) {
			for i, target := range node.Lhs {
				meet(target, node.Rhs[i])
			}
		}
	case *ast.ValueSpec:
		if len(node.Names) == len(node.Values) {
			for i, name := range node.Names {
				meet(name, node.Values[i])
			}
		}
	case *ast.KeyValueExpr:
		meet(node.Key, node.Value)
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			meet(node.X, node.Y)
			meet(node.Y, node.X)
		}
	case *ast.SwitchStmt:
		for _, clause := range node.Body.List {
			for _, label := range clause.(*ast.CaseClause).List {
				meet(node.Tag, label)
			}
		}
	}
}

// namesConstant reports whether an expression uses a named constant. One that does not is
// a literal, which the check without types has already reported.
func namesConstant(info *types.Info, value ast.Expr) bool {
	for node := range ast.Preorder(value) {
		if name, ok := node.(*ast.Ident); ok {
			if _, ok := info.Uses[name].(*types.Const); ok {
				return true
			}
		}
	}
	return false
}

// stringOf returns the value of a constant string, or "".
func stringOf(info *types.Info, expr ast.Expr) string {
	value := info.Types[expr].Value
	if value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// nameOf returns the identifier or key whose value an expression is, or "".
func nameOf(info *types.Info, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.ParenExpr:
		return nameOf(info, expr.X)
	case *ast.StarExpr:
		return nameOf(info, expr.X)
	case *ast.BasicLit:
		return stringOf(info, expr)
	case *ast.IndexExpr:
		return stringOf(info, expr.Index)
	case *ast.CallExpr:
		if len(expr.Args) == 1 && info.Types[expr.Fun].IsType() {
			return nameOf(info, expr.Args[0])
		}
		return nameOf(info, expr.Fun)
	}
	return ""
}
