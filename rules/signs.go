package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/lexicon"
)

// Signs show that a repository is the project that a pack was written for. A
// pack that runs without having been named reports nothing until one is seen.
type Signs struct {
	// Terms count in the text or the path of any file.
	Terms []string

	files         glob.List
	unmistakables []string
}

func (p *Pack) loadSigns(node Node) (*Signs, error) {
	if !node.Given() {
		return nil, nil
	}
	var form struct {
		Terms     Node     `yaml:"terms"`
		Files     Globs    `yaml:"files"`
		NotNeeded []string `yaml:"not-needed-for"`
	}
	if err := node.Decode(&form); err != nil {
		return nil, err
	}
	terms, err := p.Terms(form.Terms)
	if err != nil {
		return nil, err
	}
	if len(terms)+len(form.Files.List) == 0 {
		return nil, node.Errorf(`"signs" needs "terms" or "files"`)
	}
	return &Signs{Terms: terms, files: form.Files.List, unmistakables: form.NotNeeded}, nil
}

// IsFile reports whether a file at a path is a sign, whatever it holds.
func (s *Signs) IsFile(path string) bool { return s.files.Match(path) }

// AreNeededFor reports whether a finding is reported only where there is a sign.
func (s *Signs) AreNeededFor(finding *Finding) bool {
	text := onOneLine(finding.Text)
	return !slices.ContainsFunc(s.unmistakables, func(own string) bool { return strings.EqualFold(own, text) })
}

// AreAlwaysNeeded reports whether no finding at all is reported without a sign.
func (s *Signs) AreAlwaysNeeded() bool { return len(s.unmistakables) == 0 }

// onOneLine turns each gap between words that has any space in it into one space.
// A phrase that wraps in a comment has the comment's marks in such a gap.
func onOneLine(text string) string {
	if !strings.ContainsFunc(text, unicode.IsSpace) {
		return text
	}
	isMark := func(r rune) bool { return !lexicon.IsAlphanumeric(r) }
	var words []string
	for field := range strings.FieldsSeq(text) {
		word := strings.TrimFunc(field, isMark)
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
