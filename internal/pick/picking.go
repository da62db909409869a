package pick

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/datafile"
	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A picking is one picker at work on one file.
type picking struct {
	*Picker
	Picked
	file  *rules.File
	end   int // of the lines that are searched
	count int // of the values so far
}

// Pick returns the values of a file, each group in the order of the text.
func (p *Picker) Pick(file *rules.File) Picked {
	run := &picking{Picker: p, file: file, end: len(file.Text)}
	if p.Lines > 0 {
		run.end, _ = textfile.EndOfLines(file.Text, p.Lines)
	}
	if p.within == nil && p.path == nil {
		run.Groups = []Group{{}}
	}
	if p.path != nil {
		run.pickKeys()
	} else {
		run.pickText()
	}
	if run.count > textfile.MostUses {
		run.refuse(fmt.Errorf("more than %d values, the limit for a file", textfile.MostUses))
	}
	return run.Picked
}

func (p *picking) refuse(err error) {
	finding := rules.OnFile(p.file.Path, fmt.Sprintf("cannot be checked: %v; mend that, or exclude it", err))
	if fault, ok := errors.AsType[*datafile.Error](err); ok {
		start, end := p.file.LineBounds(min(fault.Offset, max(0, len(p.file.Text)-1)))
		finding = p.file.At(start, end, err.Error()+"; mend it, so that its keys can be checked")
	}
	p.Picked = Picked{Fault: &finding}
}

func (p *picking) pickText() {
	if p.places != inLink {
		p.search(wholeText(p.file, p.end, p.keepsCR), "")
	}
	if p.places&inLink == 0 {
		return
	}
	for _, target := range linkTargets(p.file) {
		if target.Start < p.end {
			p.search(&passage{text: p.file.Text[target.Start:target.End], start: target.Start, isLink: true}, "")
		}
	}
	for _, group := range p.Groups {
		slices.SortStableFunc(group.Values, func(a, b Value) int { return cmp.Compare(a.Start, b.Start) })
	}
}

func (p *picking) pickKeys() {
	documents, err := datafile.Parse(p.file, cmp.Or(p.format, datafile.FormatOf(p.file.Path)))
	if err != nil {
		p.refuse(err)
		return
	}
	for _, document := range documents {
		inScalars := false // the last group holds values that are in no list or mapping of their own
		for _, found := range p.path.Select(document) {
			if p.count > textfile.MostUses {
				return
			}
			if found.Value == nil {
				if found.Under == nil && len(documents) > 1 {
					found.Under = document
				}
				p.Absent = append(p.Absent, Absence{Key: found.Name, At: spanOf(found.Under)})
				continue
			}
			isScalar := found.Value.Shape == datafile.Scalar
			switch {
			case p.within != nil:
			case !isScalar:
				p.Groups = append(p.Groups, Group{At: spanOf(found.Value)})
			case !inScalars:
				p.Groups = append(p.Groups, Group{})
			}
			inScalars = isScalar
			p.pickScalars(found)
		}
	}
}

func spanOf(node *datafile.Node) *Span {
	if node == nil {
		return nil
	}
	return &Span{Start: node.Start, End: node.End}
}

func (p *picking) pickScalars(found datafile.Found) {
	for _, node := range found.Value.Scalars() {
		if p.count > textfile.MostUses {
			return
		}
		if node.Start > p.end || (node.Start == p.end && node.End > p.end) {
			continue
		}
		value := valueOfKey(p.file, node)
		switch {
		case p.Expr != nil:
			p.search(value, found.Name)
		case !slices.ContainsFunc(p.except, func(e *expr.Expr) bool { return e.Match(value.text) }):
			p.add(Value{Text: node.Text, Span: *spanOf(node), Key: found.Name})
		}
	}
}

func (p *picking) add(value Value) {
	group := &p.Groups[len(p.Groups)-1]
	group.Values = append(group.Values, value)
	p.count++
}

// search adds the matches in a passage, or in each of its stretches that `within` gives.
func (p *picking) search(whole *passage, key string) {
	if p.within == nil {
		p.addMatches(whole, key)
		return
	}
	for stretch := range p.within.stretchesOf(whole.text) {
		at := whole.locate(stretch.mark.Start, stretch.mark.End)
		if p.places == inCode && !p.isInPlace(whole, stretch.mark) {
			continue // A call that is commented out demands nothing.
		}
		p.Groups = append(p.Groups, Group{At: &at})
		p.addMatches(whole.part(stretch.Span), key)
	}
}

func (p *picking) addMatches(in *passage, key string) {
	var excepted *cover.Set // worked out at the first match
	search := p.Expr.Search(in.text)
	for match := search.Next(); match != nil && p.count <= textfile.MostUses; match = search.Next() {
		if match[0] == match[1] && (p.skipsEmpty || in.isPastLastLine(match[0])) {
			continue
		}
		match = p.placed(in, search, match)
		if match == nil {
			continue
		}
		picked := p.pickedPart(match)
		if excepted == nil {
			excepted = p.exceptionsIn(in.text)
		}
		if excepted.Overlaps(picked.Start, max(picked.End, picked.Start+1)) {
			continue
		}
		value := Value{Span: in.locate(picked.Start, picked.End), Key: key, passage: in, match: match}
		value.Text = string(in.text[picked.Start:picked.End])
		if p.template != nil {
			value.Text = string(p.Expr.Expand(nil, []byte(p.template.Value), in.text, match))
		}
		p.add(value)
		if p.firstOnly {
			return
		}
	}
}

func (p *Picker) pickedPart(match []int) Span {
	if p.WholeMatch {
		return Span{Start: match[0], End: match[1]}
	}
	return FirstGroup(match)
}

func (p *Picker) exceptionsIn(text []byte) *cover.Set {
	var matches [][]int
	for _, exception := range p.except {
		matches = slices.AppendSeq(matches, exception.All(text))
	}
	slices.SortFunc(matches, slices.Compare)
	var set cover.Set
	for _, match := range matches {
		if match[0] < match[1] {
			set = set.With(match[0], match[1])
		}
	}
	return &set
}
