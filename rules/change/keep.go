package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// This file has the demands that keep what a file already holds.

func (e *entry) judgeFrozen(r *revision) (rules.Finding, bool) {
	switch r.action {
	case added:
		return rules.Finding{}, false
	case deleted:
		return r.finding(noLine, e.Message("this file is frozen, and was moved or deleted", "put it back")), true
	}
	message := e.Message("this file is frozen, and was edited", "undo that, and add a new file instead")
	return r.finding(commonStart(r.before[0].lines(), r.now.lines()), message), true
}

// commonStart returns how many lines two texts share at their start.
func commonStart(a, b []string) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

func (e *entry) judgeAppendOnly(r *revision) (rules.Finding, bool) {
	const rule = "this file may only grow at its end, "
	switch r.action {
	case added:
		return rules.Finding{}, false
	case deleted:
		return r.finding(noLine, e.Message(rule+"and was moved or deleted", "put it back")), true
	}
	now := r.now.lines()
	for _, version := range r.before {
		old := version.lines()
		kept := commonStart(old, now)
		// Where both sides of a merge have added lines, those of one must give way to the other's.
		if kept == len(old) || (len(r.before) > 1 && holdsInOrder(now, old)) {
			continue
		}
		problem := fmt.Sprintf("%sand its line %d was %s", rule, kept+1, quote.Text(old[kept]))
		return r.finding(kept, e.Message(problem, "put that back, and add new lines last")), true
	}
	return rules.Finding{}, false
}

// holdsInOrder reports whether lines has all of wanted in their order, perhaps with others between.
func holdsInOrder(lines, wanted []string) bool {
	for _, line := range lines {
		if len(wanted) > 0 && line == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// A part runs from a line that matches "from" up to the next that matches "from" or "to".
type part struct {
	start int // the index of its first line
	lines []string
}

func (p part) text() string { return strings.Join(p.lines, "\n") }

func (e *entry) partsOf(lines []string) []part {
	endsPart := func(line string) bool { return e.from.MatchString(line) || (e.to != nil && e.to.MatchString(line)) }
	var parts []part
	for start, line := range lines {
		if !e.from.MatchString(line) {
			continue
		}
		end := len(lines)
		length := slices.IndexFunc(lines[start+1:], endsPart)
		if length >= 0 {
			end = start + 1 + length
		}
		body := withoutEmptyEnd(lines[start+1 : end])
		parts = append(parts, part{start: start, lines: lines[start : start+1+len(body)]})
	}
	return parts
}

// judgeParts lets new parts come. In a merge, it is enough that the parts of one side are all kept.
func (e *entry) judgeParts(r *revision) (rules.Finding, bool) {
	now := e.partsOf(r.now.lines())
	var lost []part
	for _, version := range r.before {
		missing := partsMissingFrom(now, e.partsOf(version.lines()))
		if len(missing) == 0 {
			return rules.Finding{}, false
		}
		lost = append(lost, missing[0])
	}
	if len(lost) == 0 {
		return rules.Finding{}, false
	}
	old := lost[0]
	problem := fmt.Sprintf("the part that starts with %s is frozen, and was ", quote.Text(old.lines[0]))
	i := slices.IndexFunc(now, func(p part) bool { return p.lines[0] == old.lines[0] })
	if i < 0 {
		return r.finding(noLine, e.Message(problem+"retitled or deleted", "put it back")), true
	}
	line := now[i].start + min(commonStart(old.lines, now[i].lines), len(now[i].lines)-1)
	return r.finding(line, e.Message(problem+"edited", "undo that")), true
}

// partsMissingFrom returns those of the wanted parts that are not among the others.
func partsMissingFrom(parts, wanted []part) []part {
	counts := map[string]int{}
	for _, p := range parts {
		counts[p.text()]++
	}
	return slices.DeleteFunc(wanted, func(p part) bool {
		counts[p.text()]--
		return counts[p.text()] >= 0
	})
}
