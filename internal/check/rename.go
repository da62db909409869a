package check

import "github.com/driftvet/driftvet/internal/rename"

// settle takes the fix from each name that cannot be renamed everywhere.
func (j *job) settle() error {
	uses := rename.UsesOf(j.result.Findings)
	var clashes []rename.Obstacle
	if j.Renaming {
		if err := j.survey(); err != nil {
			return err
		}
		clashes = rename.GoClashes(uses, j.goFiles)
	}
	for i := range j.staying {
		if staying := &j.staying[i]; staying.Rename != nil {
			use := rename.UseOf(&staying.Finding)
			use.Stays = staying.Why
			uses = append(uses, use)
		}
	}
	rename.Decide(uses, clashes).Attach(j.result.Findings)
	return nil
}
