package check

import (
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/rules"
)

// A harvest is what a pass over some files gave.
type harvest struct {
	lists      [][]rules.Finding // as the rules gave them: findings are large, so they are copied only once
	directives []directive
	cued       []cuedFolder
}

// A cuedFolder has a file with a cue of a rule that judges folders.
type cuedFolder struct {
	rule   *planned
	folder string
}

func (h *harvest) findings() []rules.Finding { return slices.Concat(h.lists...) }

func (h *harvest) size() int { return len(h.lists) + len(h.directives) + len(h.cued) }

func (h *harvest) unreadable(path string, cause error) {
	finding := rules.OnFile(path, fmt.Sprintf("cannot be checked: %v; mend that, or exclude it", oserr.Cause(cause)))
	finding.Rule = config.Unreadable
	h.lists = append(h.lists, []rules.Finding{finding})
}

// add takes a rule's findings, whose paths are relative to the root.
func (h *harvest) add(rule *planned, root *config.Root, findings []rules.Finding) {
	for i := range findings {
		if findings[i].Rule = rule.ID; root.Folder != "." {
			findings[i].Relocate(root.Outside)
		}
	}
	if len(findings) > 0 {
		h.lists = append(h.lists, findings)
	}
}

func (h *harvest) merge(parts ...harvest) {
	for _, part := range parts {
		h.lists = append(h.lists, part.lists...)
		h.directives = append(h.directives, part.directives...)
		h.cued = append(h.cued, part.cued...)
	}
}
