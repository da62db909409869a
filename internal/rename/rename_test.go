package rename_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func useAt(path, old, replacement string, role rules.Role) rename.Use {
	return rename.Use{
		Rename:  &rules.Rename{Old: old, New: replacement, Role: role},
		Finding: &rules.Finding{Path: path, Span: rules.Span{Start: rules.Position{Line: 1}}, Fix: &rules.Fix{}},
		Name:    old,
	}
}

// fateOfFirst decides some uses, and says what becomes of the first.
func fateOfFirst(uses ...rename.Use) string {
	rename.Decide(uses, nil, rename.Options{}).Attach(uses[:1])
	hold := uses[0].Finding.Hold
	if hold == nil {
		return "free"
	}
	return hold.Place + ": " + hold.Reason
}

func TestDecide(t *testing.T) {
	staying := func(role rules.Role) rename.Use {
		use := useAt("b.py", "gate", "door", role)
		use.Stays = &rename.Stay{Reason: "suppressed"}
		return use
	}
	key := useAt("b.json", "gate", "door", rules.AsKey)
	key.Key = "it is a key"
	for name, test := range map[string]struct {
		other rename.Use
		want  string
	}{
		"code that stays":      {other: staying(rules.AsCode), want: "b.py:1: that one is suppressed"},
		"a mention that stays": {other: staying(rules.AsMention), want: "free"},
		"an obstacle":          {other: key, want: "b.json:1: it is a key"},
		"a module": {
			other: useAt("app/gate.py", "gate", "door", rules.AsFileName),
			want:  "a.py:1: it may stand for app/gate.py",
		},
		"a document": {other: useAt("gate.md", "gate", "door", rules.AsFileName), want: "free"},
		"a merge": {
			other: useAt("a.py", "hatch", "door", rules.AsCode),
			want:  `a.py:1: "hatch" would also become "door"`,
		},
		"the same new name elsewhere": {other: useAt("b.py", "hatch", "door", rules.AsCode), want: "free"},
	} {
		use := useAt("a.py", "gate", "door", rules.AsCode)
		use.OrFile = true
		got := fateOfFirst(use, test.other)
		if got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestOrderOfUsesDoesNotDecide(t *testing.T) {
	names := rapid.SampledFrom([]string{"a", "b", "c"})
	someUse := rapid.Custom(func(t *rapid.T) rename.Use {
		old := names.Draw(t, "old")
		replacement := map[string]string{"a": "x", "b": "x", "c": "y"}[old]
		role := rules.Role(rapid.IntRange(0, int(rules.AsFileName)).Draw(t, "role"))
		use := useAt(names.Draw(t, "file")+".py", old, replacement, role)
		use.OrFile = rapid.Bool().Draw(t, "or file")
		use.Stays = rapid.SampledFrom([]*rename.Stay{nil, nil, nil, {Reason: "excluded"}}).Draw(t, "stays")
		use.Ties = rapid.SliceOfN(names, 0, 1).Draw(t, "ties")
		return use
	})
	rapid.Check(t, func(t *rapid.T) {
		uses := rapid.SliceOf(someUse).Draw(t, "uses")
		shuffled := slices.Clone(rapid.Permutation(uses).Draw(t, "shuffled"))
		byFile := func(a, b rename.Use) int { return strings.Compare(a.Finding.Path, b.Finding.Path) }
		slices.SortStableFunc(uses, byFile)
		slices.SortStableFunc(shuffled, func(a, b rename.Use) int { return byFile(b, a) })
		first := rename.Decide(uses, nil, rename.Options{})
		second := rename.Decide(shuffled, nil, rename.Options{})
		for _, name := range []string{"a", "b", "c"} {
			if first.Allow(name) != second.Allow(name) {
				t.Fatalf("whether %s may be renamed depends on the order of the uses", name)
			}
		}
	})
}

func TestGoClashes(t *testing.T) {
	const (
		variable = "package p\nvar gate int"
		field    = "package p\ntype T struct{ gate int }"
	)
	for _, test := range []struct {
		own, other string
		clash      bool
	}{
		{own: variable, other: "package p\nfunc door() {}", clash: true},
		{own: variable, other: "package p\nconst (\na, door = 1, 2\n)", clash: true},
		{own: variable, other: "package p\nimport \"x.io/door\"\nvar _ = door.New", clash: true},
		{own: variable, other: "package p\nfunc f( {\n}\nvar door int", clash: true},
		{own: variable, other: "package p\nfunc f() { door := 1 }"},
		{own: variable, other: "package p\nfunc (T) door() {}"},
		{own: variable, other: "package p_test\nvar door int"},
		{own: variable, other: ""},
		{own: field, other: "package p\nfunc (T) door() {}", clash: true},
		{own: field, other: "package p\ntype U struct{ *T; door int }", clash: true},
		{own: field, other: "package p\ntype U struct{ door int }"},
		{own: field, other: "package p\nfunc (U[K]) door() {}"},
		{own: field, other: "package p\nvar door int"},
	} {
		uses := []rename.Use{useAt("a.go", "gate", "door", rules.AsCode)}
		texts := map[string]string{"a.go": test.own, "b.go": test.other}
		_, obstacles := rename.Follow(uses, rename.Tree{
			Files: []string{"a.go", "b.go"},
			Read:  func(path string) *rules.File { return &rules.File{Path: path, Text: []byte(texts[path])} },
		}, rename.Options{})
		if (len(obstacles) > 0) != test.clash {
			t.Errorf("%q beside %q gives %v", test.own, test.other, obstacles)
		}
	}
}
