package gate

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
)

// Evaluate judges a snapshot against the project's saved files. The record that
// it returns has a note for each reason why a layer is not PASS.
func Evaluate(s Snapshot, p Project) *Record {
	live := newLiveScreens(s)
	r := &Record{
		Editor:   oneLine(s.ActiveEditor),
		Anchors:  live.identify(s.ClaimedAnchorIDs),
		Reviewed: live.identify(slices.Concat(s.ClaimedReviewedScreenIDs, s.ReviewTargets)),
		Statuses: Statuses{Pass, Pass, Pass},
	}
	r.Registered = oneLine(chooseRegistered(s, p))
	if r.Registered != "" && p.Exists(p.Resolve(r.Registered)) {
		r.Visible = r.Registered
	}
	if reason := oneLine(s.Reconciliation); isReason(reason) {
		r.Reconciliation = reason
	}
	switch {
	case s.MCPUnavailable:
		r.Editor, r.Anchors, r.Reviewed = unavailable, nil, nil
	case isUnavailable(r.Editor): // in a record, that word would say that the gate did not run
		r.Editor = "unnamed (" + r.Editor + ")"
	}
	for _, f := range r.faults(p) {
		if f.ofSavedFile && s.NoNewEdits {
			f.gives = Warn
		}
		r.lower(f.layer, f.gives, f.fact)
	}
	if !s.MCPUnavailable {
		r.judgeSource(s, p)
		r.judgeScreens(s, live)
	}
	r.Statuses[Final] = r.Statuses.Worst()
	return r
}

func chooseRegistered(s Snapshot, p Project) string {
	if chosen := p.Resolve(oneLine(s.RegisteredPenPath)); chosen != "" {
		return chosen
	}
	if editor := p.Resolve(oneLine(s.ActiveEditor)); p.isRegistered(editor) {
		return editor
	}
	if len(p.Registered) > 0 {
		return p.Registered[0]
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

func (r *Record) judgeSource(s Snapshot, p Project) {
	if s.NoNewEdits {
		r.lower(SourceConvergence, Warn, "there are no new edits to check")
	}
	if deferred := oneLine(s.DeferredBaseline); isReason(deferred) {
		r.lower(SourceConvergence, Warn, "the baseline is deferred: "+quote.Text(deferred))
	}
	if r.Reconciliation != "" && IsPen(r.Editor) && p.Resolve(r.Editor) != p.Resolve(r.Registered) {
		r.lower(SourceConvergence, Warn, "the active editor is not the registered file, and the two were reconciled")
	}
}

func (r *Record) judgeScreens(s Snapshot, live *liveScreens) {
	lowerFor := func(ids []string, layer Layer, status Status, why string) {
		if len(ids) > 0 {
			r.lower(layer, status, why+quote.List(ids))
		}
	}
	lowerFor(without(distinct(slices.Concat(r.Anchors, r.Reviewed)), live.ids), ScreenPresence, Block, "the editor has no screen ")
	lowerFor(distinct(live.byNameOnly), ScreenPresence, Warn, "only a screen's name, and no id, matches ")
	lowerFor(without(r.Reviewed, live.ids), ReviewExecution, Block, "what was reviewed is not in the editor: ")

	blockers := live.identify(s.ReviewBlockers)
	others := without(blockers, r.Anchors)
	lowerFor(without(blockers, others), ReviewExecution, Block, "the review found a blocker in the anchor ")
	lowerFor(others, ReviewExecution, Warn, "the review found a blocker: ")
	lowerFor(distinct(s.ReviewFollowUps), ReviewExecution, Warn, "the review asks for a follow-up: ")
	if len(r.Anchors) == 0 {
		r.lower(ReviewExecution, Skip, "no anchor is claimed")
	}
}

// liveScreens is what the editor holds.
type liveScreens struct {
	ids        []string // and the names whose id is not known
	isID       map[string]bool
	idOfName   map[string]string // by the name in lower case
	byNameOnly []string          // the names that stood for an id
}

func newLiveScreens(s Snapshot) *liveScreens {
	live := &liveScreens{
		ids:  distinct(slices.Concat(s.TopLevelScreenIDs, s.LiveNodeIDs)),
		isID: map[string]bool{}, idOfName: map[string]string{},
	}
	for _, id := range live.ids {
		live.isID[id] = true
	}
	for i, name := range slices.Backward(s.TopLevelScreenNames) {
		id := oneLine(name)
		// Lists of different lengths do not say which id has the name.
		if len(s.TopLevelScreenIDs) == len(s.TopLevelScreenNames) && oneLine(s.TopLevelScreenIDs[i]) != "" {
			id = oneLine(s.TopLevelScreenIDs[i])
		}
		live.idOfName[strings.ToLower(oneLine(name))] = id
		live.ids = append(live.ids, id)
	}
	return live
}

// identify puts a screen's id in place of its name.
func (l *liveScreens) identify(claimed []string) []string {
	ids := distinct(claimed)
	for i, name := range ids {
		if id, named := l.idOfName[strings.ToLower(name)]; named && !l.isID[name] {
			ids[i], l.byNameOnly = id, append(l.byNameOnly, name)
		}
	}
	return distinct(ids)
}

// distinct returns each value once, on one line, less the empty ones.
func distinct(values []string) []string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, value := range values {
		if value = oneLine(value); !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}
