package fix

import (
	"bytes"
	"cmp"
	"go/format"
	"maps"
	"path"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// KeepGoFormatted adds a round that formats each Go file that gofmt accepts now, but would not
// after the plan: a longer name shifts the columns beside it, and a new path sorts elsewhere.
// That round mends no finding.
func (p *Plan) KeepGoFormatted() {
	isGo := func(f *file) bool { return path.Ext(f.path) == ".go" }
	if !slices.ContainsFunc(p.rounds, func(r *round) bool { return slices.ContainsFunc(r.files, isGo) }) {
		return
	}
	pending, failure := p.Preview()
	if failure != nil {
		return // Diff and Apply report it
	}
	var goFiles []string
	largest := 0
	for _, name := range slices.Sorted(maps.Keys(pending.Written)) {
		if path.Ext(name) == ".go" {
			goFiles = append(goFiles, name)
			largest = max(largest, len(pending.Written[name]))
		}
	}
	const bytesToFormatOne = 100
	if p.checkRoom(bytesToFormatOne*int64(largest)) != nil {
		return
	}
	disk := tree.NewDisk(p.base)
	var layouts []rules.Finding
	for _, name := range goFiles {
		after := &rules.File{Path: name, Text: pending.Written[name]}
		formatted, err := format.Source(after.Text)
		if err != nil || bytes.Equal(formatted, after.Text) {
			continue
		}
		before, err := tree.ReadFile(disk, cmp.Or(pending.Moved[name], name), textfile.TextLimit)
		if err != nil || !isFormatted(before) {
			continue
		}
		fix := &rules.Fix{Safe: true}
		for _, change := range udiff.Lines(string(after.Text), string(formatted)) {
			fix.Edits = append(fix.Edits, after.Edit(change.Start, change.End, change.New))
		}
		layouts = append(layouts, rules.Finding{Path: name, Fix: fix})
	}
	if len(p.Add(layouts)) > 0 {
		p.rounds[len(p.rounds)-1].mends = nil
	}
}

func isFormatted(source []byte) bool {
	formatted, err := format.Source(source)
	return err == nil && bytes.Equal(formatted, source)
}
