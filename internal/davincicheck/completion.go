package davincicheck

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/claim"
	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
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
			c.unrealAnchors(),
			c.redrawnScreens(),
			c.unrealBindings(),
			c.unmetSupervision(),
		)
		if !projectChecked {
			projectChecked = true
			lacks = slices.Concat(
				lacks,
				p.missingDocuments(davincipath.Guide, davincipath.Registry, davincipath.PageMap),
				p.noSavedDesign(),
				p.unseenDesigns(),
			)
		}
		if len(lacks) == 0 {
			lacks = c.untrueRecord()
		}
		subject := fmt.Sprintf("the change %s is not complete: ", quote.Text(c.id))
		if claimant != "" {
			subject = fmt.Sprintf("%s claims that the change %s is complete, but ", claimant, quote.Text(c.id))
		}
		for _, finding := range lacks {
			// To exclude the file that lacks something must not hide the claim.
			if claimant != "" && p.tree.Excluded(finding.Path) {
				finding = rules.OnFile(p.prefix+c.folder+claimant, finding.Message)
			}
			finding.Message = subject + finding.Message
			findings = append(findings, finding)
		}
	}
	return findings
}

// documentClaimingCompletion returns the first document that calls the change
// complete, by its path in the change's folder, or "".
func (c *change) documentClaimingCompletion() string {
	for _, name := range c.documents {
		doc := c.read(name)
		if doc == nil {
			continue
		}
		if _, found := claim.Find(doc.Document, doc.Text, c.id); found {
			return name[len(c.folder):]
		}
	}
	return ""
}

// missingDocuments reports each of the documents that is absent, unreadable or empty.
func (p *project) missingDocuments(names ...string) []rules.Finding {
	var findings []rules.Finding
	for _, name := range names {
		var lack string
		file := p.tree.Read(p.prefix + name)
		isProse := name == davincipath.Guide || name == davincipath.PageMap // What the others hold is tested.
		switch {
		case file != nil && isProse && newDocument(file).isStub():
			lack = "is empty but for a title or a placeholder; write it"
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

// isStub reports whether a document has nothing but its title and words such as "TODO".
func (d *document) isStub() bool {
	for line := range d.Whole().Lines() {
		isTitle := len(d.Headings) > 0 && line.Title && line.Start < d.Headings[0].End
		if !isTitle && gatevalue.IsReason(line.Plain) {
			return false
		}
	}
	return len(d.CodeBlocks) == 0 && len(d.Tables) == 0 && len(d.Links) == 0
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

// unseenDesigns reports, in a completion audit, each registered design that is only a Git LFS pointer.
// The index and a checkout in CI rightly hold pointers, but that audit vouches for the screens on disk.
func (p *project) unseenDesigns() []rules.Finding {
	if p.audit == nil || !p.audit.Completion {
		return nil
	}
	var findings []rules.Finding
	for _, name := range p.registry().Registered {
		design := p.pen(name).Design
		if design != nil && design.Pointer {
			const lack = "this design is only a Git LFS pointer, so its screens cannot be tested; run `git lfs pull`"
			findings = append(findings, rules.OnFile(p.prefix+name, lack))
		}
	}
	return findings
}

// unpassedGate reports the first reason why the change's records do not allow completion.
func (c *change) unpassedGate() []rules.Finding {
	judged := c.history().judged
	for _, r := range judged {
		if r.lack() != "" {
			return []rules.Finding{r.doc.finding(r.Heading, r.lack())}
		}
	}
	for _, name := range c.documents {
		doc := c.read(name)
		if doc == nil {
			continue
		}
		if doc.hidesRecord() {
			const lack = "a code fence or comment that is never closed hides a later gate record; close it"
			return []rules.Finding{doc.finding(doc.openBlock(), lack)}
		}
		for _, stray := range gaterecord.StrayBlocks(doc.Document, doc.records()) {
			if stray.Time.IsZero() {
				const lack = "this BLOCK of the gate has no time, so no record is known to be later; " +
					"give it the time of its run, or mend it and take it out"
				return []rules.Finding{doc.finding(stray.Range, lack)}
			}
			if !slices.ContainsFunc(judged, func(r *record) bool { return stray.Time.Before(r.Time) }) {
				const lack = "this run of the gate is BLOCK, and no record is later; mend it and run the gate again"
				return []rules.Finding{doc.finding(stray.Range, lack)}
			}
		}
	}
	blocked := c.history().unliftedBlock()
	if blocked != nil {
		const lack = "this BLOCK was followed only by runs that skipped its layer; " +
			"mend it and run the whole gate again"
		return []rules.Finding{blocked.doc.finding(blocked.Heading, lack)}
	}
	if len(judged) == 0 {
		const lack = "it has no gate record; run `driftvet gate --record`"
		return []rules.Finding{rules.OnFile(c.prefix+c.folder+davincipath.DesignNotes, lack)}
	}
	return nil
}

// untrueRecord reports the first fault of a judged record. Each has a rule of its own,
// but that can be suppressed or baselined, and must not let the change pass for complete.
func (c *change) untrueRecord() []rules.Finding {
	for _, r := range c.history().judged {
		faults := slices.Concat(c.gateFormat(r), c.gateContradictions(r), c.missingScreens(r))
		if len(faults) > 0 {
			return []rules.Finding{r.doc.finding(r.Heading, "its "+r.rank()+" does not hold: "+faults[0].Message)}
		}
		design := c.registry().Resolve(r.Registered)
		if design != "" && c.pen(design).Design == nil {
			lack := "the design of its " + r.rank() + ", " + quote.Text(design) +
				", is absent or cannot be read; save it"
			return []rules.Finding{r.doc.finding(r.Heading, lack)}
		}
	}
	return nil
}

// openBlock returns the start of the block that a document ends in.
func (d *document) openBlock() markdown.Range {
	lastByte := len(bytes.TrimRight(d.Text, " \t\r\n")) - 1
	start := d.Document.At(lastByte).Start
	return markdown.Range{Start: start, End: start + 1}
}

// hidesRecord reports whether a record was added after a block that was left open.
func (d *document) hidesRecord() bool {
	if d.Closer() == "" {
		return false
	}
	// Without the line that opens it, the block reads as ordinary Markdown.
	_, hidden, _ := bytes.Cut(d.Text[d.openBlock().Start:], []byte("\n"))
	return len(gaterecord.All(markdown.Parse(hidden))) > 0
}
