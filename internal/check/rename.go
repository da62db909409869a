package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/terms"
)

// Why a run leaves a use as it is.
var (
	suppressed   = &rename.Stay{Reason: "suppressed", Release: "remove its directive, or its entry under `ignore`"}
	baselined    = &rename.Stay{Reason: "baselined", Release: "add --no-baseline"}
	inherited    = &rename.Stay{Reason: "older than this change", Release: "leave out --since"}
	spared       = &rename.Stay{Reason: "spared by --only or --keep", Release: "choose both names, or neither"}
	excluded     = &rename.Stay{Reason: "excluded", Release: "take its file out of `exclude`"}
	outsideRun   = &rename.Stay{Reason: "outside this run", Release: "add its file to the PATHs"}
	offDisk      = &rename.Stay{Reason: "outside the sparse checkout", Release: "run `git sparse-checkout disable`"}
	outsideRule  = &rename.Stay{Reason: "where the rule does not apply", Release: "widen the rule's `paths` or `when`"}
	inUnreadFile = &rename.Stay{Reason: "in a file with NUL bytes", Release: "write them as escapes, or save it as UTF-8"}
)

// RetiresTerms reports whether a rule is of the kind whose findings a rename mends.
func RetiresTerms(rule *rules.Rule) bool { return rule.Kind == terms.Kind().Key }

func isAboutNoTerm(finding rules.Finding) bool { return finding.Term == "" && finding.Place == "" }

// decideRenames takes the fix from each name that cannot be renamed everywhere.
// Unless the names are about to be renamed, it goes by the files of the run alone.
func (r *rootResult) decideRenames(ctx context.Context, request Request) error {
	r.spare(request.Rename.Spares)
	if request.Renaming {
		if err := r.surveyRest(ctx, request.Tree); err != nil {
			return err
		}
		rename.Adopt(r.Findings)
	}
	var uses []rename.Use
	var repeats rename.Repeats
	if request.Terse != nil {
		uses, repeats = rename.DistinctUsesOf(r.Findings)
	} else {
		uses = rename.UsesOf(r.Findings)
	}
	reported := len(uses)
	for i := range r.staying {
		use := rename.UseOf(&r.staying[i].Finding)
		use.Stays = r.staying[i].why
		uses = append(uses, use)
	}
	var clashes []rename.Obstacle
	if request.Renaming {
		uses, clashes = rename.Follow(uses, r.treeToFollow(request.Tree, request.Roots.Top), request.Rename)
	}
	if err := r.spareFrozen(request.Tree); err != nil {
		return err
	}
	for i := range uses[:reported] {
		uses[i].Rename = uses[i].Finding.Rename // A frozen one has been replaced.
	}
	rename.Decide(uses, clashes, request.Rename).Attach(uses[:reported])
	repeats.Attach()
	rename.JoinMoves(r.Findings)
	return nil
}

// spare takes the findings that the user does not want mended out of the result.
func (r *rootResult) spare(spares func(*rules.Finding) bool) {
	if spares == nil {
		return
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) bool {
		if finding.Rule == config.Unreadable || !spares(&finding) {
			return false
		}
		r.leave(&finding, spared)
		return true
	})
}

type ruleInFile struct{ rule, path string }

// surveyRest adds to the staying findings the uses in every other source file
// under the root: those outside the run, those that are excluded, and those where
// the rule does not apply.
func (r *rootResult) surveyRest(ctx context.Context, snapshot tree.Snapshot) error {
	var renaming []*rules.Rule
	searched := map[ruleInFile]bool{}
	named := map[string]bool{} // the files and whole folders of the run whose names hold a term
	note := func(finding *rules.Finding) {
		if finding.Start.Line > 0 {
			searched[ruleInFile{rule: finding.Rule, path: finding.Path}] = true
		} else if finding.Place == finding.Path || r.outcome.Tree().Covers(r.outcome.Root.ToRoot(finding.Place)) {
			named[finding.Place] = true
		}
		rule := r.outcome.Config.Rule(finding.Rule)
		if finding.Rename != nil && !slices.Contains(renaming, rule) {
			renaming = append(renaming, rule)
		}
	}
	unread := map[string]bool{}
	for _, file := range r.Unread {
		unread[file.Path] = true
	}
	for i := range r.Findings {
		note(&r.Findings[i])
		if r.Findings[i].Rule == config.Unreadable {
			unread[r.Findings[i].Path] = true
		}
	}
	for i := range r.staying {
		note(&r.staying[i].Finding)
	}
	if len(renaming) == 0 {
		return nil
	}

	mayMove := r.mayMove()
	found, err := r.outcome.Survey(ctx, renaming, func(rule *rules.Rule, path string) bool {
		if r.outcome.Saw(rule, path) && !unread[path] {
			return false
		}
		// A file of an unknown language may be a script, so only prose is left out, unless it may link to what moves.
		isIdle := syntax.ByPath(path).IsProse() && !mayMove
		isOthers := refs.IsVendored(path) && !r.outcome.Checked(path)
		return !isIdle && !isOthers && !searched[ruleInFile{rule: rule.ID, path: path}]
	})
	for i := range found {
		finding := &found[i]
		if finding.Rule == config.Unreadable && syntax.ByPath(finding.Path).IsCode() {
			return fmt.Errorf("nothing was renamed, as a source file that may use the names cannot be read: %s %s",
				finding.Path, finding.Message)
		}
		switch {
		case finding.Place == "":
			r.leave(finding, r.whyNotFound(snapshot, finding.Path, unread[finding.Path]))
		case named[finding.Place], refs.IsVendored(finding.Place):
		case finding.Place != finding.Path && r.outcome.Checked(finding.Path):
			r.leave(finding, outsideRun) // the run has only a part of the folder
		default:
			r.leave(finding, r.whyNotFound(snapshot, finding.Path, false))
		}
	}
	return err
}

// whyNotFound says why the run itself did not report what a survey found in a file.
func (r *rootResult) whyNotFound(snapshot tree.Snapshot, path string, unread bool) *rename.Stay {
	switch {
	case unread:
		return inUnreadFile
	case tree.OffDisk(snapshot, path):
		return offDisk
	case r.outcome.Checked(path):
		return outsideRule
	case r.outcome.Tree().Excluded(r.outcome.Root.ToRoot(path)):
		return excluded
	}
	return outsideRun
}
