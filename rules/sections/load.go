package sections

import (
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []struct {
		Heading  rules.Word    `yaml:"heading,required"`
		Required bool          `yaml:"required"`
		Fields   []rules.Entry `yaml:"fields"`
	}
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{}
	for _, form := range forms {
		s := section{heading: strings.TrimSpace(strings.TrimLeft(form.Heading.Value, "#")), required: form.Required}
		if markdown.Key(s.heading) == "" {
			return rules.Checker{}, form.Heading.Errorf("the heading %q has no letter or digit", form.Heading.Value)
		}
		for _, entry := range form.Fields {
			f, err := loadField(entry, s.labels)
			if err != nil {
				return rules.Checker{}, err
			}
			s.fields, s.labels = append(s.fields, f), append(s.labels, f.label)
		}
		c.sections = append(c.sections, s)
	}
	return rules.Checker{File: c}, nil
}

func loadField(entry rules.Entry, earlier []string) (field, error) {
	var form struct {
		Optional bool        `yaml:"optional"`
		OneOf    []string    `yaml:"one-of"`
		Pattern  *rules.Word `yaml:"pattern"`
	}
	if err := entry.Value.Decode(&form); err != nil {
		return field{}, err
	}
	f := field{label: entry.Key.Value, optional: form.Optional, oneOf: form.OneOf}
	key := markdown.Key(f.label)
	switch {
	case key == "":
		return f, entry.Key.Errorf("the label %q has no letter or digit", f.label)
	case slices.ContainsFunc(earlier, func(label string) bool { return markdown.Key(label) == key }):
		return f, entry.Key.Errorf("the label %q is given twice; letter case, spacing and punctuation make no difference", f.label)
	case f.oneOf != nil && (len(f.oneOf) == 0 || slices.Contains(f.oneOf, "")):
		return f, entry.Value.Errorf(`"one-of" of %q is empty, or has an empty choice`, f.label)
	case form.Pattern == nil:
		return f, nil
	}
	var err error
	if f.pattern, err = regexp.Compile(form.Pattern.Value); err != nil {
		return f, form.Pattern.Errorf("bad pattern %q: %w", form.Pattern.Value, err)
	}
	return f, nil
}
