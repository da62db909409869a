package gate

import (
	"bytes"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/driftvet/driftvet/internal/markdown"
)

// Addition returns the text to put after a document's text so that the record
// is its last. It has the document's line ends, and first closes whatever would hide it.
func (r *Record) Addition(document []byte, now time.Time) []byte {
	var b strings.Builder
	if len(document) > 0 && !bytes.HasSuffix(document, []byte("\n")) {
		b.WriteString("\n")
	}
	if closer := markdown.Parse(document).Closer(); closer != "" {
		b.WriteString(closer + "\n")
	}
	if len(document) > 0 {
		b.WriteString("\n")
	}
	b.WriteString("## " + Heading + "\n\n")
	field := func(label, value string) { b.WriteString("- " + label + ": " + value + "\n") }
	field(labelTime, now.UTC().Format(time.RFC3339))
	field(labelEditor, code(r.Editor))
	field(labelRegistered, code(r.Registered))
	field(labelVisible, code(r.Visible))
	field(labelAnchors, idList(r.Anchors))
	field(labelReviewed, idList(r.Reviewed))
	for layer, status := range r.Statuses {
		field(Layer(layer).String(), status.String())
	}
	if r.Reconciliation != "" {
		field(labelReconciliation, code(r.Reconciliation))
	}
	field(labelNotes, code(strings.Join(r.Notes, "; ")))
	if i := bytes.LastIndexByte(document, '\n'); i > 0 && document[i-1] == '\r' {
		return []byte(strings.ReplaceAll(b.String(), "\n", "\r\n"))
	}
	return []byte(b.String())
}

// oneLine returns text with a space for each control character or line separator.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text))
}

// code returns a code span that holds exactly text, in which nothing can start a field.
func code(text string) string {
	if text = oneLine(text); text == "" {
		return none
	}
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	if longest == 0 {
		return "`" + text + "`"
	}
	fence := strings.Repeat("`", longest+1)
	return fence + " " + text + " " + fence
}

// idList writes ids as [List] reads them. One that would be taken apart, or for
// "none", is percent-encoded.
func idList(ids []string) string {
	if len(ids) == 0 {
		return none
	}
	spans := make([]string, len(ids))
	for i, id := range ids {
		spans[i] = code(id)
		if back := splitList("`"+id+"`", false); len(back) != 1 || back[0] != id {
			spans[i] = code(percentEncoded(id))
		}
	}
	return strings.Join(spans, ", ")
}

func percentEncoded(id string) string {
	var b strings.Builder
	for _, c := range []byte(id) {
		fmt.Fprintf(&b, "%%%02X", c)
	}
	return b.String()
}
