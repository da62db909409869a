package expr_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/expr"
)

func FuzzAll(f *testing.F) {
	for _, source := range []string{`(?i)\bdesk\w*`, `^\s*(ab|é)+$`, `a[^)]{0,3}\(|(?s:b.*?c)`, `\Aab\n|1\z`} {
		f.Add(source, []byte(strings.Join(pieces, "")))
	}
	f.Fuzz(func(t *testing.T, source string, text []byte) {
		fast, err := expr.Compile(source)
		if err != nil {
			return
		}
		got := slices.Collect(fast.All(text))
		want := regexp.MustCompile("(?m)"+source).FindAllSubmatchIndex(text, -1)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s in %q: got %v, want %v", source, text, got, want)
		}
		if want != nil && fast.Literals() != nil && !holdsAny(text, fast.Literals()) {
			t.Fatalf("%s matches %q, which has none of its literals", source, text)
		}
	})
}
