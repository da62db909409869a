package sections

import (
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A sectionForm is one entry of a rule as YAML gives it.
type sectionForm struct {
	Heading  rules.Word    `yaml:"heading,required"`
	Required bool          `yaml:"required"`
	Fields   []rules.Entry `yaml:"fields"`
}

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []sectionForm
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{}
	for _, form := range forms {
		section, err := loadSection(form)
		if err != nil {
			return rules.Checker{}, err
		}
		c.sections = append(c.sections, section)
	}
	return rules.Checker{File: c, Seeks: "section with its heading"}, nil
}

func loadSection(form sectionForm) (sectionSpec, error) {
	section := sectionSpec{
		heading:  strings.TrimSpace(strings.TrimLeft(form.Heading.Value, "#")),
		required: form.Required,
	}
	if markdown.Key(section.heading) == "" {
		return sectionSpec{}, form.Heading.Errorf("the heading %q has no letter or digit", form.Heading.Value)
	}
	for _, entry := range form.Fields {
		field, err := loadField(entry, section.labels)
		if err != nil {
			return sectionSpec{}, err
		}
		section.fields = append(section.fields, field)
		section.labels = append(section.labels, field.label)
	}
	return section, nil
}

func loadField(entry rules.Entry, earlierLabels []string) (fieldSpec, error) {
	var form struct {
		Optional bool        `yaml:"optional"`
		OneOf    []string    `yaml:"one-of"`
		Pattern  *rules.Word `yaml:"pattern"`
	}
	if err := entry.Value.Decode(&form); err != nil {
		return fieldSpec{}, err
	}
	label := entry.Key.Value
	key := markdown.Key(label)
	switch {
	case key == "":
		return fieldSpec{}, entry.Key.Errorf("the label %q has no letter or digit", label)
	case slices.ContainsFunc(earlierLabels, func(earlier string) bool { return markdown.Key(earlier) == key }):
		return fieldSpec{}, entry.Key.Errorf(
			"the label %q is given twice; letter case, spacing and punctuation make no difference", label)
	case form.OneOf != nil && (len(form.OneOf) == 0 || slices.Contains(form.OneOf, "")):
		return fieldSpec{}, entry.Value.Errorf(`"one-of" of %q is empty, or has an empty choice`, label)
	}
	field := fieldSpec{label: label, optional: form.Optional, oneOf: form.OneOf}
	if form.Pattern != nil {
		pattern, err := regexp.Compile(form.Pattern.Value)
		if err != nil {
			return fieldSpec{}, form.Pattern.Errorf("bad pattern %q: %w", form.Pattern.Value, err)
		}
		field.pattern = pattern
	}
	return field, nil
}
