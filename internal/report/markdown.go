package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A pull request comment holds 65,536 characters, far less than a job summary.
const (
	markdownBytes = 60_000
	markdownRules = 30
)

// markdown writes a summary, with as many findings as fit.
func (w *writer) markdown() {
	head := w.markdownHead()
	w.print(head)

	// Errors get the room first, but those that fit are listed in the report's order.
	room := markdownBytes - len(head)
	items := map[int]string{} // by the index of their finding
	for _, i := range w.errorsFirst() {
		item := markdownItem(&w.Findings[i])
		room -= len(item)
		if room < 0 {
			break
		}
		items[i] = item
	}
	for _, i := range slices.Sorted(maps.Keys(items)) {
		w.print(items[i])
	}
	leftOut := len(w.Findings) - len(items)
	if leftOut > 0 {
		w.print("\nThere is no room for ", Plural(leftOut, "more finding"), "; the text report has them all.\n")
	}
}

// markdownHead returns the title, the totals, and a table of the rules with most findings.
func (r *Report) markdownHead() string {
	var head strings.Builder
	head.WriteString("## driftvet")
	if r.Verdict != "" {
		head.WriteString(": " + markdownText(r.Verdict))
	}
	fmt.Fprintf(&head, "\n\n**%s**%s\n", r.headline(), r.otherCounts())
	advice := r.fixAdvice("`")
	if advice != "" {
		head.WriteString(advice + "\n")
	}
	if len(r.Findings) > 0 {
		head.WriteString("\n| Rule | Findings |\n|---|--:|\n")
		byRule := r.countBy(func(f *rules.Finding) string { return f.Rule })
		for _, rule := range byRule[:min(len(byRule), markdownRules)] {
			cell := strings.ReplaceAll(codeSpan(rule.Name), "|", `\|`)
			fmt.Fprintf(&head, "| %s | %d |\n", cell, rule.Count)
		}
		head.WriteString("\n")
	}
	return head.String()
}

func markdownItem(f *rules.Finding) string {
	return fmt.Sprintf("- %s **%s**: %s %s\n",
		codeSpan(location(f)), f.Severity, markdownText(f.Message), codeSpan("["+f.Rule+"]"))
}

// markdownText returns a message in which quotations, and words that a host could
// take for markup, are code spans. Neighbouring words of that sort share one span.
func markdownText(message string) string {
	var parts []string
	var spanWords []string
	endSpan := func() {
		if len(spanWords) == 0 {
			return
		}
		text := strings.Join(spanWords, " ")
		body := strings.TrimRight(text, ".,;:")
		punctuation := text[len(body):]
		parts = append(parts, codeSpan(body)+punctuation)
		spanWords = nil
	}
	inQuotes := false
	for word := range strings.FieldsSeq(message) {
		if !inQuotes && isOrdinaryWord(word) {
			endSpan()
			parts = append(parts, word)
			continue
		}
		spanWords = append(spanWords, word)
		if strings.Count(word, `"`)%2 == 1 {
			inQuotes = !inQuotes
		}
	}
	endSpan()
	return strings.Join(parts, " ")
}

// isOrdinaryWord reports whether a word has only letters, digits and apostrophes,
// but for the punctuation of a sentence around it.
func isOrdinaryWord(word string) bool {
	word = strings.TrimLeft(word, "(")
	word = strings.TrimRight(word, ".,;:)")
	return !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\''
	})
}

func codeSpan(s string) string { return quote.CodeSpan(midLine(s)) }
