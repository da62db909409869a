package datafile_test

import (
	"testing"

	"github.com/driftvet/driftvet/internal/datafile"
	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/rules"
)

func FuzzParse(f *testing.F) {
	f.Add("a.*.b", `{"a": [{"b": "é\n"}, 1.10, null], /* c */ "d": {},}`)
	f.Add("**.b", "a: &x\n  - b: |\n      é\n  - {b: 'c', <<: *x}\n---\n? b\n: !!str \"d\"\r\n")
	f.Add(`a."b.c"`, "[a]\n\"b.c\" = [1, {d = '''e'''}]\n[[f.g]]\nh.i = 2020-01-01\n")
	f.Add("*\xc9", "a: b")
	f.Add("b", "--- &a\n---\nb: *a\n<<: *a\n")
	f.Fuzz(func(t *testing.T, keys, text string) {
		path, pathErr := datafile.ParsePath(keys)
		for _, name := range []string{"a.json", "a.yaml", "a.toml"} {
			documents, _ := datafile.Parse(&rules.File{Path: name, Text: []byte(text)}, datafile.FormatOf(name))
			marktest.CheckBounds(t, text, documents)
			for _, document := range documents {
				if pathErr == nil {
					marktest.CheckBounds(t, text, path.Select(document), document.Scalars())
				}
			}
		}
	})
}
