package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/rules"
)

// A pull request comment holds 65,536 characters, far less than a job summary.
const (
	markdownBytes = 60_000
	markdownRules = 30
)

// markdown writes a summary, with as many findings as fit.
func (w *writer) markdown() {
	var head strings.Builder
	head.WriteString("## driftvet")
	if w.Verdict != "" {
		head.WriteString(": " + prose(w.Verdict))
	}
	fmt.Fprintf(&head, "\n\n**%s**%s\n", w.headline(), w.tally())
	if advice := w.fixAdvice("`"); advice != "" {
		head.WriteString(advice + "\n")
	}
	if len(w.Findings) > 0 {
		head.WriteString("\n| Rule | Findings |\n|---|--:|\n")
		counts := w.countBy(func(f *rules.Finding) string { return f.Rule })
		for _, c := range counts[:min(len(counts), markdownRules)] {
			fmt.Fprintf(&head, "| %s | %d |\n", strings.ReplaceAll(code(c.Name), "|", `\|`), c.Count)
		}
		head.WriteString("\n")
	}
	w.put(head.String())

	order, items := w.errorsFirst(), map[int]string{}
	room := markdownBytes - head.Len()
	for n, i := range order {
		f := &w.Findings[i]
		items[i] = "- " + code(place(f)) + " **" + f.Severity.String() + "**: " + prose(f.Message) + " " + code("["+f.Rule+"]") + "\n"
		if room -= len(items[i]); room < 0 {
			order = order[:n]
			break
		}
	}
	slices.Sort(order)
	for _, i := range order {
		w.put(items[i])
	}
	if cut := len(w.Findings) - len(order); cut > 0 {
		w.put("\nThere is no room for ", Plural(cut, "more finding"), "; the text report has them all.\n")
	}
}

// code returns s as a code span, the one place where a host makes nothing of
// markup, addresses, @names and #numbers.
func code(s string) string {
	s = inline(s)
	longest := 0
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	if longest > 0 || strings.HasPrefix(s, " ") {
		s = " " + s + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + s + fence
}

// prose returns a message with each run of words that are not plain as a code span.
func prose(message string) string {
	var parts, run []string
	flush := func() {
		if len(run) > 0 {
			text := strings.Join(run, " ")
			body := strings.TrimRight(text, ".,;:")
			parts, run = append(parts, code(body)+text[len(body):]), nil
		}
	}
	quoted := false
	for word := range strings.FieldsSeq(message) {
		if !quoted && plainWord(word) {
			flush()
			parts = append(parts, word)
			continue
		}
		run = append(run, word)
		quoted = quoted != (strings.Count(word, `"`)%2 == 1)
	}
	flush()
	return strings.Join(parts, " ")
}

func plainWord(word string) bool {
	word = strings.TrimRight(strings.TrimLeft(word, "("), ".,;:)")
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' })
}
