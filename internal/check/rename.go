package check

import "github.com/driftvet/driftvet/rules/terms"

// settle takes the fix from each identifier that cannot be renamed everywhere.
func (j *job) settle() error {
	if j.Renaming {
		if err := j.survey(); err != nil {
			return err
		}
		terms.NoteGoClashes(j.result.Findings, j.goFiles)
	}
	terms.Settle(j.result.Findings, j.hidden)
	return nil
}
