package analyzers

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/driftvet/driftvet/internal/vet"
	"github.com/driftvet/driftvet/rules"
)

// A translator turns driftvet's diagnostics into a driver's, whose positions are in its file set.
type translator struct {
	pkg   *vet.Package
	fset  *token.FileSet
	files map[string]*token.File // by name
}

func newTranslator(pass *analysis.Pass, pkg *vet.Package) *translator {
	t := &translator{pkg: pkg, fset: pass.Fset, files: map[string]*token.File{}}
	for _, parsed := range pass.Files {
		file := pass.Fset.File(parsed.FileStart)
		t.files[file.Name()] = file
	}
	return t
}

func (t *translator) pos(source *vet.Source, position rules.Position) token.Pos {
	file := t.files[source.Name]
	if file == nil {
		// The driver has only what cgo made of this source, so the original is added.
		file = t.fset.AddFile(source.Name, -1, len(source.Raw))
		file.SetLinesForContent(source.Raw)
		t.files[source.Name] = file
	}
	return file.Pos(source.Offset(position))
}

func (t *translator) diagnostic(d vet.Diagnostic) analysis.Diagnostic {
	out := analysis.Diagnostic{
		Pos:      t.pos(d.Source, d.Start),
		End:      t.pos(d.Source, d.End),
		Category: d.Rule,
		Message:  d.Line(),
	}
	// A driver expects edits in the files that it has parsed, and of a cgo file that is not the original.
	usesCgo := d.Source.Name != d.Source.Compiled
	if d.Fix == nil || usesCgo {
		return out
	}
	fix := analysis.SuggestedFix{Message: d.FixTitle()}
	for _, edit := range d.Fix.Edits {
		source := t.pkg.SourceAt(edit.Path)
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{
			Pos:     t.pos(source, edit.Start),
			End:     t.pos(source, edit.End),
			NewText: []byte(edit.New),
		})
	}
	out.SuggestedFixes = []analysis.SuggestedFix{fix}
	return out
}
