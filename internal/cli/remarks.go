package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// mostUnreadNamed keeps a repository that has many such files from burying its findings.
const mostUnreadNamed = 20

// warnOfGaps names what went unchecked. Even --quiet does not hide that, since it would pass for clean.
func (c *Command) warnOfGaps(base string, result *check.Result) {
	shown := func(path string) string { return tree.Shown(filepath.Join(base, path)) }
	for i, file := range result.Unread {
		if i == mostUnreadNamed {
			c.notef("and %d more files were not read; --format json lists them all", len(result.Unread)-i)
			break
		}
		c.notef("%s was not read: %s", shown(file.Path), file.Reason)
	}
	for _, idle := range result.Idle {
		where := ""
		if idle.Root != "." {
			where = " in " + shown(idle.Root)
		}
		c.notef("%s had nothing to check%s: %s", idle.Rule, where, idle.Cause)
	}
}

// remark says what the findings alone would hide.
func (r *checkRun) remark(result *check.Result, pathsGiven bool) {
	isActive := func(rule *rules.Rule) bool { return !rule.Checker.IsZero() }
	switch {
	case len(result.Findings) > 0:
	case result.Files == 0 && len(result.Unread) > 0: // each has been named
	case result.Files == 0 && r.options.AboutChange():
		if pathsGiven { // A whole change may well touch no file that is checked.
			r.notef("nothing was checked: no file here has changed, or those that have are excluded")
		}
	case result.Files == 0:
		r.notef("nothing was checked: there is no text file here that is not excluded or ignored " +
			"(--verbose names those that were skipped)")
	case !slices.ContainsFunc(result.Rules, isActive):
		r.notef("no rule is active; add packs or rules to %s", config.FileName)
	case result.NothingApplied && len(result.Idle) == 0:
		r.notef("no rule applies to these files, as the default packs are for other projects; " +
			"try `driftvet --pack references` to find stale links and names, " +
			"`driftvet rename 'OLD=NEW'`, or `driftvet init` to write rules of your own")
	}
	r.noteNearMisses(result.NearMisses)
	if r.fixing.unsafe && r.fixing.fixes() == check.NoFixes {
		r.notef("--unsafe-fixes changes nothing without --fix or --diff")
	}
}

func (c *Command) noteNearMisses(count int) {
	if count > 0 {
		c.notef("a term is also part of %s; to match inside words, write '*OLD*=NEW', "+
			"and spare any name with --keep NAME", report.Plural(count, "longer word"))
	}
}

// guardsCommit reports whether a failure of this run would refuse a commit. Git
// names the index to its commit hooks, and the pre-commit framework marks its own.
func (r *checkRun) guardsCommit() bool {
	return r.options.Staged || os.Getenv("GIT_INDEX_FILE") != "" || underPreCommit()
}

// explainRefusal gives the reason for each rule that has a finding. Whoever is
// committing may never have heard of driftvet, or of the decision.
func (c *Command) explainRefusal(result *check.Result) {
	var first string
	for _, rule := range result.Rules {
		if !slices.ContainsFunc(result.Findings, func(finding rules.Finding) bool { return finding.Rule == rule.ID }) {
			continue
		}
		if first == "" {
			first = rule.ID
		}
		if rule.HasSummary() {
			c.notef("%s: %s", rule.ID, report.OneLine(rule.Summary))
		}
	}
	c.notef("to read more about a rule, run `driftvet explain %s`", first)
}
