package check

import (
	"context"
	"math"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/rules"
)

// An Idle rule is one of the user's own that had nothing to check in a whole root.
type Idle struct {
	Rule  string
	Root  string
	Cause string
}

// account notes the rules that had nothing to check, which only a whole root can show.
func (r *rootResult) account() {
	if !r.outcome.IsWholeRoot() {
		return
	}
	for _, rule := range r.Rules {
		if !r.outcome.Config.IsUsersOwn(rule) {
			continue
		}
		for _, cause := range r.outcome.Account(rule, 1).Idle {
			r.Idle = append(r.Idle, Idle{Rule: rule.ID, Root: r.outcome.Root.Folder, Cause: cause})
		}
	}
	r.NothingApplied = len(r.Findings) == 0 && len(r.outcome.AppliedPacks()) == 0
}

// Accounts checks a whole root, and returns what each of its rules judged, by id.
func Accounts(ctx context.Context, roots *config.Roots, root *config.Root) (map[string]rules.Account, error) {
	scope := engine.Scope{Paths: []string{root.Folder}}
	outcomes, err := engine.Run(ctx, engine.Request{Tree: roots.Snapshot, Roots: roots, Scope: scope})
	accounts := map[string]rules.Account{}
	for _, outcome := range outcomes {
		for _, rule := range outcome.Rules {
			if outcome.Root == root && !rule.Checker.IsZero() {
				accounts[rule.ID] = outcome.Account(rule, math.MaxInt)
			}
		}
	}
	return accounts, err
}
