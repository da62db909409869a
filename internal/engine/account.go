package engine

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// IsWholeRoot reports whether the run showed every file of the root to every rule.
// Only then can a rule be said to have had nothing to check.
func (o *Outcome) IsWholeRoot() bool {
	return o.run.Change == nil && o.run.Only == nil && o.run.covers(o.Root.Folder)
}

// Account says how many files of the run a rule judged, and why it had nothing to
// judge, if so. It may stop counting once it has reached enough.
func (o *Outcome) Account(rule *rules.Rule, enough int) rules.Account {
	r := o.run
	if r.waitsInVain(rule) {
		return rules.Account{Idle: []string{"its pack is not named, and there is no sign of its project"}}
	}
	if rule.Checker.Account != nil {
		return rule.Checker.Account(r.view)
	}
	planned := r.plan.rule(rule.ID)
	looksAtNames := rule.Checker.File == nil && rule.Checker.Folder == nil
	matches := false
	readable := 0
	for _, path := range r.view.Focus() {
		isReadable := looksAtNames || planned.reads(path) || planned.readsTogether(path)
		// Once some path has matched, one that the rule cannot read tells nothing more.
		if (matches && !isReadable) || !rule.Applies(path) || r.config.Owns(path) {
			continue
		}
		matches = true
		if isReadable {
			readable++
		}
		if readable == enough {
			break
		}
	}
	switch {
	case !matches:
		return rules.Account{Idle: []string{"its paths match no file"}}
	case readable == 0:
		return rules.Account{Idle: []string{"a " + rule.Kind + " rule can read none of the files that its paths match"}}
	case rule.Checker.Seeks == "":
		return rules.Account{Files: readable}
	case r.judged[rule.ID] == 0:
		return rules.Account{Idle: []string{"it met no " + rule.Checker.Seeks}}
	}
	return rules.Account{Files: r.judged[rule.ID]}
}

// AppliedPacks returns the packs that have work in the files of the run: one of
// their rules had something to judge, and was not waiting for a sign in vain.
func (o *Outcome) AppliedPacks() []string {
	var packs []string
	for _, rule := range o.Rules {
		if rule.Checker.IsZero() || slices.Contains(packs, rule.Pack()) {
			continue
		}
		account := o.Account(rule, 1)
		if account.Files > 0 || len(account.Idle) == 0 {
			packs = append(packs, rule.Pack())
		}
	}
	return packs
}

// waitsInVain reports whether a rule would apply to any file, but for a sign that
// no text has. One that applies only to files of a sort, and has met some, has work.
func (r *rootRun) waitsInVain(rule *rules.Rule) bool {
	pack := r.dormantPackOf(rule)
	if pack == nil {
		return false
	}
	planned := r.plan.rule(rule.ID)
	if planned.hasNoCues || (rule.Checker.Account != nil && !planned.isConditional()) {
		return false
	}
	return r.judged[pack.Probe.ID] == 0
}
