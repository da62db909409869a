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

	passedOver int      // how many files were not read
	unread     []Unread // those of them that a user would expect to be read
}

// A cuedFolder has a file with a cue of a rule that looks at folders.
type cuedFolder struct {
	rule   *rules.Rule
	folder string // below the root
}

func (c *collection) findings() []rules.Finding {
	room := 0
	for _, list := range c.lists {
		room += len(list)
	}
	findings := unpack(c.packed, room)
	for _, list := range c.lists {
		findings = append(findings, list...)
	}
	return findings
}

// size grows with all that a later run would have to read a file again to learn.
func (c *collection) size() int {
	return len(c.lists) + len(c.packed) + len(c.directives) + len(c.cued) + len(c.judged) + len(c.unread)
}

// show runs a rule on a file, takes what it gives, and returns the number of findings.
func (c *collection) show(rule *plannedRule, root *config.Root, file *rules.File) int {
	findings := rule.Checker.File.CheckFile(file)
	c.add(rule, root, findings)
	c.takeJudged(rule, file)
	return len(findings)
}

// pack packs the lists from an index on, where it can.
func (c *collection) pack(from int, packer *packer) {
	kept := slices.DeleteFunc(c.lists[from:], func(list []rules.Finding) bool {
		packed, ok := packer.pack(list)
		if ok {
			c.packed = append(c.packed, packed)
		}
		return ok
	})
	c.lists = c.lists[:from+len(kept)]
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
	if len(findings) == 0 {
		return
	}
	for i := range findings {
		findings[i].Rule = rule.ID
		if root.Folder != "." {
			findings[i].Relocate(root.ToTop)
		}
	}
	c.lists = append(c.lists, findings)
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
		c.passedOver += part.passedOver
		c.unread = append(c.unread, part.unread...)
	}
}
