package report

import (
	"fmt"
	"strconv"
	"strings"
)

// junit writes a failed test case for each finding, or one that passes.
func (w *writer) junit() {
	// What inline leaves is all allowed in XML.
	entities := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;")
	escape := func(s string) string { return entities.Replace(inline(s)) }

	counts := fmt.Sprintf(`name="driftvet" tests="%d" failures="%d" errors="0"`, max(len(w.Findings), 1), len(w.Findings))
	w.put(`<?xml version="1.0" encoding="UTF-8"?>`, "\n<testsuites ", counts, ">\n  <testsuite ", counts, ">\n")
	if len(w.Findings) == 0 {
		w.put(`    <testcase classname="driftvet" name="no findings"/>`, "\n")
	}
	// Hosts keep only one of the cases that share a name.
	uses := make(map[string]int, len(w.Findings))
	for i := range w.Findings {
		f := &w.Findings[i]
		rule, where, message := escape(f.Rule), escape(place(f)), escape(f.Message)
		name := where + " [" + rule + "]"
		if uses[name]++; uses[name] > 1 {
			name += " " + strconv.Itoa(uses[name])
		}
		w.put(`    <testcase classname="`, rule, `" name="`, name, `" file="`, escape(f.Path), `">`,
			`<failure type="`, f.Severity.String(), `" message="`, message, `">`, where, ": ", message, "</failure></testcase>\n")
	}
	w.put("  </testsuite>\n</testsuites>\n")
}
