package pick

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/datafile"
	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A Form holds the keys that pick values, as YAML gives them.
type Form struct {
	Match  *rules.Word  `yaml:"match"`
	As     *rules.Word  `yaml:"as"`
	Except []rules.Word `yaml:"except"`
	In     []rules.Node `yaml:"in"`
	Lines  *rules.Word  `yaml:"lines"`
	Within rules.Node   `yaml:"within"`
	Key    *rules.Word  `yaml:"key"`
	Format *rules.Node  `yaml:"format"`
}

// Picker checks the form, and returns what it describes. Entry is the mapping that holds its keys.
func (f Form) Picker(entry rules.Node) (*Picker, error) {
	p := &Picker{}
	if err := f.refuseMisfits(entry); err != nil {
		return nil, err
	}
	for _, load := range []func(*Picker) error{f.loadExpressions, f.loadPlaces, f.loadWithin, f.loadKey} {
		if err := load(p); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// refuseMisfits names a key that would have no effect, such as one that was left empty.
func (f Form) refuseMisfits(entry rules.Node) error {
	var entries []rules.Entry
	if err := entry.Decode(&entries); err != nil {
		return err
	}
	for _, given := range entries {
		key := given.Key.Value
		var items []rules.Node
		switch {
		case given.Value.Decode(&items) != nil, len(items) == 0:
			return given.Key.Errorf("%q is empty; give it a value, in quotes if it starts with #, or leave it out", key)
		case f.Match == nil && (key == "as" || key == "in" || key == "within"):
			return given.Key.Errorf("%q needs an expression to go with it, such as \"match\"", key)
		case f.Match == nil && f.Key == nil && (key == "lines" || key == "except"):
			return given.Key.Errorf(`%q needs "match" or "key" to go with it`, key)
		case f.Key == nil && key == "format":
			return given.Key.Errorf(`"format" needs "key" to go with it`)
		case f.Key != nil && key == "in":
			return given.Key.Errorf(`"in" does not go with "key", which picks only values; leave one out`)
		}
	}
	return nil
}

// Compile reads the expression that a config gives.
func Compile(source rules.Word) (*expr.Expr, error) {
	compiled, err := expr.Compile(source.Value)
	switch {
	case err != nil:
		return nil, source.Errorf("the expression `%s` is not valid: %w", quote.Clip(source.Value), err)
	case source.Value == "":
		return nil, source.Errorf("the expression is empty")
	case strings.Contains(source.Value, "\b"):
		return nil, source.Errorf(`between double quotes, YAML reads \b as a backspace; use single quotes`)
	case strings.HasPrefix(source.Value, "/") && lexicon.EndsWith(source.Value, "/i", "/g", "/gi", "/gm"):
		return nil, source.Errorf("leave out the slashes and flags around the expression, and start it " +
			"with (?i) to ignore letter case; write [/] for a slash that is meant")
	}
	return compiled, nil
}

func (f Form) loadExpressions(p *Picker) (err error) {
	for _, source := range f.Except {
		exception, err := Compile(source)
		if err != nil {
			return err
		}
		p.except = append(p.except, exception)
	}
	if f.Match == nil {
		return nil
	}
	p.Expr, err = Compile(*f.Match)
	if err != nil {
		return err
	}
	p.keepsCR = p.Expr.SeeksCR()
	p.skipsEmpty = p.Expr.MatchesAnywhere()
	p.template = f.As
	return CheckTemplate(f.As, p.Expr)
}

// CheckTemplate refuses a template, if there is one, that names a group which an expression
// lacks. Package regexp would put nothing in its place, and so a fix would lose text.
func CheckTemplate(template *rules.Word, e *expr.Expr) error {
	if template == nil {
		return nil
	}
	references := regexp.MustCompile(`\$(?:\$|\{([\pL\pN_]+)\}|([\pL\pN_]+))`)
	for _, reference := range references.FindAllStringSubmatch(template.Value, -1) {
		name := reference[1] + reference[2]
		number, err := strconv.Atoi(name)
		isNumbered := err == nil && strconv.Itoa(number) == name && number <= e.NumSubexp()
		if name != "" && !isNumbered && e.SubexpIndex(name) < 0 {
			return template.Errorf("%s names no group of the expression; write ${1} before a letter, a digit or _, "+
				"and $$ for a dollar sign", reference[0])
		}
	}
	return nil
}

func (f Form) loadPlaces(p *Picker) error {
	for _, node := range f.In {
		i, err := node.OneOf("place", placeNames)
		if err != nil {
			return err
		}
		p.places |= 1 << i
	}
	if f.Lines == nil {
		return nil
	}
	p.Lines, _ = strconv.Atoi(f.Lines.Value) // It may be in quotes.
	if p.Lines < 1 {
		return f.Lines.Errorf(`"lines" must be a whole number from 1 up, not %s`, quote.Text(f.Lines.Value))
	}
	return nil
}

func (f Form) loadWithin(p *Picker) error {
	if !f.Within.Given() {
		return nil
	}
	var form struct {
		From *rules.Word `yaml:"from"`
		To   *rules.Word `yaml:"to"`
	}
	var whole *rules.Word
	var into any = &whole
	if f.Within.IsMapping() {
		into = &form
	}
	if err := f.Within.Decode(into); err != nil {
		return err
	}
	if whole == nil && form.From == nil && form.To == nil {
		return f.Within.Errorf(`give "within" an expression, or "from", "to" or both`)
	}
	var failure error
	compile := func(source *rules.Word) (compiled *expr.Expr) {
		if source != nil && failure == nil {
			compiled, failure = Compile(*source)
		}
		return compiled
	}
	p.within = &bounds{whole: compile(whole), from: compile(form.From), to: compile(form.To)}
	return failure
}

func (f Form) loadKey(p *Picker) (err error) {
	if f.Key == nil {
		return nil
	}
	p.Key = f.Key.Value
	p.path, err = datafile.ParsePath(p.Key)
	if err != nil {
		return f.Key.Errorf("the key %s is not valid: %w", quote.Text(p.Key), err)
	}
	if f.Format == nil {
		return nil
	}
	i, err := f.Format.OneOf("format", []string{"json", "yaml", "toml"})
	p.format = []syntax.Language{syntax.JSON, syntax.YAML, syntax.TOML}[i]
	return err
}
