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

type checker struct{ sections []sectionSpec }

// A sectionSpec says what every section with a certain heading must hold.
type sectionSpec struct {
	heading  string
	required bool // the document must have such a section
	fields   []fieldSpec
	labels   []string // of the fields
}

// A fieldSpec says which values a field may have.
type fieldSpec struct {
	label    string
	optional bool
	oneOf    []string       // nil for any value
	pattern  *regexp.Regexp // nil for any value
}

// Cues is empty, since a file that lacks a section holds no sign of it.
func (*checker) Cues() []string { return nil }

func (*checker) Reads(path string) bool { return markdown.IsPath(path) }

func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	var findings []rules.Finding
	for _, spec := range c.sections {
		findings = append(findings, spec.check(file)...)
	}
	return findings
}

func (s sectionSpec) check(file *rules.File) []rules.Finding {
	sections := syntax.Document(file).Sections(s.heading)
	if len(sections) > 0 || s.required {
		file.Judged = true
	}
	if len(sections) == 0 && s.required {
		message := fmt.Sprintf("there is no %q section; add that heading", s.heading)
		return []rules.Finding{rules.OnFile(file.Path, message)}
	}
	var findings []rules.Finding
	// A section inside another of the same title shares lines with it, and each is reported once.
	reported := map[int]bool{}
	for _, section := range sections {
		fields := section.Fields(s.labels...)
		for _, spec := range s.fields {
			field, given := fields[spec.label]
			if !given && !spec.optional {
				message := fmt.Sprintf("the %q section has no %q field; add a line %q",
					s.heading, spec.label, spec.label+": …")
				findings = append(findings, file.At(section.Heading.Start, section.Heading.End, message))
				continue
			}
			problem := spec.problemWith(field)
			if problem != "" && !reported[field.Start] {
				reported[field.Start] = true
				findings = append(findings, file.At(field.Start, field.End, problem))
			}
		}
	}
	return findings
}

// problemWith says what is wrong with a field's value, or returns "".
func (s fieldSpec) problemWith(field markdown.Field) string {
	if len(field.Parts) == 0 {
		if s.optional || (s.pattern != nil && s.pattern.MatchString("")) {
			return ""
		}
		return fmt.Sprintf("%q is empty; %s", s.label, s.advice())
	}
	if s.oneOf != nil {
		_, err := field.Choice(s.oneOf...)
		if errors.Is(err, markdown.ErrTemplate) {
			return fmt.Sprintf("%q is an unfilled template, %s; keep one of the choices",
				s.label, quote.Text(field.Value()))
		}
		if err != nil {
			return fmt.Sprintf("%q is %s; %s", s.label, quote.Text(field.First()), s.advice())
		}
	}
	// What follows the first line may be more of the value, or a remark on it.
	if s.pattern != nil && !s.pattern.MatchString(field.First()) && !s.pattern.MatchString(field.Value()) {
		return fmt.Sprintf("%q is %s; make it match %s", s.label, quote.Text(field.Value()), s.pattern)
	}
	return ""
}

// advice says how to fill in the field.
func (s fieldSpec) advice() string {
	switch {
	case s.oneOf != nil:
		return "use one of: " + strings.Join(s.oneOf, ", ")
	case s.pattern != nil:
		return "give a value that matches " + s.pattern.String()
	}
	return "give it a value"
}
