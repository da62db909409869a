package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/quote"
)

// Evaluate compares a snapshot with the project's saved files. The record that
// it returns has a note for each reason why a layer is not PASS.
func Evaluate(snapshot Snapshot, project Project) *Record {
	live := newLiveScreens(snapshot)
	record := recordFacts(snapshot, project, live)
	record.Statuses = Statuses{SourceConvergence: Pass, ScreenPresence: Pass, ReviewExecution: Pass}
	for _, fault := range record.faults(project) {
		if fault.fileAbsent && snapshot.NoNewEdits {
			fault.status = Warn
		}
		record.lower(fault.layer, fault.status, fault.fact)
	}
	// The faults above show in any record. What follows shows only in the snapshot.
	if !snapshot.MCPUnavailable {
		record.evaluateSource(snapshot, project)
		record.evaluateScreens(snapshot, live)
		record.evaluateSaved(project)
	}
	record.Statuses[Final] = record.Statuses.Worst()
	return record
}

// recordFacts returns a record that has no statuses yet.
func recordFacts(snapshot Snapshot, project Project, live *liveScreens) *Record {
	record := &Record{
		Editor:     gatevalue.OneLine(snapshot.ActiveEditor),
		Registered: gatevalue.OneLine(chooseRegistered(snapshot, project)),
		Anchors:    live.idsOf(snapshot.ClaimedAnchorIDs),
		Reviewed:   live.idsOf(slices.Concat(snapshot.ClaimedReviewedScreenIDs, snapshot.ReviewTargets)),
	}
	if record.Registered != "" && project.Exists(project.Resolve(record.Registered)) {
		record.Visible = record.Registered
	}
	reconciliation := gatevalue.OneLine(snapshot.Reconciliation)
	if gatevalue.IsReason(reconciliation) {
		record.Reconciliation = reconciliation
	}
	switch {
	case snapshot.MCPUnavailable:
		record.Editor = gatevalue.Unavailable
		record.Anchors = nil
		record.Reviewed = nil
	case gatevalue.IsUnavailable(record.Editor):
		// Written as it is, this name would say that the gate did not run.
		record.Editor = "unnamed (" + record.Editor + ")"
	}
	return record
}

// chooseRegistered returns the design that the editor should have open.
func chooseRegistered(snapshot Snapshot, project Project) string {
	chosen := project.Resolve(gatevalue.OneLine(snapshot.RegisteredPenPath))
	if chosen != "" {
		return chosen
	}
	editor := project.Resolve(gatevalue.OneLine(snapshot.ActiveEditor))
	if project.isRegistered(editor) {
		return editor
	}
	if len(project.Registered) > 0 {
		return project.Registered[0]
	}
	return ""
}

// lower makes a layer no better than status, and notes why.
func (r *Record) lower(layer Layer, status Status, why string) {
	r.Statuses[layer] = max(r.Statuses[layer], status)
	if !slices.Contains(r.Notes, why) {
		r.Notes = append(r.Notes, why)
	}
}

func (r *Record) evaluateSource(snapshot Snapshot, project Project) {
	if snapshot.NoNewEdits {
		r.lower(SourceConvergence, Warn, "there are no new edits to check")
	}
	deferred := gatevalue.OneLine(snapshot.DeferredBaseline)
	if gatevalue.IsReason(deferred) {
		r.lower(SourceConvergence, Warn, "the baseline is deferred: "+quote.Text(deferred))
	}
	if r.Reconciliation != "" && r.editsAnotherPen(project) {
		r.lower(SourceConvergence, Warn,
			"the active editor is not the registered file, and the two were reconciled")
	}
}

