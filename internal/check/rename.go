package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// decideRenames takes the fix from each name that cannot be renamed everywhere.
// Unless the names are about to be renamed, it goes by the files of the run alone.
func (r *rootResult) decideRenames(ctx context.Context, renaming bool) error {
	uses := rename.UsesOf(r.Findings)
	var clashes []rename.Obstacle
	if renaming {
		if err := r.surveyRest(ctx); err != nil {
			return err
		}
		clashes = rename.GoClashes(uses, r.goFilesIn)
	}
	for i := range r.staying {
		use := rename.UseOf(&r.staying[i].Finding)
		use.Stays = r.staying[i].why
		uses = append(uses, use)
	}
	rename.Decide(uses, clashes).Attach(r.Findings)
	return nil
}

func (r *rootResult) goFilesIn(folder string) []*rules.File {
	return r.outcome.FilesIn(folder, func(path string) bool { return syntax.ByPath(path) == syntax.Go })
}

type ruleInFile struct{ rule, path string }

// surveyRest adds to the staying findings the uses in every other source file
// under the root: those outside the run, those that are excluded, and those where
// the rule does not apply.
func (r *rootResult) surveyRest(ctx context.Context) error {
	var renaming []*rules.Rule
	searched := map[ruleInFile]bool{}
	note := func(finding *rules.Finding) {
		if finding.Start.Line > 0 {
			searched[ruleInFile{rule: finding.Rule, path: finding.Path}] = true
		}
		rule := r.outcome.Config.Rule(finding.Rule)
		if finding.Rename != nil && finding.Fix != nil && !slices.Contains(renaming, rule) {
			renaming = append(renaming, rule)
		}
	}
	for i := range r.Findings {
		note(&r.Findings[i])
	}
	for i := range r.staying {
		note(&r.staying[i].Finding)
	}
	if len(renaming) == 0 {
		return nil
	}

	// A file of an unknown language may be a script, so only prose is left out.
	found, err := r.outcome.Survey(ctx, renaming, func(rule, path string) bool {
		return !syntax.ByPath(path).IsProse() && !searched[ruleInFile{rule: rule, path: path}]
	})
	for i := range found {
		finding := &found[i]
		if finding.Rule == config.Unreadable && syntax.ByPath(finding.Path).IsCode() {
			return fmt.Errorf("nothing was renamed, as a source file that may use the names cannot be read: %s %s",
				finding.Path, finding.Message)
		}
		r.leave(finding, r.whyNotFound(finding.Path))
	}
	return err
}

// whyNotFound says why the run itself did not report what a survey found in a file.
func (r *rootResult) whyNotFound(path string) string {
	switch {
	case r.outcome.Checked(path):
		return "where the rule does not apply"
	case r.outcome.Tree().Excluded(r.outcome.Root.ToRoot(path)):
		return "excluded"
	}
	return "outside this run"
}
