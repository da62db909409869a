package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/tree"
)

// A RenamePlan is what `driftvet rename` prints.
type RenamePlan struct {
	rename.Summary
	Base    string // the absolute folder that its paths are relative to
	Written bool   // it has been carried out
}

type jsonName struct {
	Old   string `json:"old"`
	New   string `json:"new"`
	Uses  int    `json:"uses"`
	Files int    `json:"files"`
	Held  string `json:"held,omitempty"`
	Stays string `json:"stays,omitempty"`

	Foreign bool `json:"foreign,omitempty"`
}

type jsonMove struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// WriteJSON writes the plan as docs/rename.md describes it.
func (p *RenamePlan) WriteJSON(out io.Writer) error {
	w := &writer{Writer: bufio.NewWriter(out)}
	w.print(`{"version":1,`, "\n", `"names":`)
	w.jsonArray(len(p.Names), func(i int) any {
		name := p.Names[i]
		row := jsonName{Old: name.Old, New: name.New, Uses: name.Uses, Files: name.Files, Foreign: name.IsForeign()}
		if name.IsHeld() {
			row.Held = name.Hold.String()
		} else if name.Left > 0 {
			row.Stays = name.Hold.String()
		}
		return row
	})
	w.print(",\n", `"moves":`)
	w.jsonArray(len(p.Moves), func(i int) any { return jsonMove(p.Moves[i]) })
	w.print("}\n")
	return w.Flush()
}

// WriteText writes the names that are renamed, those that are held or foreign, the moves and a line of counts.
func (p *RenamePlan) WriteText(out io.Writer) error {
	var free, held, foreign []*rename.Name
	for _, name := range p.Names {
		switch {
		case name.IsForeign():
			foreign = append(foreign, name)
		case name.IsHeld():
			held = append(held, name)
		default:
			free = append(free, name)
		}
	}
	var text strings.Builder
	table := p.newTable()
	table.write(&text, "name", free)
	table.write(&text, "held", held)
	table.write(&text, "foreign", foreign)
	if len(p.Moves) > 0 {
		text.WriteString("moves\n")
		for _, move := range p.Moves {
			fmt.Fprintf(&text, "%s -> %s\n", p.shown(move.From), p.shown(move.To))
		}
		text.WriteString("\n")
	}
	text.WriteString(p.counts(len(free), len(held)) + "\n")
	_, err := io.WriteString(out, Plain(text.String()))
	return err
}

func (p *RenamePlan) shown(path string) string {
	return OneLine(tree.Shown(filepath.Join(p.Base, path)))
}

func (p *RenamePlan) counts(free, held int) string {
	if len(p.Names) == 0 {
		return "Nothing to rename."
	}
	uses, _ := p.Count()
	work := fmt.Sprintf("%s of %s", Plural(uses, "use"), Plural(free, "name"))
	if p.Written {
		return fmt.Sprintf("Renamed %s, and moved %s; %d held.", work, Plural(len(p.Moves), "file"), held)
	}
	counts := fmt.Sprintf("Would rename %s, and move %s; %d held.", work, Plural(len(p.Moves), "file"), held)
	if uses > 0 {
		counts += " Add --write to do it, or --diff to see it."
	}
	return counts
}

// A nameTable has the widths of the columns for the old and the new names.
type nameTable struct{ old, replacement int }

func (p *RenamePlan) newTable() nameTable {
	table := nameTable{old: len("name"), replacement: len("new")}
	for _, name := range p.Names {
		if name.IsForeign() {
			table.old = max(table.old, len("foreign"))
		}
		table.old = widened(table.old, name.Old)
		table.replacement = widened(table.replacement, name.New)
	}
	return table
}

// widened returns the width that a column needs to take in a name. One very long
// name does not widen it, since every row would then wrap on a terminal.
func widened(width int, name string) int {
	const widest = 40
	length := utf8.RuneCountInString(name)
	if length > widest {
		return width
	}
	return max(width, length)
}

// cell pads a name to its column, which ends at some position. A name that
// does not fit ends the line, and the row goes on below it.
func cell(name string, width, end int) string {
	name = OneLine(quote.Clip(name))
	if utf8.RuneCountInString(name) > width {
		return name + "\n" + strings.Repeat(" ", end)
	}
	return fmt.Sprintf("%-*s", width, name)
}

func (t nameTable) write(text *strings.Builder, title string, names []*rename.Name) {
	if len(names) == 0 {
		return
	}
	const gap = "  "
	row := func(old, replacement, uses, files string) {
		text.WriteString(cell(old, t.old, t.old) + gap)
		text.WriteString(cell(replacement, t.replacement, t.old+len(gap)+t.replacement) + gap)
		fmt.Fprintf(text, "%5s%s%5s\n", uses, gap, files)
	}
	row(title, "new", "uses", "files")
	for _, name := range names {
		row(name.Old, name.New, strconv.Itoa(name.Uses), strconv.Itoa(name.Files))
		switch {
		case name.IsHeld():
			fmt.Fprintf(text, "    %s\n", OneLine(name.Hold.String()))
		case name.Left > 0:
			fmt.Fprintf(text, "    except %s; see %s\n", Plural(name.Left, "use"), OneLine(name.Hold.String()))
		}
	}
	text.WriteString("\n")
}
