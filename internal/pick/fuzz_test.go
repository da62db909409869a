package pick_test

import (
	"testing"

	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/rules"
)

var forms = []string{
	`{match: '(\w+)\s*(\w*)$', as: '$2', except: b}`,
	`{match: '\w+', in: [comment, string, link]}`,
	`{match: '.+', in: [code, prose], lines: 3}`,
	`{match: '^.*\r?\n', within: {from: a, to: c}}`,
	`{key: '**', match: '\w+'}`,
	`{key: 'a.*'}`,
}

func FuzzPick(f *testing.F) {
	var pickers []*pick.Picker
	for _, source := range forms {
		entry, err := rules.ParseYAML("form.yaml", []byte(source))
		if err != nil {
			f.Fatal(err)
		}
		var form pick.Form
		if err := entry.Decode(&form); err != nil {
			f.Fatal(err)
		}
		picker, err := form.Picker(entry)
		if err != nil {
			f.Fatal(err)
		}
		pickers = append(pickers, picker)
	}
	f.Add("a:\r\n  - \"b\\n é\" # c\r\n  - |\r\n    d\r\n    e\r\n")
	f.Add("---\na: [b]\n---\n# a\n[b](c 'd') `e`\n<!-- c -->\n")
	f.Add("a = ['b', \"\"\"c\nd\"\"\"] # e\n")
	f.Add(`{"a": ["b\u00e9", 1]}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.py", "a.md", "a.yaml", "a.json", "a.toml"} {
			file := &rules.File{Path: path, Text: []byte(text)}
			for _, picker := range pickers {
				if !picker.Reads(path) {
					continue
				}
				picked := picker.Pick(file)
				marktest.CheckBounds(t, text, picked)
				for _, group := range picked.Groups {
					for _, value := range group.Values {
						value.Compared()
						marktest.CheckBounds(t, text, pick.At(file, &value.Span, "found"))
					}
				}
			}
		}
	})
}
