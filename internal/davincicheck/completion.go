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

// incomplete holds to completion each change that claims it, or that an audit names.
func (p *project) incomplete() []rules.Finding {
	var findings []rules.Finding
	first := true
	for _, c := range p.judgedChanges() {
		claim := c.claim()
		if claim == "" && (p.audit == nil || !p.audit.Completion) {
			continue
		}
		lacks := slices.Concat(p.missingDocuments(c.dir+davincipath.DesignNotes, c.dir+davincipath.Bindings), c.unpassedGate(), c.unmetSupervision())
		if first { // what the project lacks is said once
			lacks = slices.Concat(lacks, p.missingDocuments(davincipath.Guide, davincipath.Registry, davincipath.PageMap), p.noSavedDesign())
			first = false
		}
		subject := fmt.Sprintf("the change %s is not complete: ", quote.Text(c.id))
		if claim != "" {
			subject = fmt.Sprintf("%s claims that the change %s is complete, but ", claim, quote.Text(c.id))
		}
		for _, finding := range lacks {
			finding.Message = subject + finding.Message
			findings = append(findings, finding)
		}
	}
	return findings
}

// claim returns the name of the first document that calls the change complete, or "".
func (c *change) claim() string {
	isStatus := func(label string) bool { return strings.HasSuffix(markdown.Key(label), "status") }
	for _, name := range c.documents {
		if doc := c.read(name); doc != nil && slices.ContainsFunc(doc.Fields(isStatus), saysComplete) {
			return name[len(c.dir):]
		}
	}
	return ""
}

func saysComplete(status markdown.Field) bool {
	value := markdown.Key(strings.TrimPrefix(strings.ToLower(status.Value()), "[x]"))
	return slices.ContainsFunc([]string{"designcomplete", "workflowcomplete"}, func(claim string) bool {
		return strings.HasPrefix(value, claim) && !strings.HasPrefix(value, claim+"ness")
	})
}

func (p *project) missingDocuments(names ...string) []rules.Finding {
	var findings []rules.Finding
	for _, name := range names {
		var lack string
		switch file := p.tree.Read(p.prefix + name); {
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

func (p *project) noSavedDesign() []rules.Finding {
	registered := p.registry().Registered
	lack := "no .pen file is registered; save the design in " + davincipath.Designs + " and name it in the registry"
	if len(registered) > 0 {
		lack = "no registered .pen file is there to be read; save the design from Pencil to " + quote.Text(registered[0])
	}
	for _, name := range registered {
		if design := p.pen(name).Design; design != nil && (design.Drawn || design.Pointer) {
			return nil
		} else if design != nil {
			lack = quote.Text(name) + " holds no design, and exports do not count; save the screens from Pencil"
		}
	}
	return []rules.Finding{rules.OnFile(p.prefix+davincipath.Registry, lack)}
}

func (c *change) unpassedGate() []rules.Finding {
	r := c.record()
	if r == nil {
		return []rules.Finding{rules.OnFile(c.prefix+c.dir+davincipath.DesignNotes, "it has no gate record; run `driftvet gate --record`")}
	}
	var lack string
	switch worst := r.Statuses.Worst(); {
	case worst == gate.Block:
		lack = "its last gate record is BLOCK; mend what that found and run the gate again"
	case r.doc.hidesRecord():
		lack = "a code fence or comment that is never closed hides a later gate record; close it"
	case r.Unreadable:
		lack = "a status of its last gate record is missing or cannot be read; run the gate again"
	case worst == gate.Warn && !r.Accepted:
		lack = `its last gate record has a WARN or SKIP; run the gate until it passes, or add "Accepted:" with the reason`
	default:
		return nil
	}
	return []rules.Finding{r.doc.finding(r.Heading, lack)}
}

// hidesRecord reports whether a record was added after a block that was left open.
func (d *document) hidesRecord() bool {
	if d.Closer() == "" {
		return false
	}
	open := d.Document.At(len(bytes.TrimRight(d.Text, " \t\r\n")) - 1)
	_, hidden, _ := bytes.Cut(d.Text[open.Start:], []byte("\n"))
	return gaterecord.Last(markdown.Parse(hidden)) != nil
}
