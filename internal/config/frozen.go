package config

import "github.com/driftvet/driftvet/rules"

// FrozenBy returns the id of a rule that keeps every fix off a file, or "". The
// config's rules count even where --pack or --retire has replaced them.
func (c *Config) FrozenBy(path string) string {
	for _, list := range [][]*rules.Rule{c.Rules, c.idleFreezers} {
		for _, rule := range list {
			if rule.Checker.Frozen != nil && rule.Checker.Frozen(path) && rule.Applies(path) {
				return rule.ID
			}
		}
	}
	return ""
}
