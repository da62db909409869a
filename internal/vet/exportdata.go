package vet

// A package is type-checked against the export data of its imports, which holds
// their names, types and constants. The go command's own is used where there is
// some that this program can read. Otherwise driftvet makes it from the source:
// Go 1.28 gives a vet tool none, and what a newer Go than driftvet's own writes
// may hold types that cannot be represented, such as the generic methods of Go 1.27.

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"os"
	"slices"

	"golang.org/x/tools/go/gcexportdata"
)

// newestExportFormat is the last Go release whose export data gcexportdata is known to read.
const newestExportFormat = "go1.28"

// readsExportDataOf reports whether this program can read what a toolchain, such as "go1.27.5", exports.
func readsExportDataOf(toolchain string) bool {
	release := version.Lang(toolchain)
	return slices.Contains(build.Default.ReleaseTags, release) && version.Compare(release, newestExportFormat) <= 0
}

// readExportFile returns the export data in a file that the go command made.
func readExportFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	section, err := gcexportdata.NewReader(file) //nolint:staticcheck // Up to Go 1.27 it lies in an archive.
	if err != nil {
		return nil, err
	}
	return io.ReadAll(section)
}

// export makes the unit's export data from its source.
//
// It leaves out each declaration that this program does not understand. So one
// generic method in the standard library stops only a package that calls it, and
// stops it with an error, where a type that was half understood would hide findings.
func (u *unit) export() ([]byte, error) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range u.compiled {
		file, err := parseFile(fset, name, parser.AllErrors)
		syntaxErrors, ok := errors.AsType[scanner.ErrorList](err)
		if err != nil && !ok {
			return nil, err
		}
		for _, syntaxErr := range syntaxErrors {
			dropDeclarationAt(file, file.FileStart+token.Pos(syntaxErr.Pos.Offset))
		}
		files = append(files, file)
	}
	config := u.typesConfig(fset)
	config.IgnoreFuncBodies = true
	for {
		var problems []token.Pos
		config.Error = func(err error) {
			if problem, ok := errors.AsType[types.Error](err); ok {
				problems = append(problems, problem.Pos)
			}
		}
		pkg, err := config.Check(u.path, fset, files, nil)
		if err == nil {
			var data bytes.Buffer
			err = gcexportdata.Write(&data, fset, pkg)
			return data.Bytes(), err
		}
		// What used a dropped declaration fails in the next round, and is dropped in its turn.
		dropped := false
		for _, pos := range problems {
			for _, file := range files {
				if dropDeclarationAt(file, pos) {
					dropped = true
				}
			}
		}
		if !dropped {
			return nil, u.typeError(err)
		}
	}
}

// dropDeclarationAt removes the declaration around a position, unless it is an import, and reports whether it did.
func dropDeclarationAt(file *ast.File, pos token.Pos) bool {
	if pos < file.FileStart || pos > file.FileEnd {
		return false
	}
	before := len(file.Decls)
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		isImport := ok && group.Tok == token.IMPORT
		return !isImport && decl.Pos() <= pos && pos < decl.End()
	})
	return len(file.Decls) < before
}
