package davincicheck

import (
	"fmt"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/pen"
	"github.com/driftvet/driftvet/rules"
)

// A penFile is what is known of one .pen file.
type penFile struct {
	*pen.Design       // nil if the file is missing, unreadable or invalid
	parseErr    error // why it is invalid
}

// pen parses a file on first use.
func (p *project) pen(name string) *penFile { return p.penParser(name)() }

// penParser reads a file, and returns the function that parses it once. That
// function, unlike this one, may be called from any goroutine.
func (p *project) penParser(name string) func() *penFile {
	if parse, ok := p.penParsers[name]; ok {
		return parse
	}
	var file *rules.File
	if p.has(name) {
		file = p.tree.Read(p.prefix + name)
	}
	parse := func() *penFile { return &penFile{} }
	if file != nil {
		// The parse is kept with the file, so that trees which share the file share it too.
		parse = rules.Derive(&file.Memo, func() func() *penFile { return parseOnce(file) })
	}
	p.penParsers[name] = parse
	return parse
}

func parseOnce(file *rules.File) func() *penFile {
	return sync.OnceValue(func() *penFile {
		design, err := pen.Parse(file.Text)
		return &penFile{Design: design, parseErr: err}
	})
}

func (f *penFile) nodesKnown() bool { return f.Design != nil && !f.Pointer }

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

// invalidPens reports each .pen file in designs/ that is no design.
func (p *project) invalidPens() []rules.Finding {
	var findings []rules.Finding
	for _, name := range p.designs() {
		if err := p.pen(name).parseErr; err != nil {
			message := fmt.Sprintf("this file %v; restore it, or save the design from Pencil again", err)
			findings = append(findings, rules.OnFile(p.prefix+name, message))
		}
	}
	return findings
}
