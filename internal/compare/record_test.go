package compare_test

import (
	"testing"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/compare"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

func TestTypedFindingsAreRecordedApart(t *testing.T) {
	files := map[string]string{
		config.FileName: "rules: [{id: words, summary: Words, terms: [{old: white list}]}]",
		"a.go":          "package a // white list\nvar b int\n",
	}
	typed := (&rules.File{Path: "a.go", Text: []byte(files["a.go"])}).At(28, 29, "found with types")
	typed.Rule = "local/words"
	request := func(extra ...rules.Finding) engine.Request {
		selection, err := config.Select(config.Flags{})
		if err != nil {
			t.Fatal(err)
		}
		source := tree.NewMemory(files)
		roots := config.NewRoots(t.TempDir(), source, selection)
		return engine.Request{Tree: source, Roots: roots, Scope: engine.Scope{Paths: []string{"."}}, Extra: extra}
	}
	record := func(how compare.Recording, want int, extra ...rules.Finding) {
		t.Helper()
		records, err := how.Record(t.Context(), request(extra...))
		if err != nil || records[0].New.Count() != want {
			t.Fatalf("%+v: got %+v, %v; want %d findings", how, records, err, want)
		}
		files[config.BaselineName] = string(records[0].New.Marshal())
	}
	record(compare.Recording{Typed: true}, 2, typed)
	record(compare.Recording{Prune: true}, 2)
	result, err := check.Snapshot(t.Context(), check.Request{Request: request(typed)})
	if err != nil || result.Baselined != 2 || len(result.Findings) > 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	record(compare.Recording{Prune: true, Typed: true}, 1)
}
