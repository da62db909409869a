package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

type form struct {
	Packs    *[]rules.Word `yaml:"packs"`
	Exclude  rules.Globs   `yaml:"exclude"`
	Severity []rules.Entry `yaml:"severity"`
	Ignore   []struct {
		Rule   []rules.Word `yaml:"rule,required"`
		Paths  rules.Scope  `yaml:"paths"`
		Reason string       `yaml:"reason"`
	} `yaml:"ignore"`
	Rules rules.Node `yaml:"rules"`
}

// A loader makes the config of one root.
type loader struct {
	roots     *Roots
	selection *Selection
	folder    string

	form   form
	listed []*pack // by the config
	local  *pack
	config Config
}

// load reads the config at an absolute path; with none, the defaults hold.
func (l *loader) load(file string, read reader) (*Config, error) {
	l.local = &pack{Pack: &rules.Pack{Name: localPack, Summary: "The rules of " + FileName}, file: file}
	if file != "" {
		if err := l.parse(file, read); err != nil {
			return nil, err
		}
	}
	c := &l.config
	c.ownExclude = l.form.Exclude.List
	c.exclude = append(defaultExcludes(), c.ownExclude...)
	c.known = sync.OnceValue(l.known)
	if err := l.choose(); err != nil {
		return nil, err
	}
	if err := l.applySeverities(); err != nil {
		return nil, err
	}
	for _, entry := range l.form.Ignore {
		i := ignore{paths: entry.Paths.List}
		for _, pattern := range entry.Rule {
			if err := l.checkRule(pattern); err != nil {
				return nil, err
			}
			i.rules = append(i.rules, pattern.Value)
		}
		c.ignores = append(c.ignores, i)
	}
	digest := []byte(l.selection.digest + l.folder)
	for _, p := range l.configured() {
		digest = fmt.Append(digest, " ", p.digest)
		if path, inside := tree.Relative(l.roots.abs(l.folder), p.file); inside && p.file != "" {
			c.ownFiles = append(c.ownFiles, path)
		}
	}
	c.Digest = xxh3.Hash(digest)
	return c, nil
}

func (l *loader) parse(file string, read reader) error {
	data, err := read(file)
	if err != nil {
		return err
	}
	l.local.digest = xxh3.Hash(data)
	node, err := rules.ParseYAML(tree.Shown(file), data)
	if err != nil {
		return err
	}
	if err := node.Decode(&l.form); err != nil {
		return err
	}
	if err := l.local.AddRules(l.form.Rules, builtin.Kinds()); err != nil || l.form.Packs == nil {
		return err
	}
	besideConfig := func(name string) (string, error) {
		if filepath.IsAbs(name) {
			return filepath.Clean(name), nil
		}
		return filepath.Join(filepath.Dir(file), name), nil
	}
	for _, name := range *l.form.Packs {
		p, err := l.selection.pack(name.Value, besideConfig, read)
		if err == nil {
			l.listed, err = addPack(l.listed, p)
		}
		if err != nil {
			return name.Errorf("%w", err)
		}
	}
	return nil
}

// configured returns the packs that the flags or the config name, running or not.
func (l *loader) configured() []*pack {
	return slices.Concat(l.selection.chosen, l.listed, []*pack{l.local})
}

// choose settles which packs run, and takes a copy of their rules to adjust.
func (l *loader) choose() error {
	s, c := l.selection, &l.config
	running := s.chosen
	if s.chosen == nil && s.adHoc == nil {
		if running = l.listed; l.form.Packs == nil {
			var err error
			if running, err = s.builtins(); err != nil {
				return err
			}
		}
		running = append(slices.Clip(running), l.local)
	}
	if s.adHoc != nil {
		running = append(slices.Clip(running), &pack{Pack: &rules.Pack{Name: localPack, Rules: []*rules.Rule{s.adHoc}}})
	}
	for _, p := range running {
		named := slices.Contains(l.configured(), p) || slices.Contains(s.named, p.Name)
		for _, rule := range p.Rules {
			own := *rule
			if named {
				own.AutoWhen = nil
			}
			c.Rules = append(c.Rules, &own)
		}
		c.Packs = append(c.Packs, p.Pack)
	}
	c.Rules = append(c.Rules, OwnRules()...)
	return nil
}

func (l *loader) known() []*rules.Rule {
	// A built-in pack that does not load fails every test.
	builtins, _ := l.selection.builtins()
	var known []*rules.Rule
	for _, p := range append(l.configured(), builtins...) {
		known = append(known, p.Rules...)
	}
	return append(append(known, OwnRules()...), adHocDescription())
}

func (l *loader) checkRule(pattern rules.Word) error {
	if len(l.config.Named(pattern.Value)) == 0 {
		return pattern.Errorf("%s", suggest.Unknown("rule", pattern.Value, l.config.Choices()))
	}
	return nil
}

// applySeverities lets a rule's own entry beat its pack's, wherever either stands.
func (l *loader) applySeverities() error {
	for _, wholePack := range []bool{true, false} {
		for _, entry := range l.form.Severity {
			var severity rules.Severity
			if strings.HasSuffix(entry.Key.Value, "*") != wholePack {
				continue
			}
			if err := l.checkRule(entry.Key); err != nil {
				return err
			}
			if err := entry.Value.Decode(&severity); err != nil {
				return err
			}
			for _, rule := range l.config.Rules {
				if Names(entry.Key.Value, rule.ID) {
					rule.Severity = severity
				}
			}
		}
	}
	l.config.Rules = slices.DeleteFunc(l.config.Rules, func(r *rules.Rule) bool { return r.Severity == rules.Off })
	return nil
}
