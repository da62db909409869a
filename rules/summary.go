package rules

// HasSummary reports whether the rule was given a summary. One that was not has its own name for one.
func (r *Rule) HasSummary() bool { return r.ID != r.Pack()+"/"+r.Summary }
