// Package claim finds where a Markdown document says that a design or its workflow
// is complete. A goal, a negation, a question, a quotation or an example is no claim.
package claim

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/markdown"
)

// Find returns the first claim in a document, given its text and the name of the
// change that it belongs to, which a claim may use: "The checkout design is complete".
func Find(doc *markdown.Document, text []byte, change string) (markdown.Range, bool) {
	if !mayHoldClaim(text) {
		return markdown.Range{}, false
	}
	r := reader{text: text, change: normalize(change), tables: doc.Tables}
	r.subject = subjectPattern(r.change)
	for _, line := range unwrapped(doc) {
		at, found := r.read(line)
		if found {
			return at, true
		}
		r.previous = line
	}
	return markdown.Range{}, false
}

// mayHoldClaim spares most documents the patterns.
func mayHoldClaim(text []byte) bool {
	lower := bytes.ToLower(text)
	stems := []string{"complet", "done", "finish", "finali", "signed", "完"}
	return slices.ContainsFunc(stems, func(stem string) bool { return bytes.Contains(lower, []byte(stem)) })
}

// unwrapped returns the lines of a document, with each sentence that was wrapped on one line.
func unwrapped(doc *markdown.Document) []markdown.Line {
	var lines []markdown.Line
	var pieces [][]string
	for line := range doc.Whole().Lines() {
		last := len(lines) - 1
		first, _ := utf8.DecodeRuneInString(line.Plain)
		if line.Continues && last >= 0 && unicode.IsLower(first) && !startsWithLabel(line.Plain) {
			pieces[last] = append(pieces[last], line.Coded)
			continue
		}
		lines = append(lines, line)
		pieces = append(pieces, []string{line.Coded})
	}
	for i := range lines {
		lines[i].Coded = strings.Join(pieces[i], " ")
	}
	return lines
}

func startsWithLabel(line string) bool {
	label, _, hasColon := strings.Cut(line, ": ")
	return hasColon && len(strings.Fields(label)) <= 2
}

// A scope is a heading, or a line that introduces a list, with what it says of the lines below it.
type scope struct {
	rank       int // a scope ends at the next line whose rank is no greater
	isExample  bool
	isGoal     bool
	isOfDesign bool
}

// Headings rank by their level. These ranks follow them.
const (
	rankBold      = 7
	rankParagraph = 8 // a bullet adds its depth
)

// A reader goes through the lines of one document.
type reader struct {
	text    []byte
	change  string
	subject *regexp.Regexp
	tables  []markdown.Table // those that are still to come

	scopes    []scope
	previous  markdown.Line
	inCallout bool // the block quote that is being read is the writer's own
}

func (r *reader) read(line markdown.Line) (at markdown.Range, found bool) {
	if r.isQuotation(line) {
		return markdown.Range{}, false
	}
	if line.Row {
		return r.readTable(line)
	}
	rank := r.rankOf(line)
	r.scopes = slices.DeleteFunc(r.scopes, func(s scope) bool { return s.rank >= rank })
	words := normalize(line.Coded)
	found = !line.Unticked && r.isClaim(line, words)
	if rank != rankParagraph || strings.HasSuffix(words, ":") {
		isTitle := rank == 1 // A document's title names its subject, which may be templates or goals.
		r.scopes = append(r.scopes, scope{
			rank:       rank,
			isExample:  !isTitle && patterns().example.MatchString(words),
			isGoal:     line.Unticked || patterns().goalHeading.MatchString(words),
			isOfDesign: patterns().designLabel.MatchString(trimMarks(words)),
		})
	}
	return line.Range, found
}

func (r *reader) rankOf(line markdown.Line) int {
	switch {
	case line.Title:
		before := r.text[bytes.LastIndexAny(r.text[:line.Start], "\r\n")+1 : line.End]
		marks := len(before) - len(bytes.TrimLeft(before, "#"))
		if marks == 0 { // It is underlined.
			return 2
		}
		return min(marks, rankBold-1)
	case line.Bold:
		return rankBold
	case line.Depth > 0 && !line.Bullet && !line.Metadata:
		return rankParagraph + line.Depth + 1
	}
	return rankParagraph + line.Depth
}

