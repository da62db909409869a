package rename

import "github.com/driftvet/driftvet/rules"

// UseOf returns the use that a finding stands for. The finding must have a Rename.
func UseOf(f *rules.Finding) Use {
	if f.Rename.Role == rules.AsFileName {
		return Use{Rename: f.Rename, At: Location{Path: f.Place}}
	}
	return Use{Rename: f.Rename, At: Location{Path: f.Path, Line: f.Start.Line}}
}

// UsesOf returns the uses among some findings.
func UsesOf(findings []rules.Finding) []Use {
	count := 0
	for i := range findings {
		if findings[i].Rename != nil {
			count++
		}
	}
	uses := make([]Use, 0, count)
	for i := range findings {
		if findings[i].Rename != nil {
			uses = append(uses, UseOf(&findings[i]))
		}
	}
	return uses
}

// Attach takes the fix from each finding whose name must stay, and adds the reason
// to its message. A finding that proves to be an ordinary word loses its Rename, so
// that it is fixed on its own. The findings must be among the uses that were decided.
func (d Decisions) Attach(findings []rules.Finding) {
	for i := range findings {
		f := &findings[i]
		if f.Rename == nil || f.Fix == nil {
			continue
		}
		decision := d[f.Rename.Old]
		role := f.Rename.Role
		switch {
		case f.Rename.OrFile && role != rules.AsCode && decision.File != "":
			f.Fix = nil
			f.Message += "; no fix, as it may be a path to " + decision.File
		case role == rules.AsWords, role == rules.AsWordOrName && !decision.InCode:
			f.Rename = nil
		case decision.Obstacle != nil:
			f.Fix = nil
			f.Message += "; no fix, because of its use at " + decision.Obstacle.String()
		}
	}
}
