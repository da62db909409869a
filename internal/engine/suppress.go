package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// wholeFile stands, as a line number, for every line.
const wholeFile = 0

// A directive is a comment that suppresses findings.
type directive struct {
	rules  []string // ids and "pack/*"; none if it is malformed
	covers []suppress.Lines

	otherwise []suppress.Lines // see [suppress.Directive]
	used      bool

	// complaint is reported unless the directive is excused: by suppressing a
	// finding, or because this run cannot tell whether it would.
	complaint rules.Finding
	excused   bool
}

// directivesIn returns the directives of a file, with their form checked.
func (r *rootRun) directivesIn(file *rules.File) []directive {
	var directives []directive
	for _, parsed := range suppress.Parse(file) {
		d := directive{covers: parsed.Covers, otherwise: parsed.Otherwise}
		if parsed.WholeFile {
			d.covers = []suppress.Lines{{First: wholeFile, Last: wholeFile}}
		}
		fault := r.faultIn(parsed)
		if fault == "" {
			message := fmt.Sprintf("there is no finding of %s here; delete this directive", strings.Join(parsed.Rules, " or "))
			d.complaint = file.At(parsed.Start, parsed.End, message)
			d.complaint.Rule = config.UnusedIgnore
			d.rules = parsed.Rules
			d.excused = !r.seesAllFindings(parsed.Rules, file.Path)
		} else {
			d.complaint = file.At(parsed.Start, parsed.End, "this directive suppresses nothing: "+fault)
			d.complaint.Rule = config.BadIgnore
		}
		d.complaint.Relocate(r.root.ToTop)
		directives = append(directives, d)
	}
	return directives
}

// faultIn says what is wrong with the form of a directive, or returns "".
func (r *rootRun) faultIn(d suppress.Directive) string {
	if len(d.Rules) == 0 {
		return "write a rule and a reason after it"
	}
	for _, pattern := range d.Rules {
		if len(r.config.Named(pattern)) == 0 {
			return suggest.Unknown("rule", pattern, r.config.Choices())
		}
	}
	if d.Reason == "" {
		return "write a reason after the rule"
	}
	return ""
}

// seesAllFindings reports whether this run makes every finding that the rules could have in a file.
func (r *rootRun) seesAllFindings(patterns []string, path string) bool {
	for _, pattern := range patterns {
		for _, id := range r.config.Named(pattern) {
			rule := r.plan.rule(id)
			if rule == nil || rule.Checker.JudgesChange || rule.Checker.JudgesPast ||
				(rule.Checker.Typed && syntax.ByPath(path) == syntax.Go) {
				return false
			}
		}
	}
	return true
}

// collectDirectivesFor adds the directives of the files that have one of the findings and were not searched.
func (r *rootRun) collectDirectivesFor(findings []rules.Finding) {
	seen := map[string]bool{}
	for i := range findings {
		path := cmp.Or(findings[i].NeededBy, findings[i].Path)
		if seen[path] || tree.Contains(r.files, path) {
			continue
		}
		seen[path] = true
		file := r.view.Read(r.root.ToRoot(path))
		if file == nil {
			continue
		}
		for _, d := range r.directivesIn(file) {
			d.excused = true // the other rules have not seen this file
			r.collected.directives = append(r.collected.directives, d)
		}
	}
}

// A lineOfFile is a line number, or wholeFile, with its file.
type lineOfFile struct {
	path string
	line int
}

// A coverage gives the directives that cover each line. Those that cover the same
// lines share a group, so a long statement with many directives costs no more than its lines.
type coverage map[lineOfFile][]*directiveGroup

type directiveGroup struct {
	directives []*directive
	// suppresses remembers, by a rule's id, whether one of the directives names it.
	suppresses map[string]bool
}

func newCoverage(directives []directive) coverage {
	type linesOfFile struct {
		path string
		suppress.Lines
	}
	covered := coverage{}
	groups := map[linesOfFile]*directiveGroup{}
	for i := range directives {
		d := &directives[i]
		for _, lines := range d.covers {
			key := linesOfFile{path: d.complaint.Path, Lines: lines}
			if groups[key] == nil {
				groups[key] = &directiveGroup{}
				for line := lines.First; line <= lines.Last; line++ {
					at := lineOfFile{path: key.path, line: line}
					covered[at] = append(covered[at], groups[key])
				}
			}
			groups[key].directives = append(groups[key].directives, d)
		}
	}
	return covered
}