// isQuotation tells a quotation from the two block quotes in which writers speak for
// themselves: an alert, "> [!NOTE]", and bold fields right below a heading.
func (r *reader) isQuotation(line markdown.Line) bool {
	if line.Quoted && !r.previous.Quoted {
		isBoldField := bytes.HasPrefix(r.text[line.Start:], []byte("**")) && startsWithLabel(line.Plain)
		r.inCallout = strings.HasPrefix(line.Plain, "[!") || (r.previous.Title && isBoldField)
	}
	return line.Quoted && !r.inCallout
}

func (r *reader) isClaim(line markdown.Line, words string) bool {
	// A label may have its value on the next line.
	labelsNext := r.previous.Title || r.previous.Bold || strings.HasSuffix(normalize(r.previous.Coded), ":")
	if labelsNext && !line.Title {
		label := trimMarks(normalize(r.previous.Coded))
		isStatus := patterns().statusLabel.MatchString(label) || patterns().designLabel.MatchString(label)
		if isStatus && r.saysComplete(label+": "+words, false) {
			return true
		}
	}
	isTicked := bytes.EqualFold(r.text[line.Start:min(line.End, line.Start+len("[x]"))], []byte("[x]"))
	return r.saysComplete(words, isTicked)
}

// saysComplete judges normalized text in the light of the scopes around it.
func (r *reader) saysComplete(words string, isTicked bool) bool {
	if slices.ContainsFunc(r.scopes, func(s scope) bool { return s.isExample }) {
		return false
	}
	return statement{
		change:      r.change,
		subject:     r.subject,
		isTicked:    isTicked,
		amongGoals:  !isTicked && slices.ContainsFunc(r.scopes, func(s scope) bool { return s.isGoal }),
		aboutDesign: len(r.scopes) > 0 && r.scopes[len(r.scopes)-1].isOfDesign,
	}.claims(words)
}

// readTable reads a whole table when it is given the header. A row says what its
// first cell and a cell of a status column would say as "label: value".
func (r *reader) readTable(line markdown.Line) (at markdown.Range, found bool) {
	for len(r.tables) > 0 && r.tables[0].Header.Start < line.Start {
		r.tables = r.tables[1:]
	}
	if len(r.tables) == 0 || r.tables[0].Header.Start != line.Start {
		return markdown.Range{}, false
	}
	table := r.tables[0]
	titles := cellsOf(table.Header)
	if slices.ContainsFunc(titles, patterns().legendColumn.MatchString) {
		return markdown.Range{}, false
	}
	if len(titles) == 2 && r.saysComplete(titles[0]+": "+titles[1], false) {
		return table.Header.Range, true
	}
	for _, row := range table.Rows {
		if r.rowSaysComplete(titles, cellsOf(row)) {
			return row.Range, true
		}
	}
	return markdown.Range{}, false
}

func (r *reader) rowSaysComplete(titles, cells []string) bool {
	// A row's label is its first cell with words, since a number may come before it.
	first := slices.IndexFunc(cells, func(cell string) bool { return trimMarks(cell) != "" })
	if first < 0 {
		return false
	}
	label := cells[first]
	for i, cell := range cells {
		isStatus := patterns().statusLabel.MatchString(titles[i])
		isPlan := patterns().hedge.MatchString(titles[i]) || patterns().dateColumn.MatchString(titles[i])
		givesValue := i > first && (isStatus || (len(titles) == 2 && !isPlan))
		if givesValue && r.saysComplete(label+": "+cell, false) {
			return true
		}
		// In "| Design complete | pending |" the first cell is only a label, whatever its column is called.
		isOwnState := i > first || len(cells) == 1 || titles[i] == "status"
		namesState := isStatus || patterns().designLabel.MatchString(titles[i])
		isGoalRow := i > first && patterns().hedge.MatchString(label)
		if isOwnState && namesState && !isGoalRow && r.saysComplete(titles[i]+": "+cell, false) {
			return true
		}
	}
	return false
}

func cellsOf(row markdown.Row) []string {
	cells := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		cells[i] = normalize(cell.Plain)
	}
	return cells
}
