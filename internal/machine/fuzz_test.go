package machine

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/rules"
)

// FuzzReaders reads any text as code and as each sort of document, as init and "source" do.
func FuzzReaders(f *testing.F) {
	for _, table := range tablesOfOneMachine {
		extension, text, _ := strings.Cut(table, " ")
		f.Add(extension, text)
	}
	for _, document := range slices.Sorted(maps.Values(documents)) {
		f.Add("md", intro+strings.ReplaceAll(document, "‼", ""))
	}
	f.Add("puml", "@startuml\nstate \"A b\" as A\n[*] --> A\nA -left-> B : go [ok]\nstate B {\nC --> D\n}\n@enduml\n")
	f.Add("dot", "digraph states { a [label=\"A\"]; a -> {b c} -> d [label=go] // e\n}")
	f.Add("mmd", "flowchart LR\nA[a] -->|go| B(b) & C -.-> D\n")
	m := modes(f)
	f.Fuzz(func(t *testing.T, extension, text string) {
		file := &rules.File{Path: "states." + extension, Text: []byte(text)}
		Propose(WrittenIn(file))
		marktest.CheckBounds(t, text, machinesIn(file), check(m, file.Path, text))
	})
}
