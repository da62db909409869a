package machine

import (
	"fmt"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
)

// Explain returns the machine as a Markdown table and a Mermaid diagram, both of which pass its check.
func (m *Machine) Explain() string {
	return m.markdownTable() + "\nEvery other transition is forbidden.\n\n" +
		"```mermaid\n" + m.mermaidDiagram() + "```\n"
}

func (m *Machine) markdownTable() string {
	rows := [][]string{{"From", "To", "Allowed?"}}
	for _, p := range m.pairs {
		verdict := "Yes"
		guard := m.Guard(p)
		if guard != "" {
			verdict = "Unless " + cellText(guard)
		}
		rows = append(rows, []string{cellText(m.States[p.From]), cellText(m.States[p.To]), verdict})
	}
	for state, system := range m.system {
		if system {
			name := cellText(m.States[state])
			rows = append(rows, []string{"Any", name, "System only"}, []string{name, "Any", "System only"})
		}
	}
	return quote.Table(rows)
}

// cellText keeps a name from being read as markup within its cell.
func cellText(name string) string {
	var out strings.Builder
	for _, r := range name {
		if strings.ContainsRune("\\*`<[&~", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func (m *Machine) mermaidDiagram() string {
	var out strings.Builder
	out.WriteString("stateDiagram-v2\n")
	ids := make([]string, len(m.States))
	for state, name := range m.States {
		ids[state] = strings.Join(strings.FieldsFunc(name, separatesWords), "_")
		if ids[state] != name {
			fmt.Fprintf(&out, "    state \"%s\" as %s\n", labelText(name), ids[state])
		}
	}
	fmt.Fprintf(&out, "    [*] --> %s\n", ids[m.Initial])
	for _, p := range m.pairs {
		fmt.Fprintf(&out, "    %s --> %s", ids[p.From], ids[p.To])
		guard := m.Guard(p)
		if guard != "" {
			out.WriteString(": unless " + labelText(guard))
		}
		out.WriteByte('\n')
	}
	for state, system := range m.system {
		if system {
			fmt.Fprintf(&out, "    note right of %s: only the system enters and leaves it\n", ids[state])
		}
	}
	return out.String()
}

// labelText drops what would end a Mermaid label or be read as markup.
func labelText(text string) string {
	isUnsafe := func(r rune) bool { return strings.ContainsRune("\":;<>%`{} ", r) }
	return strings.Join(strings.FieldsFunc(text, isUnsafe), " ")
}
