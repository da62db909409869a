package replay

import (
	"encoding/json"
	"strconv"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/rules/workspacemode"
)

// A trace may have millions of lines, so both formats are appended to the
// output's buffer piece by piece, without the cost of fmt or encoding/json.

// appendJSON appends the answer to a line as one JSON object.
func (p *Printer) appendJSON(b []byte, file string, line *workspacemode.Line) []byte {
	prompt, _ := line.State.Prompt()
	b = append(b, '{')
	if p.options.NameFiles {
		b = append(b, `"file":`...)
		b = append(b, p.jsonString(file)...)
		b = append(b, ',')
	}
	b = append(b, `"line":`...)
	b = strconv.AppendInt(b, int64(line.Number), 10)
	b = append(b, `,"success":`...)
	b = strconv.AppendBool(b, line.Reply.Success)
	b = append(b, `,"mode":"`...)
	b = append(b, line.Reply.Mode.String()...)
	b = append(b, `","changed":`...)
	b = strconv.AppendBool(b, line.Changed)
	b = append(b, `,"files":"`...)
	b = append(b, line.State.Files()...)
	b = append(b, `","prompt":`...)
	b = strconv.AppendBool(b, prompt)
	if !line.Reply.Success {
		b = append(b, `,"reason":`...)
		b = append(b, p.jsonString(line.Reply.Reason)...)
	}
	if line.Mismatch != "" {
		b = append(b, `,"mismatch":true`...)
	}
	return append(b, "}\n"...)
}

func (p *Printer) jsonString(text string) []byte {
	encoded, ok := p.jsonStrings[text]
	if !ok {
		encoded, _ = json.Marshal(text) // Encoding a string cannot fail.
		p.jsonStrings[text] = encoded
	}
	return encoded
}

// appendTimeline appends the answer to a line in columns: its number, the mode
// and the state of the files after it, its workspace if it names one, and its event.
func appendTimeline(b []byte, line *workspacemode.Line) []byte {
	const (
		gap         = "  "
		numberWidth = 6
		modeWidth   = len("Syncing") // the longest
	)
	number := strconv.Itoa(line.Number)
	b = appendSpaces(b, numberWidth-len(number))
	b = append(b, number...)
	b = append(b, gap...)

	mode := line.Reply.Mode.String()
	b = append(b, mode...)
	b = appendSpaces(b, modeWidth+len(gap)-len(mode))
	b = append(b, line.State.Files()...)
	b = append(b, gap...)

	if line.Workspace != "" {
		b = append(b, report.OneLine(line.Workspace)...)
		b = append(b, gap...)
	}
	b = append(b, line.Event.String()...)
	if !line.Reply.Success {
		b = append(b, gap+"rejected: "...)
		b = append(b, line.Reply.Reason...)
	}
	if line.Mismatch != "" {
		b = append(b, '\n')
		b = appendSpaces(b, numberWidth+len(gap))
		b = append(b, "mismatch: "...)
		b = append(b, line.Mismatch...)
	}
	return append(b, '\n')
}

func appendSpaces(b []byte, count int) []byte {
	for range count {
		b = append(b, ' ')
	}
	return b
}
