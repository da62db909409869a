package refs

import (
	"bytes"
	"iter"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

var (
	// supertypes finds what a header says that a type implements or extends.
	supertypes = lexicon.LazyRegexp(`^(?:unsafe )?impl\s+([\w:]+)\s+for\b|\bnew\s+([\w.]+)\(\)` +
		`|\b(?:class|interface|object)\b.*?(?:\bextends\b|\bimplements\b|:)(.*)`)
	// innermostBrackets finds type arguments and parameters, which name no supertype.
	innermostBrackets = lexicon.LazyRegexp(`<[^<>]*>|\([^()]+\)`)
)

// overrideLoan is for the name of a method that implements or overrides one of a dependency's.
func (ix *Index) overrideLoan(file *rules.File, at Range, known loans) (Loan, bool) {
	lineStart, _ := file.LineBounds(at.Start)
	if at.Start-lineStart > longestPath || !lexicon.StartsWith(file.Text[at.End:], "(", "<", " =") {
		return Loan{}, false
	}
	before := file.Text[lineStart:at.Start]
	isMarked := lexicon.HasWord(before, "override") || lexicon.HasWord(before, "Override") ||
		bytes.HasSuffix(bytes.TrimSpace(file.Text[max(0, lineStart-longestPath):lineStart]), []byte("@Override"))
	isMarked = isMarked || callsSuper(file, at)
	isRustItem := syntax.Detect(file) == syntax.Rust && lexicon.EndsWith(before, "fn ", "type ")
	if (!isMarked && !isRustItem) || bytes.ContainsAny(before, "(=") {
		return Loan{}, false
	}
	header := headerAbove(file, lineStart)
	if syntax.Detect(file).Code() == syntax.Python {
		header = strings.NewReplacer("(", ":", "):", "").Replace(header)
	}
	for innermostBrackets().MatchString(header) {
		header = innermostBrackets().ReplaceAllString(header, "")
	}
	match := supertypes().FindStringSubmatch(header)
	if match == nil {
		return Loan{}, false
	}
	var loan Loan
	isBetweenTypes := func(r rune) bool { return strings.ContainsRune(" \t,{}()", r) }
	for _, supertype := range strings.FieldsFunc(strings.Join(match[1:], " "), isBetweenTypes) {
		owner := supertype[:len(supertype)-len(strings.TrimLeftFunc(supertype, lexicon.IsNameRune))]
		switch {
		case owner == "implements":
		case known.locals[owner] != "":
			loan.From = known.locals[owner]
		case isRustItem && ix.isForeignCrate(owner):
			loan.From = supertype
		default:
			return Loan{}, false // the method may be that of a type of the tree
		}
	}
	return loan, loan.From != ""
}

// callsSuper reports whether the method with a name soon calls that of its base.
func callsSuper(file *rules.File, name Range) bool {
	const longestMethod = 2000
	body := file.Text[name.End:min(len(file.Text), name.End+longestMethod)]
	for offset := range lexicon.Occurrences(body, string(file.Text[name.Start:name.End])) {
		if lexicon.EndsWith(body[:offset], "super().", "super.") {
			return true
		}
	}
	return false
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// linesAbove yields the lines before the one at lineStart, nearest first, until it is farthest bytes away.
func linesAbove(file *rules.File, lineStart, farthest int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start := lineStart; start > max(0, lineStart-farthest); {
			var end int
			start, end = file.LineBounds(start - 1)
			if !yield(file.Text[start:end]) {
				return
			}
		}
	}
}

// headerAbove returns the nearest line above an offset that has words, and is indented less than its own.
func headerAbove(file *rules.File, lineStart int) string {
	const farthest = 1 << 16 // it keeps many questions about one long class linear
	indent := indentOf(file.Text[lineStart:])
	for line := range linesAbove(file, lineStart, farthest) {
		words := string(bytes.TrimSpace(line))
		if indentOf(line) < indent && words != "where" && strings.ContainsFunc(words, lexicon.IsNameRune) {
			return words
		}
	}
	return ""
}
