package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
)

// Heading is the title of a record's section.
const Heading = "MCP Runtime Gate"

// The labels of a record, apart from those of the layers.
const (
	labelTime           = "Time"
	labelEditor         = "Active editor"
	labelRegistered     = "Registered `.pen` path"
	labelVisible        = "Shell-visible `.pen` path"
	labelAnchors        = "Claimed anchor ids"
	labelReviewed       = "Reviewed screen ids"
	labelReconciliation = "Reconciliation"
	labelAccepted       = "Accepted"
	labelNotes          = "Notes"
)

// unavailable is the editor of a gate that could not run.
const unavailable = "unavailable"

// A Record is one run of the gate: its facts, and the statuses drawn from them.
type Record struct {
	Editor              string
	Registered, Visible string // paths; empty for none
	Anchors, Reviewed   []string
	Reconciliation      string // empty for none
	Statuses            Statuses
	Notes               []string
}

// A fault is a fact of a record that limits one of its layers. The evaluator and
// the search for contradictions both start from these, so they cannot disagree.
type fault struct {
	layer Layer
	// gives is what the evaluator makes of it. A record may say anything but
	// PASS, or if severe anything but PASS and WARN.
	gives       Status
	severe      bool
	fact, cure  string
	ofSavedFile bool // only that the file is not on disk
}

const runAgain = "run the gate again"

func (r *Record) faults(p Project) []fault {
	var faults []fault
	if isUnavailable(r.Editor) {
		for layer := range Final {
			faults = append(faults, fault{
				layer: layer, gives: Skip, severe: true,
				fact: "the editor was unavailable, so the gate could not run", cure: "record SKIP, or run the gate with Pencil open",
			})
		}
		return faults
	}
	faults = r.sourceFaults(p)
	if len(r.Anchors)+len(r.Reviewed) == 0 {
		faults = append(faults, fault{
			layer: ScreenPresence, gives: Skip,
			fact: "no screen is claimed or reviewed", cure: "list the ids of the screens, or record SKIP",
		})
	}
	if unreviewed := without(r.Anchors, r.Reviewed); len(unreviewed) > 0 {
		faults = append(faults, fault{
			layer: ReviewExecution, gives: Block,
			fact: "no review covers the claimed anchor " + quote.List(unreviewed), cure: "review it and " + runAgain,
		})
	} else if len(r.Reviewed) == 0 {
		faults = append(faults, fault{
			layer: ReviewExecution, gives: Skip,
			fact: "no screen was reviewed", cure: "review the screens and " + runAgain,
		})
	}
	return faults
}

func (r *Record) sourceFaults(p Project) []fault {
	var faults []fault
	severe := func(fact, cure string) {
		faults = append(faults, fault{layer: SourceConvergence, gives: Block, severe: true, fact: fact, cure: cure})
	}
	registered, visible := p.Resolve(r.Registered), p.Resolve(r.Visible)
	home := cmp.Or(registered, Designs)
	save := "save the design to " + quote.Clip(home) + " and " + runAgain
	if !IsPen(r.Editor) {
		severe("the active editor is "+quote.Text(r.Editor)+", which is no saved .pen file", save)
	}
	if registered == "" {
		severe("no .pen path is registered", "name the design in design-registry.md and "+runAgain)
	} else if !p.isRegistered(registered) {
		severe("design-registry.md does not register "+quote.Text(r.Registered), "name it there and "+runAgain)
	}
	if r.Reconciliation == "" && registered != "" {
		const cure = "work in the registered file, or say under Reconciliation how the two were made to agree"
		if IsPen(r.Editor) && p.Resolve(r.Editor) != registered {
			severe("the active editor "+quote.Text(r.Editor)+" is not the registered "+quote.Text(registered), cure)
		}
		if visible != "" && visible != registered {
			severe("the shell-visible "+quote.Text(r.Visible)+" is not the registered "+quote.Text(registered), cure)
		}
	}
	if visible == "" || !p.Exists(visible) {
		fact := "no saved .pen file is visible from the shell"
		if visible != "" {
			fact = "the shell-visible " + quote.Text(r.Visible) + " is not in the project"
		}
		faults = append(faults, fault{layer: SourceConvergence, gives: Block, fact: fact, cure: save, ofSavedFile: true})
	}
	return faults
}

// A Contradiction is a status that is better than the facts.
type Contradiction struct {
	Layer   Layer
	Message string
}

// Contradictions returns at most one contradiction for each of the record's statuses.
func (r *Record) Contradictions(p Project) []Contradiction {
	var found []Contradiction
	add := func(layer Layer, fact, cure string) {
		if !slices.ContainsFunc(found, func(c Contradiction) bool { return c.Layer == layer }) {
			name := strings.ToLower(layer.String())
			found = append(found, Contradiction{layer, fmt.Sprintf("%s is %s, but %s; %s", name, r.Statuses[layer], fact, cure)})
		}
	}
	for _, f := range r.faults(p) {
		if status := r.Statuses[f.layer]; status == Pass || status == Warn && f.severe {
			add(f.layer, f.fact, f.cure)
		}
		if f.severe && f.gives == Skip && r.Statuses[Final] == Pass {
			add(Final, f.fact, "record WARN, or run the gate with Pencil open")
		}
	}
	worst := r.Statuses.Worst()
	if final := r.Statuses[Final]; final != Unknown && final.weight() < worst {
		layer := Layer(slices.Index(r.Statuses[:], slices.Max(r.Statuses[:])))
		add(Final, fmt.Sprintf("%s is %s", strings.ToLower(layer.String()), r.Statuses[layer]), "make it "+worst.String()+", as the worst layer decides")
	}
	return found
}

// without returns the ids that are not among others.
func without(ids, others []string) []string {
	known := make(map[string]bool, len(others))
	for _, id := range others {
		known[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return known[id] })
}
