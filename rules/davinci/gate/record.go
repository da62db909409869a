package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/quote"
)

// A Record is one run of the gate: its facts, and the statuses drawn from them.
type Record struct {
	Editor         string   // the editor's file, or "unavailable" if the gate could not run
	Registered     string   // the design that the editor should have open; empty for none
	Visible        string   // the saved design that a shell can see; empty for none
	Anchors        []string // the ids of the screens that are claimed as approved
	Reviewed       []string // the ids of the screens that were reviewed
	Reconciliation string   // how differing paths were made to agree; empty for none
	Statuses       Statuses
	Notes          []string // why a layer is not PASS

	// Digests has, by id, the digest of each reviewed screen that is saved; see [Project].
	Digests map[string]string
}

// A fault is a fact of a record that keeps one of its layers from passing. [Evaluate]
// and [Record.Contradictions] both start from these, so they cannot disagree.
type fault struct {
	layer  Layer
	status Status // what Evaluate gives the layer
	fact   string // what is wrong
	cure   string // what to do about it

	rulesOutWarn bool // WARN contradicts this fault, as PASS contradicts every one
	fileAbsent   bool // the fault is only that the design is not on disk
}

const runAgain = "run the gate again"

func (r *Record) faults(project Project) []fault {
	if !gatevalue.IsUnavailable(r.Editor) {
		return append(r.sourceFaults(project), r.screenFaults()...)
	}
	var faults []fault
	for layer := range Final {
		faults = append(faults, fault{
			layer:        layer,
			status:       Skip,
			fact:         "the editor was unavailable, so the gate could not run",
			cure:         "record SKIP, or run the gate with Pencil open",
			rulesOutWarn: true,
		})
	}
	return faults
}

func (r *Record) sourceFaults(project Project) []fault {
	var faults []fault
	block := func(fact, cure string) {
		faults = append(faults, fault{
			layer: SourceConvergence, status: Block, fact: fact, cure: cure, rulesOutWarn: true,
		})
	}
	registered := project.Resolve(r.Registered)
	visible := project.Resolve(r.Visible)
	save := "save the design to " + quote.Clip(cmp.Or(registered, davincipath.Designs)) + " and " + runAgain
	if !davincipath.NamesPen(r.Editor) {
		block("the active editor is "+quote.Text(r.Editor)+", which is no saved .pen file", save)
	}
	if registered == "" {
		block("no .pen path is registered", "name the design in design-registry.md and "+runAgain)
	} else if !project.isRegistered(registered) {
		block("design-registry.md does not register "+quote.Text(r.Registered), "name it there and "+runAgain)
	}
	if r.Reconciliation == "" && registered != "" {
		const reconcile = "work in the registered file, " +
			"or say under Reconciliation how the two were made to agree"
		isNotRegistered := " is not the registered " + quote.Text(registered)
		if r.editsAnotherPen(project) {
			block("the active editor "+quote.Text(r.Editor)+isNotRegistered, reconcile)
		}
		if visible != "" && visible != registered {
			block("the shell-visible "+quote.Text(r.Visible)+isNotRegistered, reconcile)
		}
	}
	if visible == "" || !project.Exists(visible) {
		fact := "no saved .pen file is visible from the shell"
		if visible != "" {
			fact = "the shell-visible " + quote.Text(r.Visible) + " is not in the project"
		}
		faults = append(faults, fault{
			layer: SourceConvergence, status: Block, fact: fact, cure: save, fileAbsent: true,
		})
	}
	return faults
}

// editsAnotherPen reports whether the editor has a .pen file open that is not the registered one.
func (r *Record) editsAnotherPen(project Project) bool {
	return davincipath.NamesPen(r.Editor) && project.Resolve(r.Editor) != project.Resolve(r.Registered)
}

func (r *Record) screenFaults() []fault {
	var faults []fault
	if len(r.Anchors) == 0 && len(r.Reviewed) == 0 {
		faults = append(faults, fault{
			layer:  ScreenPresence,
			status: Skip,
			fact:   "no screen is claimed or reviewed",
			cure:   "list the ids of the screens, or record SKIP",
		})
	}
	unreviewed := gatevalue.Without(r.Anchors, r.Reviewed)
	if len(unreviewed) > 0 {
		faults = append(faults, fault{
			layer:  ReviewExecution,
			status: Block,
			fact:   "no review covers the claimed anchor " + quote.List(unreviewed),
			cure:   "review it and " + runAgain,
		})
	} else if len(r.Reviewed) == 0 {
		faults = append(faults, fault{
			layer:  ReviewExecution,
			status: Skip,
			fact:   "no screen was reviewed",
			cure:   "review the screens and " + runAgain,
		})
	}
	return faults
}

// Contradictions says which of the record's statuses are better than its facts
// allow. It has a message for each such [Layer], and "" for the others. A record
// from [Evaluate] has none, but one that was typed or has grown stale may.
func (r *Record) Contradictions(project Project) [Final + 1]string {
	var messages [Final + 1]string
	describe := func(layer Layer) string {
		return fmt.Sprintf("%s is %s", strings.ToLower(layer.String()), r.Statuses[layer])
	}
	contradict := func(layer Layer, fact, cure string) {
		if messages[layer] == "" {
			messages[layer] = fmt.Sprintf("%s, but %s; %s", describe(layer), fact, cure)
		}
	}
	final := r.Statuses[Final]
	for _, fault := range r.faults(project) {
		status := r.Statuses[fault.layer]
		if status == Pass || (status == Warn && fault.rulesOutWarn) {
			contradict(fault.layer, fault.fact, fault.cure)
		}
		if final == Pass && gatevalue.IsUnavailable(r.Editor) {
			contradict(Final, fault.fact, "record WARN, or run the gate with Pencil open")
		}
	}
	worst := r.Statuses.Worst()
	if final != Unknown && final.skipAsWarn() < worst {
		worstLayer := Layer(slices.Index(r.Statuses[:], slices.Max(r.Statuses[:])))
		contradict(Final, describe(worstLayer), "make it "+worst.String()+", as the worst layer decides")
	}
	return messages
}
