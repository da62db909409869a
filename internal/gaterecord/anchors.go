package gaterecord

import (
	"slices"
	"sort"
	"strings"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// An Anchor is a screen that a document claims as approved.
type Anchor struct {
	Screen
	// IsID says that it is given as an id. Otherwise it may be a screen's name, or mere words.
	IsID bool
}

// ClaimedAnchors returns the anchors of a record.
func (e *Entry) ClaimedAnchors() []Screen {
	var screens []Screen
	for _, id := range e.Anchors {
		screens = append(screens, Screen{Range: e.fields[labelAnchors].Range, ID: id})
	}
	return screens
}

// AnchorsOutside returns the anchors that a document claims outside its records: in a field
// such as "Approved anchors", or in a list or table under a heading such as "Anchor Surfaces".
func AnchorsOutside(doc *markdown.Document, records []*Entry) []Anchor {
	var anchors []Anchor
	for _, field := range doc.Fields(namesAnchors) {
		if field.Quoted || field.Titled {
			continue
		}
		for _, id := range List(field) {
			anchors = append(anchors, newAnchor(field.Range, id, namesIDs(field.Label)))
		}
	}
	for _, section := range doc.SectionsFunc(func(h markdown.Heading) bool { return namesAnchors(h.Plain) }) {
		anchors = append(anchors, listedAnchors(doc, section)...)
	}
	ofRecords := map[markdown.Range]bool{}
	for _, record := range records {
		ofRecords[record.fields[labelAnchors].Range] = true
	}
	var examples cover.Set
	for _, section := range doc.SectionsFunc(onlyNamesExample) {
		examples = examples.With(section.Start, section.End)
	}
	return slices.DeleteFunc(anchors, func(a Anchor) bool { return ofRecords[a.Range] || examples.Holds(a.Start) })
}

// namesAnchors takes "Claimed anchor ids", and not "Planned anchors" or "Anchor notes".
func namesAnchors(label string) bool {
	const allowed = "anchor anchors claimed approved final the surface surfaces screen screens node id ids"
	all := words(label)
	return lexicon.AnyAmong(all, "anchor anchors") && lexicon.AllAmong(all, allowed)
}

func namesIDs(label string) bool { return lexicon.AnyAmong(words(label), "id ids") }

func newAnchor(at markdown.Range, written string, saysID bool) Anchor {
	isID := !strings.Contains(written, " ") && (saysID || hasShapeOfID(written))
	return Anchor{Screen: Screen{Range: at, ID: written}, IsID: isID}
}

// hasShapeOfID takes "a1" and "5X0uf", and not "1440px", "v2" or "home-2.png".
func hasShapeOfID(word string) bool {
	const longest = 5 // as Pencil makes them
	isOther := func(r rune) bool { return !lexicon.IsAlphanumeric(r) }
	letters := strings.Trim(word, "0123456789")
	isMeasure := lexicon.Among(letters, "v x px pt dp") || letters == ""
	return looksLikeID(word) && len(word) <= longest && !strings.ContainsFunc(word, isOther) && !isMeasure
}

// listedAnchors returns the first name of each outer bullet, and what is in a table's column of ids.
func listedAnchors(doc *markdown.Document, section markdown.Section) []Anchor {
	var anchors []Anchor
	for line := range section.Outline().Lines() {
		if !line.Bullet || line.Unticked || line.Quoted {
			continue
		}
		names := namesInLine(line.Coded, true)
		if len(names) > 0 {
			anchors = append(anchors, newAnchor(line.Range, names[0], false))
		}
		// In "Home (`a1`)" the id is in the remark.
		for i, piece := range strings.Split(line.Coded, "`") {
			if i%2 == 1 && hasShapeOfID(piece) {
				anchors = append(anchors, newAnchor(line.Range, piece, true))
			}
		}
	}
	isIDColumn := func(title markdown.Text) bool { return namesIDs(title.Plain) }
	first := sort.Search(len(doc.Tables), func(i int) bool { return doc.Tables[i].Header.Start >= section.Start })
	for _, table := range doc.Tables[first:] {
		if !section.Holds(table.Header.Start) {
			break
		}
		column := slices.IndexFunc(table.Header.Cells, isIDColumn)
		for _, row := range table.Rows {
			for _, name := range namesInLine(row.Cells[max(0, column)].Plain, false) {
				anchors = append(anchors, newAnchor(row.Range, name, column >= 0))
			}
		}
	}
	return anchors
}
