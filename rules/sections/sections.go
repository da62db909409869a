// Package sections is the kind of rule that gives a Markdown document its shape:
// the sections it must have, their fields, and the values those may take.
package sections

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the sections kind, whose checker is a [rules.FileChecker].
func Kind() rules.Kind { return rules.Kind{Key: "sections", Build: build} }

type checker struct{ sections []section }

type section struct {
	heading  string
	required bool
	fields   []field
	labels   []string // of the fields
}

type field struct {
	label    string
	optional bool
	oneOf    []string
	pattern  *regexp.Regexp
}

// Cues is empty, since a file that lacks a section holds no sign of it.
func (*checker) Cues() []string { return nil }

func (*checker) Reads(path string) bool { return markdown.Is(path) }

func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	doc := syntax.Document(file)
	var findings []rules.Finding
	for _, want := range c.sections {
		found := doc.Sections(want.heading)
		if len(found) == 0 && want.required {
			findings = append(findings, rules.OnFile(file.Path, fmt.Sprintf("there is no %q section; add that heading", want.heading)))
		}
		// A section inside another of its title shares lines with it.
		reported := map[int]bool{}
		for _, section := range found {
			given := section.Fields(want.labels...)
			for _, f := range want.fields {
				value, ok := given[f.label]
				if !ok && !f.optional {
					message := fmt.Sprintf("the %q section has no %q field; add a line %q", want.heading, f.label, f.label+": …")
					findings = append(findings, file.At(section.Heading.Start, section.Heading.End, message))
				} else if message := f.judge(value); message != "" && !reported[value.Start] {
					reported[value.Start] = true
					findings = append(findings, file.At(value.Start, value.End, message))
				}
			}
		}
	}
	return findings
}

// judge says what is wrong with a value, if anything.
func (f field) judge(value markdown.Field) string {
	if len(value.Parts) == 0 {
		if f.optional || f.pattern != nil && f.pattern.MatchString("") {
			return ""
		}
		return fmt.Sprintf("%q is empty; %s", f.label, f.cure())
	}
	if f.oneOf != nil {
		if _, err := value.Choice(f.oneOf...); errors.Is(err, markdown.ErrTemplate) {
			return fmt.Sprintf("%q is an unfilled template, %s; keep one of the choices", f.label, quote.Text(value.Value()))
		} else if err != nil {
			return fmt.Sprintf("%q is %s; %s", f.label, quote.Text(value.First()), f.cure())
		}
	}
	// What follows the first line may be more of the value, or a remark on it.
	if f.pattern != nil && !f.pattern.MatchString(value.First()) && !f.pattern.MatchString(value.Value()) {
		return fmt.Sprintf("%q is %s; make it match %s", f.label, quote.Text(value.Value()), f.pattern)
	}
	return ""
}

func (f field) cure() string {
	switch {
	case f.oneOf != nil:
		return "use one of: " + strings.Join(f.oneOf, ", ")
	case f.pattern != nil:
		return "give a value that matches " + f.pattern.String()
	}
	return "give it a value"
}
