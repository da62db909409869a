package machine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/rules"
)

func loans(t *testing.T) *Machine {
	t.Helper()
	m, err := load(`{states: [Shelved, On Hold, Lent, Overdue, Lost], transitions: [
		{from: Shelved, to: [On Hold, Lent]}, {from: On Hold, to: [Lent, Shelved]},
		{from: Lent, to: [Shelved, Overdue]}, {from: Overdue, to: [Shelved, Lost]}]}`)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// loanEdges are all of the machine's transitions.
const loanEdges = `Shelved --> OnHold
Shelved --> Lent
OnHold --> Lent
OnHold --> Shelved
Lent --> Shelved
Lent --> Overdue
Overdue --> Shelved
Overdue --> Lost
`

// loanFigures are by file name, with "”'" for a fence and "´" for a code mark.
var loanFigures = map[string]string{
	"flowchart.mmd": `graph TD; S([Start]) --> A["Shelved<br/>a --> b"]
  A -->|hold (a day)| B(On Hold) -- collect --> C[Lent]:::hot
  A ==> C
  B & C -.-> A
  subgraph late [Late]
    D@{ shape: rect, label: "Overdue" }
  end
  C -. if late .-> D --> Q{Back?}
  Q -->|yes| A
  Q -->|no| E[Lost]
  style E fill:#f00
  E --> C‼
  E --> Sold‼
  E --> N[Send a bill]`,
	"choices in a row.mmd": "flowchart LR\n" + loanEdges +
		"Lent --> P{Back?} --> Q{Whole?}\nQ --> Shelved\nQ --> P\nQ --> Lent\nQ --> Lost‼",
	"stale flowchart.mmd": "flowchart LR‼\n" + strings.Replace(loanEdges, "Overdue --> Lost\n", "", 1),
	"one way through.mmd": "flowchart LR\nShelved --> Lent --> Overdue --> Lost",
	"two diagrams.puml": `@startuml
' Lost --> Lent
/' Lost --> Lent
'/
skinparam state {
  BackgroundColor white
}
state "On Hold" as h
[*] -> Shelved
Shelved -down-> h : hold
Shelved -[#red,dashed]-> Lent
Lent <-- h
h -l-> Shelved
Lent --> Shelved
Lent -[#blue]right-> Overdue
Overdue --> Shelved
Overdue --> Lost
note left of Lost
  Lost --> Lent
end note
Lost -up-> Overdue‼
@enduml
@startuml
participant Lent
` + loanEdges + "Lost --> Lent\n@enduml",
	"graphviz.gv": `// Lost -> Lent
strict digraph "loans" { rankdir=LR; node [shape=box];
  /* Lost -> Lent */
  go [shape=point]; go -> Shelved
  h [label="On Hold",
     color=red]
  Shelved -> { h; Lent } [label="a -> b"]
  {h Lent Overdue} -> "Shelved"
  subgraph cluster_a { h -> Lent:n -> Overdue -> Lost }
  Lost -> Lent [style=invis]
  Lost -> h;‼
}`,
	"callouts.md": "!!! note\n\n    '''mermaid\n    stateDiagram‼\n    Shelved --> Lent\n    Lent --> Overdue\n    '''\n",
	"colons.md":   ":::tip\n'''{mermaid}\nstateDiagram\n" + loanEdges + "Lost --> Lent‼\n'''\n:::",
	"html.md":     "<pre class=\"mermaid\">\nstateDiagram\n" + loanEdges + "Lost --> Lent‼\n</pre>",
	"hidden.md":   "<!--\n'''mermaid\nstateDiagram\n" + loanEdges + "Lost --> Lent\n'''\n-->",
	"text.md": `'''text
Shelved → On Hold → Lent → Overdue   # rejected excuse
                         → Shelved
                         → Lost‼
[Overdue] ──write off──► [Lost] ──► [Lent]‼
On Hold -> [Lent, Shelved]
   └─► Lost -> Shelved‼
Shelved → Lent, Overdue → Lost
Lent → Shelved (rejected)
Any open state → Lost
Lent → send a reminder
Scan → Shelved

Forbidden:
Lost → Overdue
Lent → Overdue‼
'''`,
	"code marks.md": `A book goes ´shelved → lent → overdue → lost´, or ´shelved → on hold → lent´.

It goes ´Shelved´ → ´Lent´ → ´Overdue´ → ´Lent´.‼

In short, ´Shelved → Lent → Lost´. It never goes
by ´Shelved → Lent → Overdue → Lent´, which is not allowed.

- ´Shelved → Lent → Overdue → Lent´‼`,
	"announced list.md": "Valid transitions:\n\n- Shelved → On Hold/Lent‼\n- On Hold → Lent/Shelved\n- Lent → Shelved\n",
	"plans.md":          "Missing transitions:\n\n- Shelved → Lent\n- Lent → Overdue\n- Lent → Lost\n",
	"endpoints.md":      "| Endpoint | Valid From | To |\n|-|-|-|\n| /lend | Shelved, On Hold | Lent |\n",
	"routes.md":         "- POST /books/lost → Lent\n- Shelved → Lent\n- Lent → Overdue\n",
	"renamed state.md": `| From | To |‼
|-|-|
| Shelved | Reserved, Lent |‼
| Lent | Shelved, Overdue |
| Overdue | Shelved, Lost |`,
	"another machine.md": "'''mermaid\nstateDiagram\nLost --> Lent\nLent --> Found\nFound --> Shelved\nShelved --> Lent\n'''",
	"an example beside the whole.md": "'''mermaid\nstateDiagram\nShelved --> Lent\nLent --> Shelved\nLent --> Overdue\n" +
		"Overdue --> Lent\n'''\n\n'''mermaid\nstateDiagram\n" + loanEdges + "'''",
	"two parts.md": "| From | To |\n|-|-|\n| Shelved | On Hold, Lent |\n| On Hold | Lent, Shelved |\n| Lent | Shelved |\n\n" +
		"| From | To |\n|-|-|\n| Lent | Overdue |\n| Overdue | Shelved, Lost |",
	"from any state.md": "'''mermaid\nstateDiagram\n" + strings.Replace(loanEdges, "Overdue --> Lost\n", "", 1) +
		"'''\n\nA book in any late state can be Lost.",
	"edge at a group.mmd": `stateDiagram
Shelved --> OnHold
Shelved --> Lent
state Away {
  OnHold --> Lent
  Lent --> Overdue
}
Overdue --> Lost
Away --> Shelved`,
	"labels.md": "| Old | New |\n|-|-|\n| shelved | Shelved |\n| on_hold | On hold |\n| lent | Lent |\n" +
		"| overdue | Overdue |\n| lost | Lost |",
	"predecessors.md": `| State | Reached from | Leads to |
|-|-|-|
| Shelved | On Hold, Lent, Overdue | On Hold, Lent |
| On Hold | Shelved | Lent, Shelved |
| Lent | Shelved, On Hold | Shelved, Overdue |
| Overdue | Lent | Shelved, Lost |
| Lost | Overdue | Lent |‼`,
}

func withMarks(text string) string { return strings.NewReplacer("'''", "```", "´", "`").Replace(text) }

func TestFigures(t *testing.T) {
	for path, text := range loanFigures {
		t.Run(path, func(t *testing.T) { expect(t, loans(t), path, withMarks(text)) })
	}
}

func TestGuardTurnedRound(t *testing.T) {
	for cell, mark := range map[string]string{
		"Only if the agent is processing work order":   "‼",
		"Yes, while `isProcessingWorkOrder`":           "‼",
		"Rejected unless a work order is processing":   "‼",
		"Rejected if no work order is processing":      "‼",
		"if processing work order":                     "‼",
		"Unless processing work order":                 "",
		"Only if !isProcessingWorkOrder":               "",
		"Only if `isProcessingWorkOrder == false`":     "",
		"Rejected if Agent is processing a work order": "",
		"Not while processing work order":              "",
		"Only if processing the work order has ended":  "",
		"⚠️ waits if processing work order":            "",
	} {
		const head = "| From | To | Allowed? |\n|-|-|-|\n| Idle | User/Agent | yes |\n| User | Agent | yes |\n"
		expect(t, modes(t), "a.md", head+"| Agent | User | "+cell+" |"+mark)
	}
	expect(t, modes(t), "a.md", "- Idle → User/Agent\n- Agent → User: only if processing work order‼")
	expect(t, modes(t), "a.md", "| From | To | Guard |\n|-|-|-|\n| Idle/User | User/Agent | |\n"+
		"| Agent | User | if processing work order |‼")
	const diagram = "stateDiagram\nIdle --> User\nIdle --> Agent\nUser --> Agent\nAgent --> User: leave "
	expect(t, modes(t), "a.mmd", diagram+"[processing work order]‼")
	expect(t, modes(t), "a.mmd", diagram+"[!processingWorkOrder]")
}

func TestEveryNotationGivesTheEdgesThatWereWritten(t *testing.T) {
	notations := []struct{ path, head, edge, foot string }{
		{path: "a.mmd", head: "stateDiagram-v2\n", edge: "%s --> %s : go\n"},
		{path: "a.mmd", head: "flowchart TD\n", edge: "%s -->|go| %s\n"},
		{path: "a.puml", head: "@startuml\n", edge: "%s -up-> %s\n", foot: "@enduml"},
		{path: "a.dot", head: "digraph {", edge: `"%s" -> %s [label="go"];`, foot: "}"},
		{path: "a.md", head: "```\n", edge: "%s ──go──► %s\n", foot: "```"},
		{path: "a.md", edge: "- `%s -> %s`: go\n"},
		{path: "a.md", head: "| From | To |\n|-|-|\n", edge: "| %s | %s |\n"},
	}
	names := rapid.SampledFrom([]string{"new", "in_review", "Paid", "ON_HOLD", "rejected", "PAYMENT_NOT_YET_DUE"})
	rapid.Check(t, func(t *rapid.T) {
		notation := rapid.SampledFrom(notations).Draw(t, "notation")
		pairs := rapid.SliceOfN(rapid.SliceOfNDistinct(names, 2, 2, rapid.ID), 1, 8).Draw(t, "pairs")
		text := notation.head
		for _, pair := range pairs {
			text += fmt.Sprintf(notation.edge, pair[0], pair[1])
		}
		copies := documentCopies(&rules.File{Path: notation.path, Text: []byte(text + notation.foot)})
		if len(copies) != 1 {
			t.Fatalf("%d copies in:\n%s", len(copies), text)
		}
		isPair := func(e Edge, pair []string) bool { return e.From == pair[0] && e.To == pair[1] }
		if !slices.EqualFunc(copies[0].Edges, pairs, isPair) {
			t.Fatalf("got %v from:\n%s", copies[0].Edges, text)
		}
	})
}

func TestNodeIsNamedByTheConstantInItsTitle(t *testing.T) {
	const chart = "flowchart LR\nReq[\"REQUESTED<br>by a message\"] --> Run[STARTED]"
	copies := documentCopies(&rules.File{Path: "a.mmd", Text: []byte(chart)})
	if len(copies) != 1 || !slices.Equal(copies[0].States, []string{"REQUESTED", "STARTED"}) {
		t.Errorf("got %+v", copies)
	}
}

func TestFiguresCutShortAreRead(t *testing.T) {
	m := loans(t)
	for path, text := range loanFigures {
		text = withMarks(text)
		for end := range text {
			file := &rules.File{Path: path, Text: []byte(text[:end])}
			for _, c := range documentCopies(file) {
				if c.At.End > end {
					t.Fatalf("%s: a copy at %v in %d bytes", path, c.At, end)
				}
			}
			m.CheckFile(file)
		}
	}
}

func TestDiagramsAsTheyAreSavedAndPasted(t *testing.T) {
	const diagram = "@startuml\n" + loanEdges +
		"note left of Lost\nLost --> Shelved\nend note\nLost --> Lent\n@enduml\n"
	for path, text := range map[string]string{
		"pasted.puml": strings.ReplaceAll(diagram, " ", "\u00a0"),
		"old.puml":    strings.ReplaceAll(diagram, "\n", "\r"),
		"old.md":      strings.ReplaceAll("```plantuml\n"+diagram+"```\n", "\n", "\r"),
	} {
		findings := check(loans(t), path, text)
		if len(findings) != 1 || !strings.Contains(findings[0].Message, "forbids Lost → Lent") {
			t.Errorf("%s: got %v", path, findings)
		}
	}
}
