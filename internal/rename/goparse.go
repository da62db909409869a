package rename

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A goFile is one whose declarations have been parsed.
type goFile struct {
	*rules.File
	syntax    *ast.File
	positions *token.FileSet
	isWhole   bool // it parsed to its end
}

// parseDeclarations parses the files that may declare one of some names, or a type that inherits one.
func parseDeclarations(files []*rules.File, names map[string]bool) []goFile {
	words := slices.AppendSeq([]string{"type"}, maps.Keys(names))
	parsed := make([]goFile, len(files))
	var size int64
	for _, file := range files {
		size += int64(len(file.Text))
	}
	mode := parser.SkipObjectResolution
	const bytesToParseOne = 50
	if memory.Check("to parse them", bytesToParseOne*size) != nil {
		mode = parser.PackageClauseOnly
	}
	parallel.Job{Items: len(files), BatchSize: 1}.Each(func(batch parallel.Batch) {
		// A copy, so that its index is not kept.
		file := &rules.File{Path: files[batch.Start].Path, Text: files[batch.Start].Text}
		if !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(file.Text, []byte(word)) }) {
			return
		}
		positions := token.NewFileSet()
		tree, err := parser.ParseFile(positions, "", withoutBodies(file), mode)
		isWhole := err == nil && mode != parser.PackageClauseOnly
		parsed[batch.Start] = goFile{File: file, syntax: tree, positions: positions, isWhole: isWhole}
	})
	return slices.DeleteFunc(parsed, func(file goFile) bool { return file.File == nil })
}

// withoutBodies returns a Go file with only the line ends of each block and literal
// that declares no type. Those are most of a file, and of the time that it takes to parse.
func withoutBodies(file *rules.File) []byte {
	type braces struct {
		start int // of what is in them, in kept
		stays bool
	}
	const deepest = 64 // Each level goes over all that is within it again.
	var kept []byte
	var open []braces
	lastType := -1 // where kept has the latest keyword "type"
	done := 0      // how much of the text kept stands for
	for start, end := range codeOf(file) {
		code := file.Text[start:end]
		for at, c := range code {
			switch {
			case c == '{':
				kept = append(kept, file.Text[done:start+at+1]...)
				done = start + at + 1
				before := bytes.TrimSpace(code[:at]) // It is empty after a comment.
				hasMembers := len(before) == 0 || lexicon.EndsWith(before, "struct", "interface")
				open = append(open, braces{start: len(kept), stays: hasMembers || len(open) > deepest})
			case c == '}' && len(open) > 0:
				closed := open[len(open)-1]
				open = open[:len(open)-1]
				kept = append(kept, file.Text[done:start+at]...)
				done = start + at
				if !closed.stays && lastType < closed.start {
					lines := bytes.Count(kept[closed.start:], []byte("\n"))
					kept = append(kept[:closed.start], bytes.Repeat([]byte("\n"), lines)...)
				}
			case c == 'y' && at > 0 && lexicon.StartsWith(code[at-1:], "type") && lexicon.IsWhole(code, at-1, at+3):
				lastType = len(kept) + start + at - done
			}
		}
	}
	return append(kept, file.Text[done:]...)
}

// codeOf yields the start and end of what lies between a file's comments and strings.
func codeOf(file *rules.File) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for stretch := range syntax.StretchesAfter(file, 0) {
			if !yield(start, stretch.Start) {
				return
			}
			start = stretch.End
		}
		yield(start, len(file.Text))
	}
}
