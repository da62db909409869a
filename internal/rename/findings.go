package rename

import (
	"cmp"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// UseOf returns the use that a finding stands for. The finding must have a Rename.
func UseOf(f *rules.Finding) Use {
	use := Use{Rename: f.Rename, Finding: f, Name: f.Rename.Old}
	if use.Key != "" && use.Within != "" {
		use.Name = use.Within
	}
	return use
}

func locationOf(f *rules.Finding) Location {
	return Location{Path: cmp.Or(f.Place, f.Path), Line: f.Start.Line}
}

// UsesOf returns the uses among some findings.
func UsesOf(findings []rules.Finding) []Use {
	count := 0
	for i := range findings {
		if findings[i].Rename != nil {
			count++
		}
	}
	uses := make([]Use, 0, count)
	for i := range findings {
		if findings[i].Rename != nil {
			uses = append(uses, UseOf(&findings[i]))
		}
	}
	return uses
}

// Attach takes the fix from the finding of each use that must stay, and says why in its
// Hold and its message. A finding that proves to be an ordinary word loses its Rename,
// so that it is fixed on its own. The uses must be among those that were decided.
func (d Decisions) Attach(uses []Use) {
	for i := range uses {
		use := &uses[i]
		if use.Apart != "" {
			use.leave(use.Apart, releaseByKeep)
			continue
		}
		followed := d.followedBy(use)
		switch {
		case followed != nil && followed.root().obstacle != nil && (use.Finding.Fix != nil || use.binds(d.options)):
			use.follow(followed)
		case use.Obstacle != "":
			use.leave(use.Obstacle, cmp.Or(use.Release, releaseByHand))
		case use.Role == rules.AsKeptKey && !d.options.Keys:
			use.leave(use.Key, releaseByKeys)
		case use.OrFile && use.Role != rules.AsCode && use.decision.inFile != nil:
			use.leave("it may be a path to "+use.decision.inFile.At().Path, releaseByHand)
		case followed == nil:
			use.Finding.Rename = nil
		default:
			use.Group = followed.root().groupFor(use.Finding.Rule)
		}
	}
	d.markForeign(uses)
}

// followedBy returns the decision that a use goes by, or nil for words that go by none.
func (d Decisions) followedBy(use *Use) *decision {
	known := use.decision
	// A plain word in a sentence is unlikely to mean a key, but print-day-pass is no plain word.
	meansName := known.inCode || (known.binding != nil && strings.Contains(use.Name, "-"))
	isWords := use.Role == rules.AsWords || (use.Role == rules.AsWordOrName && !meansName)
	key := d.keyAround(use)
	switch {
	case use.Role == rules.AsKeptKey && !d.options.Keys:
		return nil
	case key != nil && (isWords || known.root().obstacle == nil):
		return key
	case isWords:
		return nil
	}
	return known
}

// groupFor names the fixes that a rule has for a decision. Two rules may each change
// a part of one name, which takes two rounds.
func (d *decision) groupFor(rule string) string {
	isOfRule := len(d.group) == len(rule)+len(" ")+len(d.name) && strings.HasPrefix(d.group, rule)
	if !isOfRule {
		d.group = rule + " " + d.name
	}
	return d.group
}

// explain adds the hold to a message.
func (h *sharedHold) explain(message string) string {
	if h.explained == "" || h.message != message {
		h.message = message
		h.explained = message + "; no fix, because of its use at " + h.Place + ": " + h.Reason
	}
	return h.explained
}

// describeHold describes the obstacle to a name, which may be that of another that it belongs with.
func (d *decision) describeHold() rules.Hold {
	obstacle := d.root().obstacle
	hold := rules.Hold{
		Place:      obstacle.At.String(),
		Reason:     obstacle.Reason,
		Release:    obstacle.Release,
		Everywhere: true,
	}
	// The place of an obstacle to a file or a path says which that is.
	if obstacle.Name != d.name && !strings.ContainsAny(obstacle.Name, "/ ") {
		hold.Reason += ", and this name goes with " + quote.Text(obstacle.Name)
	}
	return hold
}

// follow leaves a use as it is because of an obstacle to its name, or else to the string around it.
func (u *Use) follow(followed *decision) {
	if followed.hold == nil {
		followed.hold = &sharedHold{Hold: followed.describeHold()}
	}
	hold := followed.hold
	f := u.Finding
	f.Hold = &hold.Hold
	if followed.name != u.Old {
		f.Hold = &rules.Hold{Place: hold.Place, Reason: hold.Reason, Release: hold.Release}
	}
	switch {
	case f.Fix == nil: // its message has the reason already
	case u.Key != "" && hold.Release == releaseByKeys:
		f.Message += explainKey(u.Key)
	default:
		f.Message = hold.explain(f.Message)
	}
	f.Fix = nil
}

// leave leaves a use as it is for a reason of its own.
func (u *Use) leave(reason, release string) {
	f := u.Finding
	f.Hold = &rules.Hold{Place: u.At().String(), Reason: reason, Release: release}
	switch {
	case f.Fix == nil: // its message has the reason already
	case reason == u.Key:
		f.Message += explainKey(reason)
	default:
		f.Message += "; no fix, as " + reason
	}
	f.Fix = nil
}

func explainKey(evidence string) string { return "; " + evidence + ", so it needs a migration" }
