package guard_test

import (
	"path"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// A sample is a marked source with the rule of the built-in pack that it is for.
type sample struct {
	txtar.File
	checker rules.FileChecker
}

func samples(t testing.TB) []sample {
	pack, err := config.Pack("workspace-type")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for _, language := range []string{"python", "go", "javascript"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", language+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			all = append(all, sample{f, pack.Rule(path.Dir(f.Name)).Checker.File})
		}
	}
	return append(all, idioms(t)...)
}

func TestLanguages(t *testing.T) {
	for _, s := range samples(t) {
		marktest.Check(t, s.checker, s.Name, s.Data)
	}
}

func TestBrokenCode(t *testing.T) {
	all := samples(t)
	rapid.Check(t, func(t *rapid.T) {
		s := all[rapid.IntRange(0, len(all)-1).Draw(t, "sample")]
		marktest.CheckSound(t, s.checker, s.Name, marktest.Garbled(t, s.Data))
	})
}

func FuzzCheckFile(f *testing.F) {
	all := samples(f)
	for i, s := range all {
		f.Add(uint8(i), marktest.Text(s.Data))
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		s := all[int(which)%len(all)]
		marktest.CheckSound(t, s.checker, s.Name, text)
	})
}
