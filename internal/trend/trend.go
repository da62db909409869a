// Package trend counts the findings at each commit of a history, and draws the counts.
package trend

import (
	"cmp"
	"context"
	"time"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
)

// A Point is the findings of one commit.
type Point struct {
	Commit   string    `json:"commit"`
	Date     time.Time `json:"date"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
}

// Count checks a folder at each commit, under the configs of roots and with no
// baseline. It calls done after each commit.
func Count(
	ctx context.Context, repo git.Repo, commits []git.Commit, roots *config.Roots, folder string, done func(),
) (points []Point, err error) {
	store := tree.NewStore(repo)
	defer func() { err = cmp.Or(store.Close(), err) }()
	var memo engine.Memo
	for _, commit := range commits {
		files, err := store.Commit(commit.ID)
		if err != nil {
			return nil, err
		}
		point := Point{Commit: commit.ID, Date: commit.Date}
		if files.Kind(folder) == tree.Folder {
			request := engine.Request{Tree: files, Roots: roots, Scope: engine.Scope{Paths: []string{folder}}, Memo: &memo}
			result, err := check.Snapshot(ctx, check.Request{Request: request, NoBaseline: true})
			if err != nil {
				return nil, err
			}
			point.Errors, point.Warnings = (&report.Report{Findings: result.Findings}).Count()
		}
		points = append(points, point)
		done()
	}
	return points, nil
}
