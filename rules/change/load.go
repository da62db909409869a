package change

import (
	"cmp"
	"regexp"

	"github.com/driftvet/driftvet/internal/subject"
	"github.com/driftvet/driftvet/rules"
)

// An entryForm is one item of a change rule as YAML gives it.
type entryForm struct {
	Node rules.Node `yaml:",self"`

	Frozen     rules.Patterns `yaml:"frozen"`
	AppendOnly rules.Patterns `yaml:"append-only"`
	If         rules.Patterns `yaml:"if"`
	Forbid     rules.Patterns `yaml:"forbid"`

	From  *rules.Word    `yaml:"from"`
	To    *rules.Word    `yaml:"to"`
	Also  rules.Patterns `yaml:"also"`
	Only  []rules.Node   `yaml:"only"`
	Match *rules.Word    `yaml:"match"`
	Note  string         `yaml:"note"`
}

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []entryForm
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{rule: spec.Rule}
	built := rules.Checker{Tree: c, Account: c.account, JudgesChange: true, Frozen: c.freezes}
	for i := range forms {
		e, err := loadEntry(&forms[i])
		if err != nil {
			return rules.Checker{}, err
		}
		c.entries = append(c.entries, e)
		built.NamesDependencies = built.NamesDependencies || e.NamesDependencies
	}
	return built, nil
}

func loadEntry(form *entryForm) (*entry, error) {
	about, err := subject.Of(form.Node, form.Note, []subject.Subject{
		{Key: string(frozen), Globs: &form.Frozen, Takes: "from to note"},
		{Key: string(appendOnly), Globs: &form.AppendOnly, Takes: "note"},
		{Key: string(together), Globs: &form.If, Takes: "also only match note", Needs: "also"},
		{Key: string(forbid), Globs: &form.Forbid, Takes: "only match note"},
	})
	if err != nil {
		return nil, err
	}
	if form.To != nil && form.From == nil {
		return nil, form.To.Errorf(`"to" needs "from"`)
	}
	from, fromErr := compile(form.From)
	to, toErr := compile(form.To)
	match, matchErr := compile(form.Match)
	only, onlyErr := loadActions(form.Only)
	return &entry{
		Entry:  about,
		demand: demand(about.Key),
		from:   from,
		to:     to,
		only:   only,
		match:  match,
		also:   &form.Also,
	}, cmp.Or(fromErr, toErr, matchErr, onlyErr)
}

// compile returns nil for a key that is not given.
func compile(word *rules.Word) (*regexp.Regexp, error) {
	if word == nil {
		return nil, nil
	}
	return word.Regexp()
}

func loadActions(nodes []rules.Node) ([]action, error) {
	names := []string{string(added), string(edited), string(deleted)}
	var actions []action
	for _, node := range nodes {
		i, err := node.OneOf("sort of change", names)
		if err != nil {
			return nil, err
		}
		actions = append(actions, action(names[i]))
	}
	return actions, nil
}
