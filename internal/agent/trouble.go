package agent

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Hosts cut a longer text, or put it in a file that the agent may not read. The
// limits are in bytes, of which a character has at least one.
const (
	longestText = 8000
	longestLine = 700
)

// Trouble checks what has changed since a revision in the repositories around some
// folders. It describes the new errors, and any check that could not run, as facts
// and not as orders. It returns "" if there are none.
func Trouble(ctx context.Context, folders []string, since string, flags config.Flags) string {
	t := text{since: since}
	seen := map[string]bool{}
	for _, folder := range folders {
		outcome, err := checkRepository(ctx, folder, since, flags, seen)
		switch {
		case err != nil:
			t.addFailure(err)
		case outcome != nil:
			t.addErrors(outcome, folder, len(folders) > 1)
		}
	}
	return t.String()
}

// Failure describes a check that could not be started.
func Failure(err error) string {
	var t text
	t.addFailure(err)
	return t.String()
}

// checkRepository returns no outcome for a repository that has been seen.
func checkRepository(
	ctx context.Context, folder, since string, flags config.Flags, seen map[string]bool,
) (*check.Outcome, error) {
	location, err := config.LocateOne(folder)
	if err != nil {
		return nil, err
	}
	if seen[location.Top] {
		return nil, nil
	}
	seen[location.Top] = true
	if since == "HEAD" && location.Repo != nil && !location.Repo.HasCommit("HEAD") {
		since = "" // Before the first commit, everything is new.
	}
	return check.Run(ctx, check.Options{Paths: []string{location.Top}, Rules: flags, Since: since})
}

// A text gathers lines as long as there is room, and counts the errors that there is none for.
type text struct {
	since   string // the revision that the changes are counted from
	lines   []string
	size    int
	leftOut int
}

// add adds all of the lines or none, and reports which.
func (t *text) add(lines ...string) bool {
	const roomForLastLine = 200
	size := 0
	for i, line := range lines {
		lines[i] = clip(report.OneLine(line))
		size += len(lines[i]) + len("\n")
	}
	if t.size+size > longestText-roomForLastLine {
		return false
	}
	t.lines = append(t.lines, lines...)
	t.size += size
	return true
}

func clip(line string) string {
	if len(line) <= longestLine {
		return line
	}
	return strings.ToValidUTF8(line[:longestLine], "") + "…"
}

func (t *text) addFailure(err error) {
	if !t.add("driftvet could not check the changes, so they are unchecked: " + err.Error()) {
		t.leftOut++
	}
}

// addErrors gives each rule's reason with the first of its findings. Paths are from the
// folder that the agent is in, unless there are several such.
func (t *text) addErrors(outcome *check.Outcome, folder string, absolute bool) {
	isWarning := func(finding rules.Finding) bool { return finding.Severity != rules.Error }
	errors := slices.DeleteFunc(outcome.Findings, isWarning)
	if len(errors) == 0 {
		return
	}
	t.add(fmt.Sprintf("driftvet found %s in the changes since %s.", report.Plural(len(errors), "new error"), t.since))
	folder, _ = tree.Resolve(folder) // The check has done that too.
	explained := map[string]bool{}
	for _, finding := range errors {
		path := filepath.Join(outcome.Base, finding.Path)
		if !absolute {
			path, _ = tree.Relative(folder, path)
		}
		if finding.Start.Line > 0 {
			path += fmt.Sprintf(":%d:%d", finding.Start.Line, finding.Start.Column)
		}
		lines := []string{fmt.Sprintf("%s: %s [%s]", path, finding.Message, finding.Rule)}
		if !explained[finding.Rule] {
			lines = append(lines, reasonFor(finding.Rule, outcome.Rules)...)
		}
		if t.leftOut > 0 || !t.add(lines...) {
			t.leftOut++
		}
		explained[finding.Rule] = true
	}
}

// reasonFor returns a line with a rule's summary and help, if it has either.
func reasonFor(id string, ran []*rules.Rule) []string {
	rule := ran[slices.IndexFunc(ran, func(rule *rules.Rule) bool { return rule.ID == id })]
	reason := rule.Help
	if rule.HasSummary() {
		reason = strings.TrimSuffix(rule.Summary, ".") + ". " + reason
	}
	if reason == "" {
		return nil
	}
	return []string{"  The reason for " + id + ": " + strings.Join(strings.Fields(reason), " ")}
}

func (t *text) String() string {
	lines := t.lines
	if t.leftOut > 0 {
		const more = "There is no room here for %d more; `driftvet check --since %s` lists them all."
		lines = append(lines, fmt.Sprintf(more, t.leftOut, quote.Clip(t.since)))
	}
	return strings.Join(lines, "\n")
}
