package datafile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/datafile"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

var writers = map[syntax.Language]func(any) ([]byte, error){
	syntax.JSON: json.Marshal,
	syntax.YAML: yaml.Marshal,
	syntax.TOML: toml.Marshal,
}

// drawTable returns nested tables and lists, and notes each scalar under its path.
func drawTable(t *rapid.T, prefix string, depth int, scalars map[string]string) map[string]any {
	table := map[string]any{}
	for _, key := range rapid.SliceOfDistinct(rapid.SampledFrom([]string{"a", "é", "c d"}), rapid.ID).Draw(t, "keys") {
		switch rapid.IntRange(0, min(2, depth)).Draw(t, "shape") {
		case 0:
			scalars[prefix+key] = rapid.StringMatching(`[a-zé]{1,3}( [#:'"\n\\]?x)?`).Draw(t, "value")
			table[key] = scalars[prefix+key]
		case 1:
			table[key] = drawTable(t, prefix+key+".", depth-1, scalars)
		default:
			table[key] = []any{drawTable(t, prefix+key+".0.", depth-1, scalars), drawTable(t, prefix+key+".1.", 0, scalars)}
		}
	}
	return table
}

func TestEachValueIsFoundByItsPathAndAtItsPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scalars := map[string]string{}
		table := drawTable(t, "", 3, scalars)
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		for format, write := range writers {
			written, err := write(table)
			if err != nil {
				t.Fatal(err)
			}
			text := strings.ReplaceAll(string(written), "\n", lineEnd)
			documents, err := datafile.Parse(&rules.File{Text: []byte(text)}, format)
			if err != nil {
				t.Fatal(err)
			}
			for name, want := range scalars {
				path, err := datafile.ParsePath(name)
				if err != nil {
					t.Fatal(err)
				}
				found := path.Select(documents[0])
				if len(found) != 1 || found[0].Value == nil || found[0].Value.Text != want {
					t.Fatalf("%s of %q: got %+v, want %q", name, text, found, want)
				}
				source := text[found[0].Value.Start:found[0].Value.End]
				firstWord, _, _ := strings.Cut(want, " ")
				if !strings.Contains(source, firstWord) || (firstWord == want && source != want) {
					t.Fatalf("%s of %q is said to be written as %q", name, text, source)
				}
			}
		}
	})
}

func TestAnyTextGivesAFaultOrPlacesWithinIt(t *testing.T) {
	pieces := []string{
		"a", "é", "1", ": ", " = ", ".", ",", "\n", "\r", "  ", "- ", "? ", "[", "]", "[[a]]\n", "[a]\n", "{", "}", `"`, "'",
		"|", "&a ", "*a", "<<: ", "!t ", "#", "//", "---\n", "+++\n", "\u2028", `\`,
	}
	everything, err := datafile.ParsePath("**")
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "text"), "")
			for _, name := range []string{"a.json", "a.yaml", "a.toml", "a.md"} {
				documents, _ := datafile.Parse(&rules.File{Path: name, Text: []byte(text)}, datafile.FormatOf(name))
				for _, found := range everything.Select(documents[0]) {
					if found.Value.Start > found.Value.End || found.Value.End > len(text) {
						t.Fatalf("%q as %s has a value at %+v", text, name, found.Value)
					}
				}
			}
		}
	})
}
