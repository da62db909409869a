package config

import "github.com/driftvet/driftvet/rules"

// The ids of the rules that the engine reports itself.
const (
	BadIgnore    = ownPack + "/bad-ignore"
	UnusedIgnore = ownPack + "/unused-ignore"
	Unreadable   = ownPack + "/unreadable"
)

// OwnRules returns the rules that the engine reports itself. They have no checker.
func OwnRules() []*rules.Rule {
	const good = "limit = 1  # driftvet:ignore local/retired part of the v1 API\n"
	return []*rules.Rule{{
		ID:       BadIgnore,
		Severity: rules.Error,
		Summary:  "A suppression names a known rule and gives a reason",
		Help: "A directive with a mistyped rule or no reason suppresses nothing. " +
			"Write the rule's id, or `pack/*`, and then why the finding may stay, " +
			"so that the next reader can tell whether that still holds.",
		Examples: rules.Examples{
			Bad:  map[string]string{"app.py": "limit = 1  # driftvet:ignore local/retired\n"},
			Good: map[string]string{"app.py": good},
		},
	}, {
		ID:       UnusedIgnore,
		Severity: rules.Warning,
		Summary:  "A suppression still suppresses something",
		Help: "A directive that has outlived its finding would hide the next real one on that line. " +
			"Delete it.",
		Examples: rules.Examples{
			Bad: map[string]string{
				"app.py": "limit = 1  # driftvet:ignore workspace-type/retired-term long since mended\n",
			},
			Good: map[string]string{"app.py": "limit = 1\n"},
		},
	}, {
		ID:         Unreadable,
		Severity:   rules.Error,
		NoBaseline: true,
		Summary:    "Every file can be read, and is within the size limits",
		Help: "A file that was not read may hide any finding. Mend the permissions or the file, or add it to " +
			"`exclude` in .driftvet.yaml if it need not be checked.",
		Examples: rules.Examples{
			Bad:  map[string]string{"session.modes.jsonl": "\x00"},
			Good: map[string]string{"session.modes.jsonl": "{\"event\":\"requestSessionLock\"}\n"},
		},
	}}
}

// alwaysKnown returns the rules that a directive or a config may name in any run: driftvet's
// own, and one that stands for the rule of --retire.
func alwaysKnown() []*rules.Rule {
	return append(OwnRules(), &rules.Rule{
		ID:       adHocRule,
		Severity: rules.Error,
		Summary:  "The terms given with --retire",
		Help:     "Run `driftvet check --retire 'OLD=NEW'` to look for a term without writing a config.",
	})
}
