package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A directive is a suppression with the finding that it is if it does no work.
type directive struct {
	rules     []string // none if it is malformed
	line      int      // that it covers; 0 for the whole file
	complaint rules.Finding
	done      bool // there is nothing to complain of
}

// directivesIn checks the form of a file's directives.
func (j *job) directivesIn(file *rules.File, parsed []suppress.Directive) []directive {
	directives := make([]directive, len(parsed))
	for i, p := range parsed {
		d := &directives[i]
		if fault := j.faultIn(p); fault != "" {
			d.complaint = file.At(p.Start, p.End, "this directive suppresses nothing: "+fault)
			d.complaint.Rule = config.BadIgnore
		} else {
			d.rules, d.done = p.Rules, !j.allRan(p.Rules, file.Path)
			d.complaint = file.At(p.Start, p.End, fmt.Sprintf("there is no finding of %s here; delete this directive", strings.Join(p.Rules, " or ")))
			d.complaint.Rule = config.UnusedIgnore
		}
		if d.complaint.Relocate(j.root.Outside); !p.WholeFile {
			d.line = max(p.Line, 1)
		}
	}
	return directives
}

func (j *job) faultIn(d suppress.Directive) string {
	if len(d.Rules) == 0 {
		return "write a rule and a reason after it"
	}
	for _, pattern := range d.Rules {
		if len(j.config.Named(pattern)) == 0 {
			return suggest.Unknown("rule", pattern, j.config.Choices())
		}
	}
	if d.Reason == "" {
		return "write a reason after the rule"
	}
	return ""
}

// allRan reports whether this run has seen every finding that a directive might be meant for.
func (j *job) allRan(patterns []string, path string) bool {
	for _, pattern := range patterns {
		for _, id := range j.config.Named(pattern) {
			i := slices.IndexFunc(j.plan.rules, func(r *planned) bool { return r.ID == id })
			if i < 0 {
				return false
			}
			// With types, go vet finds more of these than the engine can.
			if kind := j.plan.rules[i].Kind; (kind == "values" || kind == "machine") && syntax.ByPath(path) == syntax.Go {
				return false
			}
		}
	}
	return true
}

// readOtherDirectives adds the directives of the files that have findings and were not scanned.
func (j *job) readOtherDirectives(findings []rules.Finding) {
	seen := map[string]bool{}
	for i := range findings {
		path := findings[i].Path
		if _, scanned := slices.BinarySearch(j.files, path); scanned || seen[path] {
			continue
		}
		seen[path] = true
		if file := j.view.Read(j.root.Inside(path)); file != nil {
			for _, d := range j.directivesIn(file, suppress.Parse(file)) {
				d.done = true
				j.found.directives = append(j.found.directives, d)
			}
		}
	}
}

type lineOf struct {
	path string
	line int
}

// suppress turns the harvest into the result.
func (j *job) suppress() {
	covering := map[lineOf][]*directive{}
	for i := range j.found.directives {
		d := &j.found.directives[i]
		at := lineOf{d.complaint.Path, d.line}
		covering[at] = append(covering[at], d)
	}
	findings := j.sift(j.found.findings(), covering)
	var complaints []rules.Finding
	for _, d := range j.found.directives {
		if !d.done {
			complaints = append(complaints, d.complaint)
		}
	}
	findings = append(findings, j.sift(complaints, covering)...)
	rules.Sort(findings)
	// A file may be found unreadable twice, and a typed finding may repeat a plain one.
	j.result.Findings = slices.CompactFunc(findings, func(a, b rules.Finding) bool {
		return a.Span == b.Span && a.Rule == b.Rule && a.Path == b.Path && (a.Message == b.Message || a.Rule == config.Unreadable)
	})
	j.found = harvest{}
}

// sift gives findings their severity, and returns in the same memory those that are not suppressed.
func (j *job) sift(findings []rules.Finding, covering map[lineOf][]*directive) []rules.Finding {
	severities := map[string]rules.Severity{}
	for _, rule := range j.config.Rules {
		severities[rule.ID] = rule.Severity
	}
	kept := findings[:0]
	for i := range findings {
		f := &findings[i]
		switch f.Severity = severities[f.Rule]; {
		case f.Severity == rules.Off:
		case f.NearMiss:
			j.result.NearMisses++
		case len(covering) > 0 && covered(f, covering) || j.config.Ignores(f.Rule, j.root.Inside(f.Path)):
			j.result.Suppressed++
			j.leave(*f, "suppressed")
		default:
			kept = append(kept, *f)
		}
	}
	return kept
}

// covered reports whether a directive suppresses a finding, and marks each that does.
func covered(f *rules.Finding, covering map[lineOf][]*directive) bool {
	found := false
	for _, line := range [...]int{0, f.Start.Line, cmp.Or(f.End.Line, f.Start.Line)} {
		for _, d := range covering[lineOf{f.Path, line}] {
			if slices.ContainsFunc(d.rules, func(pattern string) bool { return config.Names(pattern, f.Rule) }) {
				d.done, found = true, true
			}
		}
	}
	return found
}
