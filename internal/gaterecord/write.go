package gaterecord

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// Addition returns the text to put after a document so that the record is its
// last. It has the document's line ends, and first closes a code fence or comment
// that would hide the record.
func Addition(document []byte, record *gate.Record, now time.Time) []byte {
	var text strings.Builder
	if len(document) > 0 && !bytes.HasSuffix(document, []byte("\n")) {
		text.WriteString("\n")
	}
	closer := markdown.Parse(document).Closer()
	if closer != "" {
		text.WriteString(closer + "\n")
	}
	if len(document) > 0 {
		text.WriteString("\n")
	}
	text.WriteString("## " + heading + "\n\n")
	writeField := func(label, value string) { text.WriteString("- " + label + ": " + value + "\n") }
	writeField(labelTime, now.UTC().Format(time.RFC3339))
	writeField(labelEditor, codeSpan(record.Editor))
	writeField(labelRegistered, codeSpan(record.Registered))
	writeField(labelVisible, codeSpan(record.Visible))
	writeField(labelAnchors, idList(record.Anchors))
	writeField(labelReviewed, idList(record.Reviewed))
	var digests []string
	for _, id := range record.Reviewed {
		if digest, ok := record.Digests[id]; ok {
			digests = append(digests, id+"="+digest)
		}
	}
	if len(digests) > 0 {
		writeField(labelDigests, idList(digests))
	}
	for layer, status := range record.Statuses {
		writeField(gate.Layer(layer).String(), status.String())
	}
	if record.Reconciliation != "" {
		writeField(labelReconciliation, codeSpan(record.Reconciliation))
	}
	writeField(labelNotes, codeSpan(strings.Join(record.Notes, "; ")))

	lastNewline := bytes.LastIndexByte(document, '\n')
	if lastNewline > 0 && document[lastNewline-1] == '\r' {
		return []byte(strings.ReplaceAll(text.String(), "\n", "\r\n"))
	}
	return []byte(text.String())
}

// codeSpan returns text as a code span, in which nothing can start a field.
// For no text it returns "none".
func codeSpan(text string) string {
	text = gatevalue.OneLine(text)
	if text == "" {
		return gatevalue.None
	}
	return quote.CodeSpan(text)
}

// idList writes ids as [List] reads them. One that would be taken apart, or for
// "none", is percent-encoded.
func idList(ids []string) string {
	if len(ids) == 0 {
		return gatevalue.None
	}
	spans := make([]string, len(ids))
	for i, id := range ids {
		readBack := namesInLine("`"+id+"`", false)
		if !slices.Equal(readBack, []string{id}) {
			id = percentEncoded(id)
		}
		spans[i] = codeSpan(id)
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