// suppresses reports whether a directive suppresses a finding, and excuses each that does.
func (c coverage) suppresses(finding *rules.Finding) bool {
	if len(c) == 0 {
		return false
	}
	lastLine := cmp.Or(finding.End.Line, finding.Start.Line)
	suppressed := false
	for _, line := range [...]int{wholeFile, finding.Start.Line, lastLine} {
		for _, group := range c[lineOfFile{path: cmp.Or(finding.NeededBy, finding.Path), line: line}] {
			if group.apply(finding.Rule) {
				suppressed = true
			}
		}
	}
	return suppressed
}

// apply reports whether some of the directives name a rule, and excuses those.
func (g *directiveGroup) apply(rule string) bool {
	if named, known := g.suppresses[rule]; known {
		return named
	}
	if g.suppresses == nil {
		g.suppresses = map[string]bool{}
	}
	g.suppresses[rule] = false
	namesRule := func(pattern string) bool { return config.PatternNames(pattern, rule) }
	for _, d := range g.directives {
		if slices.ContainsFunc(d.rules, namesRule) {
			d.used = true
			d.excused = true
			g.suppresses[rule] = true
		}
	}
	return g.suppresses[rule]
}

// suppress sorts what was collected into the findings of an outcome and the suppressed ones.
func (r *rootRun) suppress(outcome *Outcome) {
	findings := r.collected.findings()
	widenUnused(r.collected.directives, findings)
	covered := newCoverage(r.collected.directives)
	findings = r.dropSuppressed(findings, covered, outcome)

	var complaints []rules.Finding
	for _, d := range r.collected.directives {
		if !d.excused {
			complaints = append(complaints, d.complaint)
		}
	}
	if len(complaints) > 0 {
		findings = append(findings, r.dropSuppressed(complaints, covered, outcome)...)
		rules.Sort(findings)
	}
	outcome.Findings = findings
}

// widenUnused lets each directive that suppresses none of the findings cover the lines that it may have come from.
func widenUnused(directives []directive, findings []rules.Finding) {
	covered := newCoverage(directives)
	for i := range findings {
		covered.suppresses(&findings[i])
	}
	for i := range directives {
		d := &directives[i]
		if !d.used {
			d.covers = slices.Concat(d.covers, d.otherwise)
		}
	}
}

// isRepeat reports whether two findings say the same. A file may be found
// unreadable twice, and a finding made with types may repeat a plain one.
func isRepeat(a, b *rules.Finding) bool {
	samePlace := a.Span == b.Span && a.Rule == b.Rule && a.Path == b.Path
	return samePlace && (a.Message == b.Message || a.Rule == config.Unreadable)
}

// dropSuppressed gives sorted findings their severity, and returns those that are to be
// reported, each once and in the same memory. It notes the others in the outcome.
func (r *rootRun) dropSuppressed(findings []rules.Finding, covered coverage, outcome *Outcome) []rules.Finding {
	severities := map[string]rules.Severity{}
	noSuppress := map[string]bool{}
	for _, rule := range r.config.Rules {
		severities[rule.ID] = rule.Severity
		noSuppress[rule.ID] = rule.NoSuppress
	}
	kept := 0
	var latest struct { // neighbours mostly have one rule and one file
		rule, path string
		severity   rules.Severity
		isIgnored  bool
	}
	for i := range findings {
		finding := &findings[i]
		if finding.Rule != latest.rule || finding.Path != latest.path {
			latest.rule = finding.Rule
			latest.path = finding.Path
			latest.severity = severities[finding.Rule]
			latest.isIgnored = r.config.Ignores(finding.Rule, r.root.ToRoot(finding.Path))
		}
		finding.Severity = latest.severity
		if finding.Severity == rules.Off {
			continue
		}
		if covered.suppresses(finding) || latest.isIgnored {
			if !noSuppress[finding.Rule] {
				outcome.Suppressed = append(outcome.Suppressed, *finding)
				continue
			}
			finding.Message += " (this rule cannot be suppressed)"
		}
		if kept > 0 && isRepeat(&findings[kept-1], finding) {
			continue
		}
		if kept < i { // A finding is large, and mostly all are kept.
			findings[kept] = *finding
		}
		kept++
	}
	return findings[:kept]
}
