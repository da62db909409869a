package report

import (
	"fmt"
	"strconv"
	"strings"
)

// junit writes a failed test case for each finding, or one that passes.
func (w *writer) junit() {
	// What midLine leaves is all allowed in XML.
	entities := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;")
	escape := func(s string) string { return entities.Replace(midLine(s)) }

	failures := len(w.Findings)
	counts := fmt.Sprintf(`name="driftvet" tests="%d" failures="%d" errors="0"`, max(failures, 1), failures)
	w.print(`<?xml version="1.0" encoding="UTF-8"?>`, "\n")
	w.print("<testsuites ", counts, ">\n")
	w.print("  <testsuite ", counts, ">\n")
	if len(w.Findings) == 0 {
		w.print(`    <testcase classname="driftvet" name="no findings"/>`, "\n")
	}
	// Hosts keep only one of the cases that share a name.
	uses := make(map[string]int, len(w.Findings))
	for i := range w.Findings {
		f := &w.Findings[i]
		rule := escape(f.Rule)
		where := escape(location(f))
		message := escape(f.Message)
		name := where + " [" + rule + "]"
		uses[name]++
		if uses[name] > 1 {
			name += " " + strconv.Itoa(uses[name])
		}
		w.print(`    <testcase classname="`, rule, `" name="`, name, `" file="`, escape(f.Path), `">`)
		w.print(`<failure type="`, f.Severity.String(), `" message="`, message, `">`)
		w.print(where, ": ", message, "</failure></testcase>\n")
	}
	w.print("  </testsuite>\n</testsuites>\n")
}
