package lsp

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// textOf returns a file as the editor has it, or would have it on opening it.
func textOf(open documents, path string) ([]byte, error) {
	if doc := open.at(path); doc != nil {
		return doc.text, nil
	}
	raw, err := tree.ReadFile(tree.NewDisk(filepath.Dir(path)), filepath.Base(path), textfile.TextLimit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text := textfile.Decode(raw)
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("%s is not UTF-8, so an editor would misplace the edits; use the command line", path)
	}
	return text, nil
}

// editOfFix returns one fix as an edit, unless the client cannot make it.
func (s *server) editOfFix(open documents, base string, f *rules.Fix) (*workspaceEdit, bool) {
	if len(f.Moves) > 0 && !s.client.movesFiles {
		return nil, false
	}
	byPath := map[string][]rules.Edit{}
	for _, e := range f.Edits {
		path := filepath.Join(base, e.Path)
		byPath[path] = append(byPath[path], e)
	}
	edit := &workspaceEdit{}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		text, err := textOf(open, path)
		if err != nil {
			return nil, false
		}
		m := newMapper(text, s.client.positions)
		var edits []textEdit
		for _, e := range byPath[path] {
			edits = append(edits, textEdit{Range: m.rangeOfSpan(e.Span), NewText: e.New})
		}
		s.addEdits(edit, open, path, edits)
	}
	for _, move := range f.Moves {
		addMove(edit, open, filepath.Join(base, move.From), filepath.Join(base, move.To))
	}
	return edit, true
}

// editOfPlan returns all that a plan does as one edit: first the text of each file, and then the moves.
func (s *server) editOfPlan(open documents, base string, plan *fix.Plan) (*workspaceEdit, error) {
	planned, err := plan.Preview()
	if err != nil {
		return nil, err
	}
	if len(planned.Moved) > 0 && !s.client.movesFiles {
		return nil, fmt.Errorf("it moves %d files, which this editor cannot do; use `driftvet rename`", len(planned.Moved))
	}
	edit := &workspaceEdit{}
	for _, written := range slices.Sorted(maps.Keys(planned.Written)) {
		path := filepath.Join(base, cmp.Or(planned.Moved[written], written))
		before, err := textOf(open, path)
		if err != nil {
			return nil, err
		}
		after := slices.Concat(before[:markSize(before)], textfile.Decode(planned.Written[written]))
		if !bytes.Equal(before, after) {
			s.addEdits(edit, open, path, editsBetween(before, after, s.client.positions))
		}
	}
	for _, to := range slices.Sorted(maps.Keys(planned.Moved)) {
		addMove(edit, open, filepath.Join(base, planned.Moved[to]), filepath.Join(base, to))
	}
	return edit, nil
}

// addEdits names the version of an open document, if the client takes that. It then refuses edits for an older text.
func (s *server) addEdits(edit *workspaceEdit, open documents, path string, edits []textEdit) {
	target := &versionedDocument{URI: open.uriOf(path)}
	if doc := open.at(path); doc != nil {
		target.Version = &doc.version
	}
	if s.client.versionsEdits {
		edit.DocumentChanges = append(edit.DocumentChanges, documentChange{TextDocument: target, Edits: edits})
		return
	}
	if edit.Changes == nil {
		edit.Changes = map[string][]textEdit{}
	}
	edit.Changes[target.URI] = edits
}

func addMove(edit *workspaceEdit, open documents, from, to string) {
	move := documentChange{Kind: "rename", OldURI: open.uriOf(from), NewURI: open.uriOf(to)}
	edit.DocumentChanges = append(edit.DocumentChanges, move)
}
