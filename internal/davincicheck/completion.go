package davincicheck

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// incomplete reports what is lacking in each change that claims to be complete,
// or that an audit requires to be.
func (p *project) incomplete() []rules.Finding {
	required := p.audit != nil && p.audit.Completion
	projectChecked := false // What the project as a whole lacks is said for one change only.
	var findings []rules.Finding
	for _, c := range p.changesInScope() {
		claimant := c.documentClaimingCompletion()
		if claimant == "" && !required {
			continue
		}
		lacks := slices.Concat(
			p.missingDocuments(c.folder+davincipath.DesignNotes, c.folder+davincipath.Bindings),
			c.unpassedGate(),
			c.unmetSupervision(),
		)
		if !projectChecked {
			projectChecked = true
			lacks = slices.Concat(
				lacks,
				p.missingDocuments(davincipath.Guide, davincipath.Registry, davincipath.PageMap),
				p.noSavedDesign(),
			)
		}
		subject := fmt.Sprintf("the change %s is not complete: ", quote.Text(c.id))
		if claimant != "" {
			subject = fmt.Sprintf("%s claims that the change %s is complete, but ", claimant, quote.Text(c.id))
		}
		for _, finding := range lacks {
			finding.Message = subject + finding.Message
			findings = append(findings, finding)
		}
	}
	return findings
}

// documentClaimingCompletion returns the first document that calls the change
// complete, by its path in the change's folder, or "".
func (c *change) documentClaimingCompletion() string {
	isStatus := func(label string) bool { return strings.HasSuffix(markdown.Key(label), "status") }
	for _, name := range c.documents {
		doc := c.read(name)
		if doc != nil && slices.ContainsFunc(doc.Fields(isStatus), saysComplete) {
			return name[len(c.folder):]
		}
	}
	return ""
}

// saysComplete takes "Design complete (v2)", and not "design completeness".
func saysComplete(status markdown.Field) bool {
	value := markdown.Key(strings.TrimPrefix(strings.ToLower(status.Value()), "[x]"))
	return slices.ContainsFunc([]string{"designcomplete", "workflowcomplete"}, func(claim string) bool {
		return strings.HasPrefix(value, claim) && !strings.HasPrefix(value, claim+"ness")
	})
}

// missingDocuments reports each of the documents that is absent, unreadable or empty.
func (p *project) missingDocuments(names ...string) []rules.Finding {
	var findings []rules.Finding
	for _, name := range names {
		var lack string
		file := p.tree.Read(p.prefix + name)
		switch {
		case file != nil && len(bytes.TrimSpace(file.Text)) > 0:
			continue
		case file != nil:
			lack = "is empty; write it"
		case p.has(name):
			lack = "is a link, or cannot be read; make it a plain file"
		case p.leftOut(name):
			lack = "is ignored by git or unstaged; add it"
		default:
			lack = "is missing; write it"
		}
		findings = append(findings, rules.OnPlace(p.prefix+name, path.Base(name)+" "+lack))
	}
	return findings
}

// noSavedDesign reports a project in which no registered design has anything drawn.
func (p *project) noSavedDesign() []rules.Finding {
	registered := p.registry().Registered
	lack := "no .pen file is registered; save the design in " + davincipath.Designs +
		" and name it in the registry"
	if len(registered) > 0 {
		lack = "no registered .pen file is there to be read; save the design from Pencil to " +
			quote.Text(registered[0])
	}
	for _, name := range registered {
		design := p.pen(name).Design
		if design == nil {
			continue
		}
		// What a Git LFS pointer stands for cannot be seen, so it is not accused.
		if design.Drawn || design.Pointer {
			return nil
		}
		lack = quote.Text(name) + " holds no design, and exports do not count; save the screens from Pencil"
	}
	return []rules.Finding{rules.OnFile(p.prefix+davincipath.Registry, lack)}
}

// unpassedGate reports a last gate record that is neither PASS nor an accepted WARN.
func (c *change) unpassedGate() []rules.Finding {
	last := c.record()
	if last == nil {
		const lack = "it has no gate record; run `driftvet gate --record`"
		return []rules.Finding{rules.OnFile(c.prefix+c.folder+davincipath.DesignNotes, lack)}
	}
	var lack string
	worst := last.Statuses.Worst()
	switch {
	case worst == gate.Block:
		lack = "its last gate record is BLOCK; mend what that found and run the gate again"
	case last.doc.hidesRecord():
		lack = "a code fence or comment that is never closed hides a later gate record; close it"
	case last.Unreadable:
		lack = "a status of its last gate record is missing or cannot be read; run the gate again"
	case worst == gate.Warn && !last.Accepted:
		lack = "its last gate record has a WARN or SKIP; " +
			`run the gate until it passes, or add "Accepted:" with the reason`
	default:
		return nil
	}
	return []rules.Finding{last.doc.finding(last.Heading, lack)}
}

// hidesRecord reports whether a record was added after a block that was left open.
func (d *document) hidesRecord() bool {
	if d.Closer() == "" {
		return false
	}
	lastByte := len(bytes.TrimRight(d.Text, " \t\r\n")) - 1
	openBlock := d.Document.At(lastByte)
	// Without the line that opens it, the block reads as ordinary Markdown.
	_, hidden, _ := bytes.Cut(d.Text[openBlock.Start:], []byte("\n"))
	return gaterecord.Last(markdown.Parse(hidden)) != nil
}
