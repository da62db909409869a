package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/rules"
)

// A renameJob says which finding an action is to rename. It goes to the client and back.
type renameJob struct {
	URI    string `json:"uri"`
	Name   string `json:"name"`
	Offset int    `json:"offset"`
}

// renameAction offers the whole rename of a finding's name. That takes a search of
// the root, so it waits until the user has chosen the action, if the client allows.
func (s *server) renameAction(
	ctx context.Context, open documents, doc *document, finding *rules.Finding,
) (action codeAction, ok bool) {
	name := finding.Rename
	action = codeAction{
		Title: fmt.Sprintf("Rename %s to %s everywhere (unsafe)", quote.Text(name.Old), quote.Text(name.New)),
		Data:  &renameJob{URI: doc.uri, Name: name.Old, Offset: finding.Start.Offset},
	}
	return action, s.client.resolvesEdits || s.resolve(ctx, open, &action) == nil
}

// resolve gives an action its edit, if that was left for later. The error says what holds the name back.
func (s *server) resolve(ctx context.Context, open documents, action *codeAction) error {
	job := action.Data
	if job == nil || action.Edit != nil {
		return nil
	}
	errStale := errors.New("the text has changed since this rename was offered; ask again")
	doc := open[job.URI]
	if doc == nil {
		return errStale
	}
	places, err := config.LocateStaged(doc.path) // which need not be on the disk
	if err != nil {
		return err
	}
	outcome, err := check.Run(ctx, check.Options{
		Paths:   []string{config.RootAround(places[0])},
		Rules:   s.Rules,
		Unsaved: open.unsaved(),
		Fixes:   check.DecidedRenames,
		Rename:  rename.Options{Moves: s.client.movesFiles},
	})
	if err != nil {
		return err
	}
	own := findingsIn(doc, outcome)
	i := slices.IndexFunc(own, func(finding *rules.Finding) bool {
		return finding.Start.Offset == job.Offset && finding.Rename != nil && finding.Rename.Old == job.Name
	})
	switch {
	case i < 0:
		return errStale
	case own[i].Fix == nil:
		return errors.New(own[i].Message)
	}
	group := own[i].Rename.Group
	inOtherGroup := func(finding rules.Finding) bool { return finding.Rename == nil || finding.Rename.Group != group }
	action.Edit, err = s.editOfPlan(open, outcome.Base, outcome.PlanOf(slices.DeleteFunc(outcome.Findings, inOtherGroup)))
	return err
}
