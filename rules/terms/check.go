package terms

import (
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A fileCheck turns the hits of one file into findings.
type fileCheck struct {
	*checker
	file     *rules.File
	language syntax.Language
	names    knownNames

	isSample   bool   // a program may compare or send the file's very words
	neverFixed string // why nothing in the file may be fixed, if that is so

	// These are worked out when they are first needed.
	isUnsure func() bool         // code may have been taken for a comment
	flagged  func() map[int]bool // see findFlagged
}

// A scratch serves one file at a time, and goes on to the next.
type scratch struct {
	names knownNames
	hits  []hit // empty
}

// CheckFile returns a finding for each identifier or phrase that holds a term.
func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	memory := c.scratches.Get().(*scratch)
	defer c.scratches.Put(memory)
	hits, nearMisses := c.find(file, memory.hits)
	file.NearMisses += nearMisses
	if len(hits) == 0 {
		return nil
	}
	memory.hits = hits[:0]
	check := &fileCheck{
		checker:    c,
		file:       file,
		language:   syntax.Detect(file),
		names:      memory.names,
		isSample:   isSample(file.Path),
		neverFixed: whyNeverFixed(file),
		isUnsure:   sync.OnceValue(func() bool { return syntax.Unsure(file) != "" }),
	}
	check.flagged = sync.OnceValue(check.findFlagged)
	hits, lossyReads := check.dropMigrations(hits)
	findings := append(slices.Grow(file.Spare, len(hits)+len(lossyReads)), lossyReads...)
	for _, h := range hits {
		if finding, ok := check.findingFor(h); ok {
			findings = append(findings, finding)
		}
	}
	return findings
}

// findingFor returns false for a hit that is already spelled as the new name is.
func (c *fileCheck) findingFor(h hit) (rules.Finding, bool) {
	here := c.siteOf(h)
	at := &here // on the stack, since a file may have a million hits
	verdict := c.verdictOn(at)
	change, hasNewName := c.changeAt(at, verdict.asWords)
	if hasNewName && change.isIdle(c.file.Text) {
		return rules.Finding{}, false
	}
	change = c.withHyphens(at, verdict, change)
	finding := c.file.At(h.start, h.end, "")
	if finding.Text == at.old {
		finding.Text = at.old // which all its uses share
	}
	finding.Term = c.terms[h.matches[0].Term].Old
	finding.Replacement = unwrap(change.text)
	finding.Message = at.name.message.of(finding.Replacement, func() string {
		return c.message(h, unwrap(at.old), finding.Replacement)
	})
	if !hasNewName {
		if c.readsSavedKey(h) {
			finding.Message += "; saved data has this key, so after a rename read it where the new one is missing"
		}
		return finding, true
	}
	if verdict.noFix == "" {
		verdict.noFix = c.objection(at, verdict, change)
	}
	use, isUse := c.useOf(at, verdict, change)
	if isUse && use.Obstacle == "" {
		use.Obstacle = c.clash(at, &use)
		if use.Obstacle != "" {
			use.Release = releaseByNewName
		}
	}
	if isUse {
		finding.Rename = at.name.keep(&use, c.file.Terse)
	}
	if use.Obstacle != "" {
		finding.Message += "; no fix, as " + use.Obstacle
		if use.Obstacle == becauseModule || use.Obstacle == becausePath {
			finding.Message += "; `driftvet rename` moves files and mends what leads to them"
		}
	} else {
		finding.Fix = c.fixFor(at, verdict, change)
	}
	return finding, true
}
