// Package sections is the kind of rule that gives a Markdown document its shape:
// the sections it must have, their order, their fields, and the values those may take.
package sections

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the sections kind, whose checker is a [rules.FileChecker].
func Kind() rules.Kind {
	return rules.Kind{Key: "sections", Options: []string{"ordered"}, Build: build}
}

type checker struct {
	sections []sectionSpec
	ordered  bool // the sections must come in the order in which they are listed
}

// A sectionSpec says what must be true of some sections. With neither titles nor
// a level, it is about the whole document.
type sectionSpec struct {
	titles titles // none for any
	level  int    // 0 for any

	required  bool           // the document must have such a section
	forbidden bool           // it must have none
	oneOf     titles         // of which the heading must be one; none for any
	pattern   *regexp.Regexp // that the heading must match; nil for any
	fields    []fieldSpec
	labels    []string // of the fields
	note      string
}

// A title stands for the headings that say the same.
type title struct {
	text    string
	varying *regexp.Regexp // set if the text has a * for any words
}

type titles []title

func (l titles) has(heading markdown.Heading) bool {
	return slices.ContainsFunc(l, func(t title) bool {
		if t.varying != nil {
			return t.varying.MatchString(heading.Plain)
		}
		return heading.Is(t.text)
	})
}

func (l titles) vary() bool {
	return slices.ContainsFunc(l, func(t title) bool { return t.varying != nil })
}

func (l titles) String() string {
	var quoted []string
	for _, t := range l {
		quoted = append(quoted, quote.Text(t.text))
	}
	return strings.Join(quoted, " or ")
}

// Cues is empty, since a file that lacks a section holds no sign of it.
func (*checker) Cues() []string { return nil }

func (*checker) Reads(path string) bool { return markdown.IsPath(path) }

func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	var findings []rules.Finding
	for i := range c.sections {
		findings = append(findings, c.sections[i].check(file)...)
	}
	if c.ordered {
		findings = append(findings, c.checkOrder(file)...)
	}
	return findings
}

func (s *sectionSpec) isWholeDocument() bool { return len(s.titles) == 0 && s.level == 0 }

func (s *sectionSpec) selects(heading markdown.Heading) bool {
	return (s.level == 0 || s.level == heading.Level) && (len(s.titles) == 0 || s.titles.has(heading))
}

func (s *sectionSpec) sectionsIn(document *markdown.Document) []markdown.Section {
	if s.isWholeDocument() {
		return []markdown.Section{document.Whole()}
	}
	sections := document.SectionsFunc(s.selects)
	if !s.titles.vary() {
		return sections
	}
	// "*" is the document's title, and not also every heading below that.
	end := 0
	return slices.DeleteFunc(sections, func(section markdown.Section) bool {
		isInner := section.Start < end
		end = max(end, section.End)
		return isInner
	})
}

// name is what messages call such a section.
func (s *sectionSpec) name() string {
	switch {
	case s.isWholeDocument():
		return "document"
	case s.level == 0:
		return s.titles.String() + " section"
	case len(s.titles) == 0:
		return fmt.Sprintf("section of level %d", s.level)
	}
	return fmt.Sprintf("%s section of level %d", s.titles, s.level)
}

// message joins what is wrong to the entry's note, or else to the usual advice.
func (s *sectionSpec) message(problem, advice string) string {
	return problem + "; " + cmp.Or(s.note, advice)
}

func (s *sectionSpec) check(file *rules.File) []rules.Finding {
	sections := s.sectionsIn(syntax.Document(file))
	if len(sections) > 0 || s.required || s.forbidden {
		file.Judged = true
	}
	if len(sections) == 0 && s.required {
		return []rules.Finding{rules.OnFile(file.Path, s.message("there is no "+s.name(), "add that heading"))}
	}
	var findings []rules.Finding
	// A section inside another of the same title shares lines with it, and each is reported once.
	reported := map[int]bool{}
	for _, section := range sections {
		problem := s.problemWith(section.Heading)
		if problem != "" {
			findings = append(findings, onHeading(file, section.Heading, problem))
		}
		fields := section.Fields(s.labels...)
		for _, spec := range s.fields {
			field, given := fields[spec.label]
			if !given && !spec.optional {
				findings = append(findings, onHeading(file, section.Heading, s.missing(spec.label, section.Heading)))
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

// onHeading returns a finding at a heading, or on the file for the whole document, which has none.
func onHeading(file *rules.File, heading markdown.Heading, message string) rules.Finding {
	if heading.Level == 0 {
		return rules.OnFile(file.Path, message)
	}
	return file.At(heading.Start, heading.End, message)
}

// problemWith says what is wrong with a heading itself, or returns "".
func (s *sectionSpec) problemWith(heading markdown.Heading) string {
	subject := "the heading " + quote.Text(heading.Plain)
	switch {
	case s.forbidden:
		return s.message(subject+" is not allowed", "rename or remove the section")
	case len(s.oneOf) > 0 && !s.oneOf.has(heading):
		return s.message(subject+" is not "+s.oneOf.String(), "use one of those")
	case s.pattern != nil && !s.pattern.MatchString(heading.Plain):
		return s.message(subject+" does not match "+s.pattern.String(), "reword it")
	}
	return ""
}

// missing is the message for a field that the section under a heading lacks.
func (s *sectionSpec) missing(label string, heading markdown.Heading) string {
	name := s.name()
	if !s.isWholeDocument() && (len(s.titles) != 1 || s.titles.vary()) {
		name = quote.Text(heading.Plain) + " section"
	}
	return s.message(fmt.Sprintf("the %s has no %q field", name, label), fmt.Sprintf("add a line %q", label+": …"))
}

// isInOrder reports whether the entry has a place in the order. One that takes any heading has none.
func (s *sectionSpec) isInOrder() bool {
	takesAny := func(t title) bool { return t.text == "*" }
	return len(s.titles) > 0 && !s.forbidden && !slices.ContainsFunc(s.titles, takesAny)
}

// checkOrder reports each heading that should have come before an earlier one. A heading
// of a higher level that is not listed, such as a changelog's next release, starts afresh.
func (c *checker) checkOrder(file *rules.File) []rules.Finding {
	var findings []rules.Finding
	var furthest markdown.Heading // of those so far, the one that is listed last
	furthestRank := 0
	for _, heading := range syntax.Document(file).Headings {
		rank := slices.IndexFunc(c.sections, func(s sectionSpec) bool { return s.isInOrder() && s.selects(heading) })
		switch {
		case rank >= furthestRank:
			furthest = heading
			furthestRank = rank
		case rank >= 0:
			problem := quote.Text(heading.Plain) + " must come before " + quote.Text(furthest.Plain)
			findings = append(findings, onHeading(file, heading, c.sections[rank].message(problem, "move it up")))
		case heading.Level < furthest.Level:
			furthestRank = 0
		}
	}
	return findings
}
