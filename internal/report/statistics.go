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

// countBy groups the findings by the name that nameOf gives each, and counts the
// groups, largest first. Findings whose name is empty are left out.
func (r *Report) countBy(nameOf func(*rules.Finding) string) []count {
	byName := map[string]int{}
	for i := range r.Findings {
		byName[nameOf(&r.Findings[i])]++
	}
	delete(byName, "")
	counts := make([]count, 0, len(byName))
	for name, n := range byName {
		counts = append(counts, count{Name: name, Count: n})
	}
	slices.SortFunc(counts, func(a, b count) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name))
	})
	return counts
}

func (w *writer) textStatistics() {
	stats := w.statistics()
	for i := range stats.Folders {
		stats.Folders[i].Name = w.fromCurrentDir(stats.Folders[i].Name)
	}
	digits := len(strconv.Itoa(len(w.Findings)))
	tables := []struct {
		title  string
		counts []count
	}{
		{title: "By rule", counts: stats.Rules},
		{title: "By term", counts: stats.Terms},
		{title: "By folder", counts: stats.Folders},
	}
	for i, table := range tables {
		if len(table.counts) == 0 {
			continue
		}
		if i > 0 {
			w.WriteByte('\n')
		}
		w.print(w.paint(bold, table.title), "\n")
		for _, c := range table.counts {
			w.print(fmt.Sprintf("  %*d  ", digits, c.Count), midLine(c.Name), "\n")
		}
	}
}
