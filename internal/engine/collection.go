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
	directives []directive
	cued       []cuedFolder
}

// A cuedFolder has a file with a cue of a rule that looks at folders.
type cuedFolder struct {
	rule   *rules.Rule
	folder string // below the root
}

func (c *collection) findings() []rules.Finding { return slices.Concat(c.lists...) }

// size grows whenever something is added.
func (c *collection) size() int { return len(c.lists) + len(c.directives) + len(c.cued) }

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
		c.directives = append(c.directives, part.directives...)
		c.cued = append(c.cued, part.cued...)
	}
}
