// Package compare tells old findings from new ones. A finding is old if the tree
// had it before the change that is being checked, or if a baseline holds it.
//
// It is the step after the engine, and runs the engine again where it needs the
// findings of another tree, or of files outside the run.
package compare

import (
	"context"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A Status says whether a finding is new and, if not, where it is known from.
type Status uint8

// The statuses. A finding that is both inherited and baselined counts as baselined.
const (
	New Status = iota
	Inherited
	Baselined
)

// Statuses returns, for each of the outcomes of a request, the status of each
// of its findings. With nil for baselines, no finding is baselined.
func Statuses(
	ctx context.Context, request engine.Request, outcomes []*engine.Outcome, baselines *Baselines,
) ([][]Status, error) {
	c := &comparison{Request: request, baselines: baselines, isDeleted: tree.Deleted(request.Tree)}
	inherited, err := c.inherited(ctx, outcomes)
	if err != nil {
		return nil, err
	}
	all := make([][]Status, len(outcomes))
	for i, outcome := range outcomes {
		baselined, err := c.baselined(ctx, outcome, inherited[i])
		if err != nil {
			return nil, err
		}
		all[i] = statusesOf(outcome, inherited[i], baselined)
	}
	return all, nil
}

// A comparison is the request whose findings are being compared.
type comparison struct {
	engine.Request
	baselines *Baselines
	isDeleted func(path string) bool
}

// statusesOf combines two lists that have an entry for each finding, or are nil.
func statusesOf(outcome *engine.Outcome, inherited, baselined []bool) []Status {
	statuses := make([]Status, len(outcome.Findings))
	for i := range statuses {
		finding := &outcome.Findings[i]
		switch {
		case baselined != nil && baselined[i] && mayBaseline(outcome, finding):
			statuses[i] = Baselined
		// A file that could not be read before may have gained any finding since.
		case inherited != nil && inherited[i] && finding.Rule != config.Unreadable:
			statuses[i] = Inherited
		}
	}
	return statuses
}

// findingsOf runs the engine, and returns the findings of all roots together.
func findingsOf(ctx context.Context, request engine.Request) ([]rules.Finding, error) {
	outcomes, err := engine.Run(ctx, request)
	return joinFindings(outcomes), err
}

func joinFindings(outcomes []*engine.Outcome) []rules.Finding {
	var findings []rules.Finding
	for _, outcome := range outcomes {
		findings = append(findings, outcome.Findings...)
	}
	return findings
}
