package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// intro names every state, which lets an excerpt be judged however wrong it is.
const intro = "Idle, Syncing, User and Agent.\n\n"

func TestVerdicts(t *testing.T) {
	for want, texts := range map[Verdict][]string{
		Allowed: {
			"yes", "Y", "✅", "✔️", "✓ allowed", "Always",
			": always accepted (more checks if needed)", "Allowed, no checks", ":white_check_mark:",
			"Yes, even if a file is open", "is allowed", "OK",
			"unconditionally allowed", "allowed, and the editor is blocked",
		},
		Forbidden: {
			"no", "❌ No", "✗", "Blocked by UI (no way back)", "not allowed", "never", "Never allowed",
			"always rejected", "— rejected", ":x:", "No, allowed from Idle only", "FALSE", "not requestable",
		},
		Conditional: {
			"⚠️", "⚠️ Conditional", "only if idle", "Rejected if busy", "✅ unless busy",
			"Yes, if no work order runs", "No if busy", "Yes (conditional)", "allowed, but only when idle",
			"not always", "happens only if saved", "Yes, except during work", "not while busy",
		},
		Allowed | Conditional:   {"allowed when the user clicks", "click U", ""},
		Forbidden | Conditional: {"rejected while busy", "Rejected by the drone if busy"},
		unclear:                 {"the drone rejects it", "no checks needed"},
	} {
		for _, text := range texts {
			got, _ := readVerdict(text)
			if got != want {
				t.Errorf("%q: got %03b, want %03b", text, got, want)
			}
		}
	}
}

