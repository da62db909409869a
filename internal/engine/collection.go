package engine

import (
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A collection is what a pass over some files gave, before anything is suppressed.
type collection struct {
	// lists holds the findings as the rules gave them. A finding is large, so the
	// lists are joined only once, at the end.
	lists      [][]rules.Finding
	packed     []packedList // more findings, in a terse run
	directives []directive
	cued       []cuedFolder
	judged     []string // a rule's id, for each file in which it met what it seeks
	putOff     []string // the files that only waiting rules would read

	nearMisses int // see [rules.File.NearMisses]

	doubts []doubt

	passedOver int      // how many files were not read
	unread     []Unread // those of them that a user would expect to be read
}

// A cuedFolder has a file with a cue of a rule that looks at folders.
type cuedFolder struct {
	rule   *rules.Rule
	folder string // below the root
}

// size grows with all that a later run would have to read a file again to learn.
func (c *collection) size() int {
	return len(c.lists) + len(c.packed) + len(c.directives) + len(c.cued) + len(c.judged) + len(c.unread) +
		len(c.doubts) + c.nearMisses
}

// show runs a rule on a file, takes what it gives, and returns the number of findings.
func (c *collection) show(rule *plannedRule, root *config.Root, file *rules.File, packer *packer) int {
	if file.Terse {
		file.Spare = packer.spareFindings()
	}
	findings := rule.Checker.File.CheckFile(file)
	c.takeJudged(rule, file)
	c.nearMisses += file.NearMisses
	file.NearMisses = 0
	if file.Doubt != "" {
		c.doubts = append(c.doubts, doubt{rule: rule.Rule, path: root.ToTop(file.Path), reason: file.Doubt})
		file.Doubt = ""
	}
	if !file.Terse || len(findings) == 0 {
		c.add(rule, root, findings)
		return len(findings)
	}
	label(findings, rule, root)
	if packed, ok := packer.pack(findings); ok {
		c.packed = append(c.packed, packed)
	} else {
		c.lists = append(c.lists, slices.Clone(findings)) // They may be in the spare memory.
	}
	return len(findings)
}

// takeJudged notes whether a rule that has just seen a file met what it seeks, and clears the mark.
func (c *collection) takeJudged(rule *plannedRule, file *rules.File) {
	if file.Judged {
		c.judged = append(c.judged, rule.ID)
		file.Judged = false
	}
}

// add takes a rule's findings, whose paths are below the root.
func (c *collection) add(rule *plannedRule, root *config.Root, findings []rules.Finding) {
	if len(findings) > 0 {
		label(findings, rule, root)
		c.lists = append(c.lists, findings)
	}
}

// label gives findings their rule, and paths from the top.
func label(findings []rules.Finding, rule *plannedRule, root *config.Root) {
	for i := range findings {
		findings[i].Rule = rule.ID
		if root.Folder != "." {
			findings[i].Relocate(root.ToTop)
		}
	}
}

func (c *collection) addUnreadable(path string, cause error) {
	message := fmt.Sprintf("cannot be checked: %v; mend that, or exclude it", oserr.Cause(cause))
	finding := rules.OnFile(path, message)
	finding.Rule = config.Unreadable
	c.lists = append(c.lists, []rules.Finding{finding})
}

// addCued notes the folder of a file, given by its path below the root.
func (c *collection) addCued(rule *plannedRule, path string) {
	folder, _ := tree.Split(path)
	c.cued = append(c.cued, cuedFolder{rule: rule.Rule, folder: folder})
}

func (c *collection) merge(parts ...collection) {
	for _, part := range parts {
		c.lists = append(c.lists, part.lists...)
		c.packed = append(c.packed, part.packed...)
		c.directives = append(c.directives, part.directives...)
		c.cued = append(c.cued, part.cued...)
		c.judged = append(c.judged, part.judged...)
		c.putOff = append(c.putOff, part.putOff...)
		c.doubts = append(c.doubts, part.doubts...)
		c.nearMisses += part.nearMisses
		c.passedOver += part.passedOver
		c.unread = append(c.unread, part.unread...)
	}
}