func (r *Record) evaluateScreens(snapshot Snapshot, live *liveScreens) {
	lowerIfAny := func(ids []string, layer Layer, status Status, why string) {
		if len(ids) > 0 {
			r.lower(layer, status, why+quote.List(ids))
		}
	}
	claimed := gatevalue.Distinct(slices.Concat(r.Anchors, r.Reviewed))
	absent := gatevalue.Without(claimed, live.ids)
	matchedByName := gatevalue.Distinct(live.matchedByName)
	lowerIfAny(absent, ScreenPresence, Block, "the editor has no screen ")
	lowerIfAny(matchedByName, ScreenPresence, Warn, "only a screen's name, and no id, matches ")

	reviewedButAbsent := gatevalue.Without(r.Reviewed, live.ids)
	blockers := live.idsOf(snapshot.ReviewBlockers)
	otherBlockers := gatevalue.Without(blockers, r.Anchors)
	blockedAnchors := gatevalue.Without(blockers, otherBlockers)
	followUps := gatevalue.Distinct(snapshot.ReviewFollowUps)
	lowerIfAny(reviewedButAbsent, ReviewExecution, Block, "what was reviewed is not in the editor: ")
	lowerIfAny(blockedAnchors, ReviewExecution, Block, "the review found a blocker in the anchor ")
	lowerIfAny(otherBlockers, ReviewExecution, Warn, "the review found a blocker: ")
	lowerIfAny(followUps, ReviewExecution, Warn, "the review asks for a follow-up: ")
	if len(r.Anchors) == 0 {
		r.lower(ReviewExecution, Skip, "no anchor is claimed")
	}
}

// evaluateSaved notes how each reviewed screen is saved, and blocks on an anchor that is not.
func (r *Record) evaluateSaved(project Project) {
	if project.Digest == nil || r.Visible == "" {
		return
	}
	design := project.Resolve(r.Visible)
	r.Digests = map[string]string{}
	for _, id := range r.Reviewed {
		digest, _ := project.Digest(design, id)
		if digest != "" {
			r.Digests[id] = digest
		}
	}
	unsaved := slices.DeleteFunc(slices.Clone(r.Anchors), func(id string) bool {
		if r.Digests[id] != "" {
			return true
		}
		digest, known := project.Digest(design, id)
		return digest != "" || !known
	})
	if len(unsaved) > 0 {
		r.lower(ScreenPresence, Block, "the saved design lacks the claimed anchor "+quote.List(unsaved))
	}
}

// liveScreens is what the editor holds.
type liveScreens struct {
	ids           []string          // a screen whose id is not known is here under its name
	isID          map[string]bool   // only what the snapshot gives as an id
	idOfName      map[string]string // by the name in lower case
	matchedByName []string          // the names that idsOf has replaced so far
}

func newLiveScreens(snapshot Snapshot) *liveScreens {
	live := &liveScreens{
		ids:      gatevalue.Distinct(slices.Concat(snapshot.TopLevelScreenIDs, snapshot.LiveNodeIDs)),
		isID:     map[string]bool{},
		idOfName: map[string]string{},
	}
	for _, id := range live.ids {
		live.isID[id] = true
	}
	// Lists of different lengths do not say which id has which name.
	paired := len(snapshot.TopLevelScreenIDs) == len(snapshot.TopLevelScreenNames)
	// Going backward leaves a name that is used twice with its first screen.
	for i, name := range slices.Backward(snapshot.TopLevelScreenNames) {
		name = gatevalue.OneLine(name)
		id := name
		if paired {
			id = cmp.Or(gatevalue.OneLine(snapshot.TopLevelScreenIDs[i]), name)
		}
		live.idOfName[strings.ToLower(name)] = id
		live.ids = append(live.ids, id)
	}
	return live
}

// idsOf returns the claimed screens, each once, with ids in place of screens' names.
func (l *liveScreens) idsOf(claimed []string) []string {
	ids := gatevalue.Distinct(claimed)
	for i, written := range ids {
		id, isName := l.idOfName[strings.ToLower(written)]
		if isName && !l.isID[written] {
			ids[i] = id
			l.matchedByName = append(l.matchedByName, written)
		}
	}
	return gatevalue.Distinct(ids)
}
