package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// mostFindingsServed bounds the menu when a selection takes in many findings.
const mostFindingsServed = 20

// codeActions returns what can be done about the findings in a range of a document.
func (s *server) codeActions(ctx context.Context, open documents, params codeActionParams) ([]codeAction, error) {
	actions := []codeAction{}
	doc := open[params.TextDocument.URI]
	if doc == nil {
		return actions, nil
	}
	outcome, err := s.check(ctx, open, doc, check.SafeFixes)
	if err != nil {
		return actions, nil //nolint:nilerr // The diagnostics say what is wrong.
	}
	if wants(params, kindQuickFix) {
		m := newMapper(doc.text, s.client.positions)
		for _, finding := range findingsWithin(findingsIn(doc, outcome), m, params.Range) {
			for _, action := range s.actionsFor(ctx, open, doc, outcome.Base, finding) {
				action.Kind = kindQuickFix
				action.Diagnostics = []diagnostic{diagnosticOf(finding, m)}
				actions = append(actions, action)
			}
		}
	}
	if wants(params, kindFixAll) && len(outcome.Plan.Findings()) > 0 {
		edit, err := s.editOfPlan(open, outcome.Base, outcome.Plan)
		if err != nil {
			return nil, err
		}
		actions = append(actions, codeAction{Title: "Make all the safe fixes in this file", Kind: kindFixAll, Edit: edit})
	}
	return actions, nil
}

// wants reports whether a request takes in a kind. Kinds nest, so "source" takes in "source.fixAll".
func wants(params codeActionParams, kind string) bool {
	takesIn := func(only string) bool { return only == "" || strings.HasPrefix(kind+".", only+".") }
	return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, takesIn)
}

// findingsWithin returns the findings that touch a range.
func findingsWithin(findings []*rules.Finding, m *mapper, r textRange) []*rules.Finding {
	mark := markSize(m.text)
	start := m.offsetOf(r.Start) - mark
	end := max(0, m.offsetOf(r.End)-mark)
	outside := func(finding *rules.Finding) bool { return finding.End.Offset < start || end < finding.Start.Offset }
	findings = slices.DeleteFunc(findings, outside)
	return findings[:min(len(findings), mostFindingsServed)]
}

// actionsFor returns a finding's fix or rename, and its directive, as far as it has them.
func (s *server) actionsFor(
	ctx context.Context, open documents, doc *document, base string, finding *rules.Finding,
) []codeAction {
	var actions []codeAction
	switch {
	// To change one use of a name would break the others. What holds it back in this
	// file alone may not hold for a rename of the whole root, which can move files.
	case finding.Rename != nil && finding.Rename.New != "":
		if action, ok := s.renameAction(ctx, open, doc, finding); ok {
			actions = append(actions, action)
		}
	case finding.Fix != nil:
		if edit, ok := s.editOfFix(open, base, finding.Fix); ok {
			actions = append(actions, codeAction{Title: titleOfFix(finding), IsPreferred: finding.Fix.Safe, Edit: edit})
		}
	}
	if finding.Start.Line == 0 || finding.Rule == config.BadIgnore || finding.Rule == config.UnusedIgnore {
		return actions
	}
	if directive, ok := directiveFor(&rules.File{Path: finding.Path, Text: textfile.Decode(doc.text)}, finding); ok {
		at := markSize(doc.text) + directive.offset
		insert := textEdit{Range: newMapper(doc.text, s.client.positions).rangeOf(at, at), NewText: directive.text}
		edit := &workspaceEdit{}
		s.addEdits(edit, open, doc.path, []textEdit{insert})
		actions = append(actions, codeAction{Title: "Ignore " + finding.Rule + " here, with a reason", Edit: edit})
	}
	return actions
}

func titleOfFix(finding *rules.Finding) string {
	title := "Fix " + finding.Rule
	switch {
	case len(finding.Fix.Moves) > 0:
		title = "Move to " + finding.Fix.Moves[0].To
	case finding.Replacement != "":
		title = "Replace with " + quote.Text(finding.Replacement)
	}
	if !finding.Fix.Safe {
		title += " (unsafe)"
	}
	return title
}
