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
	Node      rules.Node    `yaml:",self"`
	Heading   []rules.Word  `yaml:"heading"`
	Level     *int          `yaml:"level"`
	Required  bool          `yaml:"required"`
	Forbidden bool          `yaml:"forbidden"`
	OneOf     []rules.Word  `yaml:"one-of"`
	Pattern   *rules.Word   `yaml:"pattern"`
	Fields    []rules.Entry `yaml:"fields"`
	Note      string        `yaml:"note"`
}

const deepestLevel = 6

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []sectionForm
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{}
	if err := spec.Options["ordered"].Decode(&c.ordered); err != nil {
		return rules.Checker{}, err
	}
	for _, form := range forms {
		section, err := loadSection(form)
		if err != nil {
			return rules.Checker{}, err
		}
		c.sections = append(c.sections, section)
	}
	if !c.ordered && !slices.ContainsFunc(forms, makesDemands) {
		return rules.Checker{}, spec.Body.Errorf(
			`the rule %s would check nothing; give a section "required", "forbidden", "one-of", "pattern" or "fields"`,
			spec.Rule.ID)
	}
	return rules.Checker{File: c, Seeks: "section with its heading"}, nil
}

// makesDemands reports whether an entry can give a finding by itself, and not only by its place in an order.
func makesDemands(f sectionForm) bool {
	return f.Required || f.Forbidden || f.OneOf != nil || f.Pattern != nil || len(f.Fields) > 0
}

// check refuses keys that mean nothing together.
func (f *sectionForm) check() error {
	judgesHeading := f.OneOf != nil || f.Pattern != nil
	isWholeDocument := len(f.Heading) == 0 && f.Level == nil
	switch {
	case isWholeDocument && (len(f.Fields) == 0 || f.Forbidden || judgesHeading):
		return f.Node.Errorf(`the key "heading" is missing; give that or "level", or else only "fields"`)
	case f.Level != nil && (*f.Level < 1 || *f.Level > deepestLevel):
		return f.Node.Errorf(`"level" must be from 1 to %d`, deepestLevel)
	case f.Forbidden && (f.Required || judgesHeading || len(f.Fields) > 0):
		return f.Node.Errorf(`a forbidden section takes only "heading", "level" and "note"`)
	case f.OneOf != nil && len(f.OneOf) == 0:
		return f.Node.Errorf(`"one-of" is empty`)
	}
	return nil
}

func loadSection(form sectionForm) (sectionSpec, error) {
	if err := form.check(); err != nil {
		return sectionSpec{}, err
	}
	section := sectionSpec{required: form.Required, forbidden: form.Forbidden, note: strings.TrimSpace(form.Note)}
	if form.Level != nil {
		section.level = *form.Level
	}
	var err error
	if section.titles, err = loadTitles(form.Heading); err != nil {
		return sectionSpec{}, err
	}
	if section.oneOf, err = loadTitles(form.OneOf); err != nil {
		return sectionSpec{}, err
	}
	if form.Pattern != nil {
		if section.pattern, err = form.Pattern.Regexp(); err != nil {
			return sectionSpec{}, err
		}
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

func loadTitles(words []rules.Word) (titles, error) {
	var all titles
	for _, word := range words {
		t := title{text: strings.TrimSpace(strings.TrimLeft(word.Value, "#"))}
		isBold := strings.HasPrefix(t.text, "**") && strings.HasSuffix(t.text, "**")
		if strings.Contains(t.text, "*") && !isBold {
			expression := strings.NewReplacer(`\*`, ".*", " ", `\s+`).Replace(regexp.QuoteMeta(t.text))
			t.varying = regexp.MustCompile(`(?is)^\PL*` + expression + "$")
		} else if markdown.Key(t.text) == "" {
			return nil, word.Errorf("the heading %q has no letter or digit", word.Value)
		}
		all = append(all, t)
	}
	return all, nil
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
	var err error
	if form.Pattern != nil {
		field.pattern, err = form.Pattern.Regexp()
	}
	return field, err
}
