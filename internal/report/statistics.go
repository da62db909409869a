package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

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
	return statistics{
		Rules:   r.countBy(func(f *rules.Finding) string { return f.Rule }),
		Terms:   r.countBy(func(f *rules.Finding) string { return f.Term }),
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
	slices.SortFunc(counts, func(a, b count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name)) })
	return counts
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
