package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A nameCase is one way of joining words into a name.
type nameCase struct {
	name   string
	joiner rune // 0 where the words touch

	// These pick the letters that the case does not allow: anywhere, and as the first that has a case.
	wrongAnywhere, wrongFirst func(rune) bool
}

func nameCases() []nameCase {
	return []nameCase{
		{name: "kebab-case", joiner: '-', wrongAnywhere: unicode.IsUpper},
		{name: "snake_case", joiner: '_', wrongAnywhere: unicode.IsUpper},
		{name: "camelCase", wrongFirst: unicode.IsUpper},
		{name: "PascalCase", wrongFirst: unicode.IsLower},
		{name: "SCREAMING_SNAKE_CASE", joiner: '_', wrongAnywhere: unicode.IsLower},
	}
}

// fits takes digits, accents and the letters of scripts without capitals in every case.
func (c *nameCase) fits(words string) bool {
	for _, r := range words {
		if r == c.joiner {
			continue
		}
		isAllowed := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if !isAllowed || (c.wrongAnywhere != nil && c.wrongAnywhere(r)) {
			return false
		}
	}
	if c.wrongFirst == nil {
		return true
	}
	for _, r := range words {
		if unicode.IsUpper(r) || unicode.IsLower(r) {
			return !c.wrongFirst(r)
		}
	}
	return true
}

// A naming accepts a name that is in one of its cases, or matches one of its
// patterns. With neither, it accepts all.
type naming struct {
	cases    []nameCase
	patterns []*regexp.Regexp
	written  []string // the patterns
}

func loadNaming(cases, patterns []rules.Word) (naming, error) {
	var n naming
	known := nameCases()
	var knownNames []string
	for _, c := range known {
		knownNames = append(knownNames, c.name)
	}
	for _, word := range cases {
		i, err := word.OneOf("case", knownNames)
		if err != nil {
			return naming{}, err
		}
		n.cases = append(n.cases, known[i])
	}
	for _, word := range patterns {
		pattern, err := word.Regexp()
		if err != nil {
			return naming{}, err
		}
		// A pattern with an anchor of its own, such as '^test_', says how much of the name it means.
		if !strings.HasPrefix(word.Value, "^") && !strings.HasSuffix(word.Value, "$") {
			pattern, err = regexp.Compile("^(?:" + word.Value + ")$")
			if err != nil {
				return naming{}, word.Errorf("bad pattern %s: %w", quote.Text(word.Value), err)
			}
		}
		n.patterns = append(n.patterns, pattern)
		n.written = append(n.written, word.Value)
	}
	return n, nil
}

func (n *naming) isZero() bool { return len(n.cases)+len(n.patterns) == 0 }

// accepts takes a hidden name such as .gitignore in every case, since nothing stands before its dot.
func (n *naming) accepts(name string) bool {
	words, _, _ := strings.Cut(name, ".")
	for i := range n.cases {
		if n.cases[i].fits(words) {
			return true
		}
	}
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) }
	return n.isZero() || slices.ContainsFunc(n.patterns, matches)
}

// problemWith completes "the name ...".
func (n *naming) problemWith(name string) string {
	var caseNames, problems []string
	for _, c := range n.cases {
		caseNames = append(caseNames, c.name)
	}
	if len(caseNames) > 0 {
		problems = append(problems, "is not "+strings.Join(caseNames, " or "))
	}
	if len(n.written) > 0 {
		problems = append(problems, "does not match "+strings.Join(n.written, " or "))
	}
	return quote.Text(name) + " " + strings.Join(problems, ", and ")
}
