package expr_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

var (
	atoms = []string{
		"ab", "abc", "desk", "b", "K", "s", "é", "É", "😀", `\(`, `\)`, "-", " ", `\n`, `\x{fffd}`, "(?i:desk)", "(?i:é)",
		".", "(?s:.)", `\s`, `\w`, `\d`, `[^)]`, `[ab]`, `[^\x00-\x7f]`, `[\x{1F300}-\x{1FAFF}]`, `[à-ÿ]`,
		"^", "$", `\b`, `\B`, `\A`, `\z`, "",
	}
	pieces = []string{
		"ab", "abc", "AB", "desk", "DESK", "de\u017f\u212a", "b", "c", "k", "K", "s", "é", "É", "😀", "(", ")", "-", " ",
		"\n", "\n", "\r\n", "1", "\xff", "\xc3", "\xa9", "\ufffd", "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
	}
)

func drawExpression(t *rapid.T, depth int) string {
	var source strings.Builder
	for range rapid.IntRange(1, 4).Draw(t, "parts") {
		part := rapid.SampledFrom(atoms).Draw(t, "atom")
		if depth > 0 && rapid.IntRange(0, 3).Draw(t, "nest") == 0 {
			part = drawExpression(t, depth-1)
			if rapid.Bool().Draw(t, "alternate") {
				part += "|" + drawExpression(t, depth-1)
			}
		}
		open := rapid.SampledFrom([]string{"(?:", "(?:", "(", "(?i:"}).Draw(t, "group")
		repeat := rapid.SampledFrom([]string{"", "", "", "", "?", "*", "+", "*?", "{2}", "{1,2}", "{0,2}"}).Draw(t, "repeat")
		source.WriteString(open + part + ")" + repeat)
	}
	return source.String()
}

func TestFindsWhatRegexpFindsInTheWholeText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			source := drawExpression(t, 2)
			fast, err := expr.Compile(source)
			if err != nil {
				t.Fatal(err)
			}
			plain := regexp.MustCompile("(?m)" + source)
			for range 10 {
				text := []byte(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(t, "text"), ""))
				got := slices.Collect(fast.All(text))
				want := plain.FindAllSubmatchIndex(text, -1)
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%s in %q: got %v, want %v", source, text, got, want)
				}
				if want != nil && fast.Literals() != nil && !holdsAny(text, fast.Literals()) {
					t.Fatalf("%s matches %q, which has none of its literals", source, text)
				}
			}
		}
	})
}

func holdsAny(text []byte, literals []prefilter.Literal) (found bool) {
	prefilter.NewLiterals(literals).Each(text, func(int) bool {
		found = true
		return false
	})
	return found
}

func TestLiterals(t *testing.T) {
	for source, want := range map[string][]string{
		`\bstrcpy\s*\(`:         {"strcpy"},
		`\.(log|warn)\(`:        {".log(", ".warn("},
		`(?i)FixMe`:             {"fixme"},
		`(?i)master`:            {"master", "\u017f"},
		`\w+ => \w+|lambda`:     {" => ", "lambda"},
		`[\x{1F300}-\x{1FAFF}]`: {"\xf0"},
		`[ \t]+$`:               nil,
		`.{80}`:                 nil,
		`foo|\w+`:               nil,
	} {
		compiled, err := expr.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, literal := range compiled.Literals() {
			got = append(got, literal.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
