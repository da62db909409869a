package lsp

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// pollInterval is how often the server looks whether a config has changed. Many clients watch no files.
const pollInterval = time.Second

// A checkQueue says that the documents must be checked again. The server's lock guards it.
type checkQueue struct {
	wake    chan struct{}      // holds a value while there is work
	changed []string           // the URIs that were opened, changed or closed, the latest last
	cancel  context.CancelFunc // ends the pass that is under way; may be nil
}

// restart drops the work under way, which is stale now. The URI, if any, is checked first.
func (q *checkQueue) restart(uri string) {
	if uri != "" {
		q.changed = append(slices.DeleteFunc(q.changed, func(other string) bool { return other == uri }), uri)
	}
	if q.cancel != nil {
		q.cancel()
	}
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// A diagnoser is the state of the goroutine that publishes diagnostics.
type diagnoser struct {
	*server
	published map[string][]diagnostic // by URI
	owed      map[string]bool         // the URIs that get an answer even if it is the same as the last
	watched   watchList
	shown     string // the last failure that the user was told of
}

// keepDiagnosing checks all open documents after each change, since any may bear on the others.
func (s *server) keepDiagnosing(ctx context.Context) {
	d := &diagnoser{server: s, published: map[string][]diagnostic{}, owed: map[string]bool{}}
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.checks.wake:
			d.pass(ctx)
		case <-poll.C:
			if d.watched.changed() {
				d.pass(ctx)
			}
		}
	}
}

// pass checks each open document, unless a change ends it first.
func (d *diagnoser) pass(ctx context.Context) {
	working, cancel := context.WithCancel(ctx)
	defer cancel()
	d.mu.Lock()
	d.checks.cancel = cancel
	changed := d.checks.changed
	d.checks.changed = nil
	open := maps.Clone(d.open)
	d.mu.Unlock()

	for _, uri := range changed {
		d.owed[uri] = true
		if open[uri] == nil {
			d.withdraw(uri)
		}
	}
	// The user is looking at the document that changed last.
	uris := slices.Sorted(maps.Keys(open))
	slices.SortStableFunc(uris, func(a, b string) int { return slices.Index(changed, b) - slices.Index(changed, a) })

	var watched watchList
	failure := ""
	for _, uri := range uris {
		doc := open[uri]
		watched.addConfigsAbove(doc.path)
		outcome, err := d.check(working, open, doc, check.NoFixes)
		if working.Err() != nil {
			return
		}
		if err != nil {
			failure = err.Error()
			watched.always = true // Nobody knows which files the answer depends on.
			d.publish(doc, []diagnostic{failureIn(doc, err)})
			continue
		}
		watched.add(outcome.RuleFiles...)
		d.publish(doc, d.diagnosticsOf(doc, outcome))
	}
	d.watched = watched
	d.tellOf(failure, open)
}

// check runs `driftvet check` on one document, with the text of all that are open.
func (s *server) check(ctx context.Context, open documents, doc *document, fixes check.Fixes) (*check.Outcome, error) {
	return check.Run(ctx, check.Options{
		Paths:   []string{doc.path},
		Rules:   s.Rules,
		Unsaved: open.unsaved(),
		Fixes:   fixes,
		Terse:   fixes == check.NoFixes, // A diagnostic is a place and a message.
	})
}

// findingsIn returns the findings of an outcome that are in a document.
func findingsIn(doc *document, outcome *check.Outcome) []*rules.Finding {
	path, _ := tree.Relative(outcome.Base, doc.path)
	var findings []*rules.Finding
	for i := range outcome.Findings {
		if outcome.Findings[i].Path == path {
			findings = append(findings, &outcome.Findings[i])
		}
	}
	return findings
}

func (d *diagnoser) diagnosticsOf(doc *document, outcome *check.Outcome) []diagnostic {
	diagnostics := []diagnostic{}
	findings := findingsIn(doc, outcome)
	if len(findings) > 0 {
		m := newMapper(doc.text, d.client.positions)
		for _, finding := range findings {
			diagnostics = append(diagnostics, diagnosticOf(finding, m))
		}
	}
	// An empty list would say that the text is clean.
	for _, unread := range outcome.Unread {
		message := "this file was not read: " + unread.Reason
		diagnostics = append(diagnostics, diagnostic{Severity: severityWarning, Source: "driftvet", Message: message})
	}
	return diagnostics
}

// diagnosticOf puts a finding about the whole file, or about its name, at the start of the text.
func diagnosticOf(finding *rules.Finding, m *mapper) diagnostic {
	d := diagnostic{Severity: severityWarning, Code: finding.Rule, Source: "driftvet", Message: finding.Message}
	if finding.Severity == rules.Error {
		d.Severity = severityError
	}
	if finding.Start.Line > 0 {
		d.Range = m.rangeOfSpan(finding.Span)
	}
	return d
}

// rangeOfSpan is for offsets in the text that rules see.
func (m *mapper) rangeOfSpan(span rules.Span) textRange {
	mark := markSize(m.text)
	return m.rangeOf(mark+span.Start.Offset, mark+span.End.Offset)
}

// failureIn shows that a document could not be checked. If the fault is in that
// very document, as in a config that is being typed, it marks the line.
func failureIn(doc *document, err error) diagnostic {
	d := diagnostic{Severity: severityError, Source: "driftvet", Message: "nothing was checked: " + err.Error()}
	if line, ok := lineOfFailure(doc, err.Error()); ok {
		d.Range = textRange{Start: position{Line: line - 1}, End: position{Line: line}}
	}
	return d
}

// lineOfFailure finds a document in a message that names places as FILE:LINE.
func lineOfFailure(doc *document, message string) (line int, ok bool) {
	place := regexp.MustCompile(`(?:^|\s)` + regexp.QuoteMeta(tree.Shown(doc.path)) + `:(\d+)`)
	match := place.FindStringSubmatch(message)
	if match == nil {
		return 0, false
	}
	line, err := strconv.Atoi(match[1])
	return line, err == nil && line > 0
}

// tellOf shows a failure once, unless the user can see it in the document that causes it.
func (d *diagnoser) tellOf(failure string, open documents) {
	wasShown := failure == d.shown
	d.shown = failure
	if failure == "" || wasShown {
		return
	}
	for _, doc := range open {
		if _, ok := lineOfFailure(doc, failure); ok {
			return
		}
	}
	d.show("driftvet: " + failure)
}

func (d *diagnoser) publish(doc *document, diagnostics []diagnostic) {
	if !d.owed[doc.uri] && slices.Equal(d.published[doc.uri], diagnostics) {
		return
	}
	delete(d.owed, doc.uri)
	d.published[doc.uri] = diagnostics
	params := publishParams{URI: doc.uri, Version: &doc.version, Diagnostics: diagnostics}
	d.send("textDocument/publishDiagnostics", params)
}

// withdraw takes back the diagnostics of a document that was closed, which nothing will keep true.
func (d *diagnoser) withdraw(uri string) {
	delete(d.owed, uri)
	delete(d.published, uri)
	d.send("textDocument/publishDiagnostics", publishParams{URI: uri, Diagnostics: []diagnostic{}})
}
