package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/rules"
)

// A count is the number of findings of one rule, term or folder.
type count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

type statistics struct {
	Rules   []count `json:"rules"`
	Terms   []count `json:"terms"`
	Folders []count `json:"folders"`
}

func (r *Report) statistics() statistics {
	isTerms := map[string]bool{}
	for _, rule := range r.Rules {
		isTerms[rule.ID] = rule.Kind == "terms"
	}
	return statistics{
		Rules: r.countBy(func(f *rules.Finding) string { return f.Rule }),
		Terms: mergeSpellings(r.countBy(func(f *rules.Finding) string {
			if !isTerms[f.Rule] {
				return ""
			}
			return f.Text
		})),
		Folders: r.countBy(func(f *rules.Finding) string { return path.Dir(f.Path) }),
	}
}

// countBy counts the findings that have a name, most first.
func (r *Report) countBy(name func(*rules.Finding) string) []count {
	byName := map[string]int{}
	for i := range r.Findings {
		byName[name(&r.Findings[i])]++
	}
	delete(byName, "")
	counts := make([]count, 0, len(byName))
	for name, n := range byName {
		counts = append(counts, count{name, n})
	}
	return ranked(counts)
}

func ranked(counts []count) []count {
	slices.SortFunc(counts, func(a, b count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	return counts
}

// mergeSpellings adds up the case styles of each term under the commonest.
func mergeSpellings(spellings []count) []count {
	terms, index := []count{}, map[string]int{}
	for _, s := range spellings {
		key := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, s.Name)
		if _, ok := index[key]; !ok {
			index[key] = len(terms)
			terms = append(terms, count{Name: strings.Join(strings.Fields(s.Name), " ")})
		}
		terms[index[key]].Count += s.Count
	}
	return ranked(terms)
}

func (w *writer) textStatistics() {
	s := w.statistics()
	for i := range s.Folders {
		s.Folders[i].Name = w.local(s.Folders[i].Name)
	}
	digits := len(strconv.Itoa(len(w.Findings)))
	for i, table := range []struct {
		title  string
		counts []count
	}{{"By rule", s.Rules}, {"By term", s.Terms}, {"By folder", s.Folders}} {
		if len(table.counts) == 0 {
			continue
		}
		if i > 0 {
			w.WriteByte('\n')
		}
		w.put(w.paint(bold, table.title), "\n")
		for _, c := range table.counts {
			w.put(fmt.Sprintf("  %*d  ", digits, c.Count), inline(c.Name), "\n")
		}
	}
}
