package syntax

import (
	"bytes"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A MessageID is the text by which a program looks up an entry of a gettext catalog.
type MessageID struct {
	Text       string // its strings, joined; escapes stay as written
	Start, End int
}

// MessageIDs yields those of a gettext catalog, in order.
func MessageIDs(file *rules.File) iter.Seq[MessageID] {
	return func(yield func(MessageID) bool) {
		var text strings.Builder
		start := -1 // of the id that is being read
		offset := 0
		for line := range bytes.Lines(file.Text) {
			trimmed := bytes.TrimSpace(line)
			if start >= 0 && !lexicon.StartsWith(trimmed, `"`) {
				if !yield(MessageID{Text: text.String(), Start: start, End: offset}) {
					return
				}
				start = -1
			}
			if lexicon.StartsWith(trimmed, "msgid ", "msgid_plural ") {
				start = offset
				text.Reset()
			}
			if start >= 0 {
				_, content, _ := bytes.Cut(trimmed, []byte(`"`))
				text.Write(bytes.TrimSuffix(content, []byte(`"`)))
			}
			offset += len(line)
		}
	}
}

// MessageIDAt returns the id that holds an offset, if the file is a gettext catalog.
func MessageIDAt(file *rules.File, offset int) (id MessageID, ok bool) {
	if Detect(file) != Gettext {
		return MessageID{}, false
	}
	ids := rules.Derive(&file.Memo, func() []MessageID { return slices.Collect(MessageIDs(file)) })
	i := sort.Search(len(ids), func(i int) bool { return ids[i].End > offset })
	if i == len(ids) || ids[i].Start > offset {
		return MessageID{}, false
	}
	return ids[i], true
}

// IsCatalog reports whether the language is that of gettext's catalogs.
func (l Language) IsCatalog() bool { return l == Gettext }
