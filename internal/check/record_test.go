package check_test

import (
	"testing"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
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
	request := func(extra ...rules.Finding) check.Request {
		selection, err := config.Select(config.Flags{})
		if err != nil {
			t.Fatal(err)
		}
		source := tree.NewMemory(files)
		return check.Request{Tree: source, Roots: config.NewRoots(t.TempDir(), source, selection), Paths: []string{"."}, Extra: extra}
	}
	record := func(how check.Recording, want int, extra ...rules.Finding) {
		t.Helper()
		records, err := how.Record(request(extra...))
		if err != nil || records[0].New.Count() != want {
			t.Fatalf("%+v: got %+v, %v; want %d findings", how, records, err, want)
		}
		files[config.BaselineName] = string(records[0].New.Marshal())
	}
	record(check.Recording{Typed: true}, 2, typed)
	record(check.Recording{Prune: true}, 2)
	if result, err := check.Run(request(typed)); err != nil || result.Baselined != 2 || len(result.Findings) > 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	record(check.Recording{Prune: true, Typed: true}, 1)
}
