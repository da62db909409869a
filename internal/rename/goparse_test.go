package rename

import (
	"go/parser"
	"go/token"
	"slices"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

// declarationsOf returns each name that a text declares in its package, with its line.
func declarationsOf(text []byte) ([]Location, error) {
	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, "", text, parser.SkipObjectResolution)
	var found []Location
	newGoPackage("").readDeclarations(parsed, func(_ Scope, name string, at token.Pos) {
		found = append(found, Location{Path: name, Line: positions.PositionFor(at, false).Line})
	})
	return found, err
}

func FuzzWithoutBodies(f *testing.F) {
	f.Add("package p\nvar a = []T{{1}, {'}'}}\nfunc (T) b() {\n\tif c {\n\t\ttype d struct{ E; f int }\n\t}\n}\n")
	f.Add("package p\ntype (\n\ta interface /* { */ { b() }\n\tc [len([1]int{})]struct{}\n)\nfunc d() { `}` }\nconst e = 1")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := declarationsOf(withoutBodies(&rules.File{Path: "a.go", Text: []byte(text)}))
		want, wholeErr := declarationsOf([]byte(text))
		if wholeErr == nil && (err != nil || !slices.Equal(got, want)) {
			t.Fatalf("%q: got %v and the error %v, want %v", text, got, err, want)
		}
	})
}
