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
	const widest = 40 // a longer name pushes only its own row out
	table := nameTable{old: len("name"), replacement: len("new")}
	for _, name := range p.Names {
		if name.IsForeign() {
			table.old = max(table.old, len("foreign"))
		}
		table.old = max(table.old, min(widest, utf8.RuneCountInString(name.Old)))
		table.replacement = max(table.replacement, min(widest, utf8.RuneCountInString(name.New)))
	}
	return table
}

func (t nameTable) write(text *strings.Builder, title string, names []*rename.Name) {
	if len(names) == 0 {
		return
	}
	row := func(old, replacement, uses, files string) {
		fmt.Fprintf(text, "%-*s  %-*s  %5s  %5s\n", t.old, OneLine(old), t.replacement, OneLine(replacement), uses, files)
	}
	row(title, "new", "uses", "files")
	for _, name := range names {
		row(quote.Clip(name.Old), quote.Clip(name.New), strconv.Itoa(name.Uses), strconv.Itoa(name.Files))
		switch {
		case name.IsHeld():
			fmt.Fprintf(text, "    %s\n", OneLine(name.Hold.String()))
		case name.Left > 0:
			fmt.Fprintf(text, "    but for %d, as at %s\n", name.Left, OneLine(name.Hold.String()))
		}
	}
	text.WriteString("\n")
}
