package values

import (
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func load(t testing.TB) (*Checker, []txtar.File) {
	const text = `
name: house
rules:
  - id: levels
    values:
      - {name: log level, allow: [info, warn], renamed: {warning: warn}}
      - {name: audit log level, allow: [all]}
`
	pack, err := rules.LoadPack("house.yaml", []byte(text), []rules.Kind{Kind()})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := txtar.ParseFile("testdata/languages.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return pack.Rules[0].Checker.File.(*Checker), archive.Files
}

func TestLanguages(t *testing.T) {
	checker, files := load(t)
	for _, f := range files {
		marktest.Check(t, checker, f.Name, f.Data)
	}
}

func TestJudge(t *testing.T) {
	checker, _ := load(t)
	for _, c := range []struct {
		name, value, replacement string
		stale                    bool
	}{
		{"LogLevel", "warning", "warn", true},
		{"DEFAULT_LOG_LEVEL", " Info", "info", true},
		{"logLevel", "loud", "", true},
		{"logLevel", "info", "", false},
		{"logLevel", "", "", false},
		{"logLevelName", "loud", "", false},
		{"auditLogLevel", "all", "", false},
		{"auditLogLevel", "info", "", true},
	} {
		verdict, stale := checker.Judge(c.name, c.value)
		if stale != c.stale || verdict.Replacement != c.replacement {
			t.Errorf("Judge(%q, %q) = %+v, %v", c.name, c.value, verdict, stale)
		}
	}
}

func TestBrokenCode(t *testing.T) {
	checker, files := load(t)
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(files).Draw(t, "file")
		marktest.CheckSound(t, checker, f.Name, marktest.Garbled(t, f.Data))
	})
}

func FuzzCheckFile(f *testing.F) {
	checker, files := load(f)
	for i, file := range files {
		f.Add(uint8(i), marktest.Text(file.Data))
	}
	f.Fuzz(func(t *testing.T, language uint8, text []byte) {
		marktest.CheckSound(t, checker, files[int(language)%len(files)].Name, text)
	})
}