// documents follow intro, and have their findings marked for [expect].
var documents = map[string]string{
	"columns in any order and style": `
| # | Validation | **Allowed to switch?** | Next mode | current_mode |
|---|---|---|---|---|
| 1 | none | Yes | ` + "`user`, `AGENT`" + ` | _Idle_ |
| 2 | none | ✅ | WorkspaceMode.Agent | User mode |
| 3 | waits | ⚠️ | ModeUser | 🤖 Agent |
| 4 | none | Yes | Idle | Agent or User |‼`,
	"targets listed by state": `
| State | Allowed next states | Notes |
|---|---|---|
| Idle | User<br>Agent | |
| User | Agent, Idle | |‼
| Agent | User (once done) | |
| Syncing | none | |`,
	"wildcards": `
| From | To | Valid |
|---|---|---|
| Idle | User/Agent | yes |
| User | Agent | yes |
| Agent | User | conditional |
| Any mode | Idle | no |
| * | Agent | no |‼
| Idle | Any | yes |‼
| Any | Any | no |
| All others | | no |`,
	"a catch-all forbids what is left out": `
| From | To | Valid |
|---|---|---|
| Idle | User/Agent | yes |
| Agent | User | conditional |
| * | * | no |‼`,
	"a conditional transition must be mentioned": `
| From | To |‼
|---|---|
| Idle | User/Agent |
| User | Agent |`,
	"the system's edges": `
| From | To | Allowed | By |
|---|---|---|---|
| Idle | User/Agent | yes | user |
| User | Agent | yes | user |
| Agent | User | ⚠️ | user |
| User | Syncing | ✅ system only | |
| Agent | Syncing | yes | system |
| Syncing | Idle | yes | user |‼
| Idle | Syncing | ⚠️ | |‼`,
	"cases in rows of their own": `
| From | To | Condition | Result |
|---|---|---|---|
| Idle | User | - | accepted |
| | Agent | - | accepted |
| User | Agent | none | accepted |
| Agent | User | no work order | accepted |
| Agent (working) | User | | rejected |
| Agent | Idle | done | accepted |‼`,
	"yes and no to another question": `
| From | To | Saves first? |
|---|---|---|
| Idle | User/Agent | no |
| User | Agent | yes |
| Agent | User | no |

| From | To | Blocked? |
|---|---|---|
| Idle | User/Agent | no |
| User | Agent | yes |‼
| Agent | User | sometimes |
| Agent | Idle | yes |`,
	"what is forbidden, announced": `
## Forbidden transitions

| From | To |
|---|---|
| User | Idle |
| Agent | Idle |
| Idle | User |‼

These are not allowed:

- User → Idle
- Agent → Idle

Every other one is rejected.

- User → Idle‼
- User → Agent`,
	"grids": `
| | → Idle | → User | → Agent | Review | Notes |‼
|---|---|---|---|---|---|
| **Idle** | n/a | ✅ | ✅ | ❌ | no files yet |
| **User** | ✅ | ✅ | ✅ | | |‼
| **Agent** | ❌ | if idle | — | ✅ | |
| Paused | ✅ | | | | |‼

| To \ From | Idle | User | Agent |
|---|---|---|---|
| User | yes | - | ⚠️ |
| Agent | yes | yes | - |`,
	"tables about something else": `
| May write | Idle | Syncing | User | Agent |
|---|---|---|---|---|
| User | ✗ | ✗ | ✓ | ✗ |
| Agent | ✗ | ✗ | ✗ | ✓ |

| Mode | Files | Prompt |
|---|---|---|
| Idle | no | no |
| User | yes | no |
| Agent | no | yes |

| Mode | How to enter | Next step |
|---|---|---|
| Idle | Lock the session | Pick a mode |
| User | Click U | Edit |
| Agent | Click A | Prompt |

| From | To | Message |
|---|---|---|
| User | Agent | prompt |
| Agent | Server | log |`,
	"lists": `
- **Idle → User/Agent**: always accepted
- ` + "`Idle` -> `User`" + ` is allowed
- Idle → User → Agent
- Idle → Agent → Idle‼
- User → Idle, no
- User → Idle (allowed)‼
- Agent → Idle: the drone rejects it
- Agent → User — rejected‼
- Agent → User: allowed when nothing runs
- User → Agent: the editor is blocked
- User → Syncing
- User → Syncing: allowed‼
- User → Review‼
- Idle → User / Review: allowed‼
- Any → Idle: never
- click → toast
- Note: User → Idle was dropped
- We once let the mode go User → Idle`,
	"marks before an item, and arrows both ways": `
- ❌ User → Idle
- ❌ Idle → User‼
- ✅ Agent → User
- ✅ Agent → Idle‼
- Never Agent → Idle
- ~~User → Idle~~
- User → Idle must fail
- User ↔ Agent
- Idle <-> User‼`,
	"a sentence above announces nothing": `
Illegal requests get an error.

| From | To | Trigger |
|---|---|---|
| Idle | User/Agent | accepted click |
| User | Agent via the toolbar | accepted click |
| Agent | User | rejected prompt |
| Syncing | no further transitions | rejected |

### Invalid transitions

For example:

- User → Idle
- Idle → Agent‼`,
	"other columns": `
| Transition | Allowed |
|---|---|
| Idle → User | yes |
| Agent → User | yes* |
| Agent → Idle | yes |‼

| From | Event | Result | Allowed roles |
|---|---|---|---|
| Idle | click | User/Agent | owner |
| User | click | Agent | owner |
| Agent | click | User | owner |
| User | click | Idle | owner |‼`,
	"grids of crosses": `
| From | Idle | User | Agent |
|---|---|---|---|
| Idle | | X | X |
| User | X | | X |‼
| Agent | | X | |

| From | Idle | User | Agent |
|---|---|---|---|
| Idle | - | ✓ | x |‼
| User | x | - | ✓ |
| Agent | x | ✓¹ | - |`,
	"a diagram in a bare fence": "```\nstateDiagram‼\n  Idle-->User\n  Idle-->Agent\n```",
	"code and comments hold no tables": "```\n- User → Idle: yes\n- Agent → Idle: yes\n```\n\n" +
		"<!--\n- User → Idle: yes\n- Agent → Idle: yes\n-->",
	"other diagrams": "```mermaid\nsequenceDiagram\n  User --> Idle\n  Agent --> Idle\n```",
	"a diagram in a quote": "> ~~~ Mermaid\n> stateDiagram‼\n>   Idle-->User\n>   Idle-->Agent\n" +
		">   User-->Idle‼\n> ~~~",
}

