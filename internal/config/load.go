package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A document is a config as it is written.
type document struct {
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

	document document
	listed   []*pack // under the config's `packs`
	local    *pack   // holds the config's `rules`
	config   Config
}

// loadQuoting reads the config at an absolute path. If that is empty, the defaults hold.
func (l *loader) loadQuoting(file string, read reader) (*Config, error) {
	l.local = &pack{Pack: &rules.Pack{Name: localPack, Summary: "The rules of " + FileName}, file: file}
	if file != "" {
		if err := l.parse(file, read); err != nil {
			return nil, err
		}
		if err := l.loadListedPacks(file, read); err != nil {
			return nil, err
		}
	}
	config := &l.config
	config.writtenExclude = l.document.Exclude.List
	config.exclude = append(defaultExcludes(), config.writtenExclude...)
	config.selection = l.selection
	l.describePacks()
	if err := l.copyRules(); err != nil {
		return nil, err
	}
	if err := l.applySeverities(); err != nil {
		return nil, err
	}
	if err := l.readIgnores(); err != nil {
		return nil, err
	}
	return config, nil
}

// describePacks fills in what the config says of the packs that are named, whether they run or not.
func (l *loader) describePacks() {
	config := &l.config
	digest := []byte(l.selection.digest + l.folder)
	for _, p := range l.namedPacks() {
		digest = fmt.Append(digest, " ", p.digest)
		config.known = append(config.known, p.Rules...)
		if p.file == "" {
			continue
		}
		config.usersPacks = append(config.usersPacks, p.Name)
		config.Files = append(config.Files, p.file)
		if path, ok := tree.Relative(l.roots.abs(l.folder), p.file); ok {
			config.packFiles = append(config.packFiles, path)
		}
	}
	config.known = append(config.known, alwaysKnown()...)
	config.Digest = xxh3.Hash(digest)
}

// parse reads the document, and compiles its own rules.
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
	if err := node.Decode(&l.document); err != nil {
		return err
	}
	return l.local.AddRules(l.document.Rules, l.localKinds())
}

// loadListedPacks loads the packs under `packs`. The path of one is relative to the config's file.
func (l *loader) loadListedPacks(file string, read reader) error {
	if l.document.Packs == nil {
		return nil
	}
	besideConfig := func(name string) (string, error) {
		if filepath.IsAbs(name) {
			return filepath.Clean(name), nil
		}
		return filepath.Join(filepath.Dir(file), name), nil
	}
	for _, name := range *l.document.Packs {
		p, err := l.selection.findPack(name.Value, besideConfig, read)
		if err != nil {
			return name.Errorf("%w", err)
		}
		l.listed, err = addPack(l.listed, p)
		if err != nil {
			return name.Errorf("%w", err)
		}
	}
	return nil
}

// namedPacks returns the packs that the flags or the config name, running or not.
func (l *loader) namedPacks() []*pack {
	return slices.Concat(l.selection.flagPacks, l.listed, []*pack{l.local})
}

// runningPacks returns the packs whose rules run. --pack and --retire replace those of the config.
func (l *loader) runningPacks() ([]*pack, error) {
	selection := l.selection
	switch {
	case selection.adHoc != nil:
		adHoc := &pack{Pack: &rules.Pack{Name: localPack, Rules: []*rules.Rule{selection.adHoc}}}
		return append(slices.Clip(selection.flagPacks), adHoc), nil
	case selection.flagPacks != nil:
		return selection.flagPacks, nil
	case l.document.Packs != nil:
		return append(slices.Clip(l.listed), l.local), nil
	}
	builtins, err := selection.builtins()
	return append(builtins, l.local), err
}

// copyRules gives the config its own copy of each running rule. Packs are shared
// between roots, and each root may set other severities.
func (l *loader) copyRules() error {
	running, err := l.runningPacks()
	if err != nil {
		return err
	}
	for _, p := range running {
		// A pack that the user asked for by name runs without waiting for a sign that it applies.
		named := slices.Contains(l.namedPacks(), p) || slices.Contains(l.selection.countedAsNamed, p.Name)
		for _, rule := range p.Rules {
			copied := *rule
			if named {
				copied.AutoWhen = nil
			}
			l.config.Rules = append(l.config.Rules, &copied)
		}
		l.config.Packs = append(l.config.Packs, p.Pack)
		if !named && p.Signs != nil {
			l.config.Dormant = append(l.config.Dormant, newDormantPack(p.Pack))
		}
	}
	l.config.Rules = append(l.config.Rules, OwnRules()...)
	for _, p := range l.namedPacks() {
		for _, rule := range p.Rules {
			if rule.Checker.Frozen != nil && !slices.Contains(running, p) {
				copied := *rule
				l.config.idleFreezers = append(l.config.idleFreezers, &copied)
			}
		}
	}
	return nil
}

// checkRule returns an error unless an id or "pack/*" stands for some rule.
func (l *loader) checkRule(pattern rules.Word) error {
	if len(l.config.Named(pattern.Value)) == 0 {
		return pattern.Errorf("%s", suggest.Unknown("rule", pattern.Value, l.config.Choices()))
	}
	return nil
}

func (l *loader) readIgnores() error {
	for _, written := range l.document.Ignore {
		entry := ignore{paths: written.Paths.List}
		for _, pattern := range written.Rule {
			if err := l.checkRule(pattern); err != nil {
				return err
			}
			entry.rules = append(entry.rules, pattern.Value)
		}
		l.config.ignores = append(l.config.ignores, entry)
	}
	return nil
}

// applySeverities sets the config's severities, and drops the rules that are off. Entries
// for whole packs go first, so that a rule's own entry wins wherever it stands.
func (l *loader) applySeverities() error {
	var forPacks, forRules []rules.Entry
	for _, entry := range l.document.Severity {
		if strings.HasSuffix(entry.Key.Value, "*") {
			forPacks = append(forPacks, entry)
		} else {
			forRules = append(forRules, entry)
		}
	}
	for _, entry := range slices.Concat(forPacks, forRules) {
		if err := l.checkRule(entry.Key); err != nil {
			return err
		}
		var severity rules.Severity
		if err := entry.Value.Decode(&severity); err != nil {
			return err
		}
		for _, rule := range slices.Concat(l.config.Rules, l.config.idleFreezers) {
			if PatternNames(entry.Key.Value, rule.ID) {
				rule.Severity = severity
			}
		}
	}
	isOff := func(rule *rules.Rule) bool { return rule.Severity == rules.Off }
	l.config.Rules = slices.DeleteFunc(l.config.Rules, isOff)
	l.config.idleFreezers = slices.DeleteFunc(l.config.idleFreezers, isOff)
	return nil
}
