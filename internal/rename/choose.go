package rename

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// IsAboutNames reports whether a pattern can match only a name, and no longer text such as a phrase or a path.
func IsAboutNames(pattern string) bool {
	return !strings.ContainsFunc(pattern, func(r rune) bool {
		return !lexicon.IsNameRune(r) && !strings.ContainsRune("-*?[]{},", r)
	})
}

// Sparing returns the [Options.Spares] that the globs of --only and --keep stand for, or nil if there are none.
func Sparing(only, keep []string) (func(*rules.Finding) bool, error) {
	if len(only)+len(keep) == 0 {
		return nil, nil
	}
	chosen, err := compileNames("--only", only)
	if err != nil {
		return nil, err
	}
	kept, err := compileNames("--keep", keep)
	if err != nil {
		return nil, err
	}
	return func(f *rules.Finding) bool {
		name, _ := NamesOf(f)
		matches := func(pattern glob.Name) bool { return pattern.Match(name) || pattern.Match(f.Text) }
		return slices.ContainsFunc(kept, matches) || (len(chosen) > 0 && !slices.ContainsFunc(chosen, matches))
	}, nil
}

func compileNames(flag string, patterns []string) ([]glob.Name, error) {
	var names []glob.Name
	for _, pattern := range patterns {
		name, err := glob.CompileName(pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		names = append(names, name)
	}
	return names, nil
}
