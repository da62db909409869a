package davincicheck

import (
	"fmt"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/pen"
	"github.com/driftvet/driftvet/rules"
)

// A penFile has no Design if it is missing, unreadable or invalid.
type penFile struct {
	*pen.Design
	invalid error
	ids     map[string]bool
}

// pen parses a file on first use.
func (p *project) pen(name string) *penFile { return p.readPen(name)() }

// readPen returns the parse of a file, which may be called from any goroutine.
func (p *project) readPen(name string) func() *penFile {
	if p.pens[name] == nil {
		var file *rules.File
		if p.has(name) {
			file = p.tree.Read(p.prefix + name)
		}
		p.pens[name] = func() *penFile { return &penFile{} }
		if file != nil { // kept with the file, which may outlive the tree
			p.pens[name] = rules.Derive(&file.Memo, func() func() *penFile {
				return sync.OnceValue(func() *penFile {
					f := &penFile{}
					f.Design, f.invalid = pen.Parse(file.Text)
					return f
				})
			})
		}
	}
	return p.pens[name]
}

func (f *penFile) nodesKnown() bool { return f.Design != nil && !f.Pointer }

// hasNode also takes "instance/child", Pencil's id for a node inside an instance.
func (f *penFile) hasNode(id string) bool {
	if f.ids == nil {
		f.ids = make(map[string]bool, len(f.IDs))
		for _, id := range f.IDs {
			f.ids[id] = true
		}
	}
	if f.ids[id] {
		return true
	}
	for part := range strings.SplitSeq(id, "/") {
		if !f.ids[part] {
			return false
		}
	}
	return true
}

// designs returns the .pen files in designs/.
func (p *project) designs() []string {
	var names []string
	for _, name := range p.files {
		if strings.HasPrefix(name, davincipath.Designs) && isPen(name) {
			names = append(names, name)
		}
	}
	return names
}

func isPen(name string) bool { return hasExtension(name, []string{davincipath.PenExtension}) }

func (p *project) invalidPens() []rules.Finding {
	var findings []rules.Finding
	for _, name := range p.designs() {
		if err := p.pen(name).invalid; err != nil {
			findings = append(findings, rules.OnFile(p.prefix+name, fmt.Sprintf("this file %v; restore it, or save the design from Pencil again", err)))
		}
	}
	return findings
}