func TestDocuments(t *testing.T) {
	for name, text := range documents {
		t.Run(name, func(t *testing.T) { expect(t, modes(t), "a.MD", intro+text) })
	}
}

const fullDiagram = `---
title: Agent --> Idle
---
%%{init: {
  "theme": "dark"}}%%
stateDiagram-v2
  direction LR
  accDescr {
    Agent --> Idle
  }
  classDef hot fill:red
  state "Idle" as s1
  s2 : User mode
  state ready <<choice>>
  [*] --> s1
  s1 --> s2:::hot : click U
  s1 --> Agent : processing work order‼
  s2 --> Agent; %% Agent --> Idle
  state Agent {
    [*] --> Waiting
    Waiting --> Working : if prompted
    Working --> Waiting
  }
  Working --> s1‼
  Agent --> ready
  ready --> s2 : if done
  ready --> Agent : else
  note right of Agent : Agent --> Idle
  note left of Syncing
    Agent --> Idle
  end note
  Syncing --> s1 : if it was
  Agent --> Agent‼
  Review --> [*]‼
`

func TestDiagram(t *testing.T) { expect(t, modes(t), "a.mmd", fullDiagram) }

func TestTwoStatesAreEnoughForAMachineOfTwo(t *testing.T) {
	m, err := load(`{states: [Open, Closed], transitions: [{from: Open, to: Closed}]}`)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, m, "a.md", "- Open → Closed: yes\n- Closed → Open: yes‼")
}

func TestEveryChangeOfOneRowIsOneFindingThere(t *testing.T) {
	rows := [][3]string{
		{"Idle", "User", "✅ Yes"},
		{"Idle", "Agent", "✅ Yes"},
		{"User", "Agent", "✅ Yes"},
		{"User", "Idle", "❌ No"},
		{"Agent", "User", "⚠️ Conditional"},
		{"Agent", "Idle", "❌ No"},
		{"Any", "Syncing", "❌ No"},
	}
	remarks := map[string]string{"✅ Yes": "Always allowed", "❌ No": "Blocked", "⚠️ Conditional": "Rejected if busy"}
	for _, form := range []struct{ head, row string }{
		{head: "| Current Mode | Target Mode | Allowed? | Validation |\n|-|-|-|-|\n", row: "| %s | %s | %s | %s |"},
		{row: "- %s → %s: %s%.0s"}, // A list has no place for the remark.
	} {
		for changed := range rows {
			for verdict := range remarks {
				text := []string{intro + form.head}
				for i, row := range rows {
					mark := ""
					now := row[2]
					if i == changed && verdict != now {
						mark = "‼"
						now = verdict
					}
					text = append(text, fmt.Sprintf(form.row, row[0], row[1], now, remarks[row[2]])+mark+"\n")
				}
				expect(t, modes(t), "a.md", strings.Join(text, ""))
			}
		}
	}
}

func TestEveryChangeOfOneCellIsOneFindingThere(t *testing.T) {
	m := modes(t)
	marks := map[Verdict]string{Forbidden: "✗", Allowed: "✓", Conditional: "⚠️"}
	for _, changed := range allPairs(m) {
		for verdict := range marks {
			var text strings.Builder
			text.WriteString("| From / To | Idle | Syncing | User | Agent |\n|-|-|-|-|-|")
			for _, pair := range allPairs(m) {
				if pair.To == 0 {
					text.WriteString("\n| " + m.States[pair.From] + " |")
				}
				if pair == changed && verdict != m.Verdict(pair) {
					text.WriteString(marks[verdict] + "‼|")
				} else {
					text.WriteString(marks[m.Verdict(pair)] + "|")
				}
			}
			expect(t, m, "a.md", text.String())
		}
	}
}

func FuzzMarkdown(f *testing.F) { fuzz(f, "a.md", intro, slices.Sorted(maps.Values(documents))...) }

func FuzzMermaid(f *testing.F) { fuzz(f, "a.mmd", "%% "+intro, fullDiagram) }
