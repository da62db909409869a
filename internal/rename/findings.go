package rename

import (
	"cmp"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// UseOf returns the use that a finding stands for. The finding must have a Rename.
func UseOf(f *rules.Finding) Use {
	use := Use{Rename: f.Rename, Finding: f, At: locationOf(f), Name: f.Rename.Old}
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
	holds := map[*decision]*rules.Hold{} // one for all the uses of a name
	for i := range uses {
		use := &uses[i]
		if use.Apart != "" {
			use.leave(use.Apart, releaseByKeep)
			continue
		}
		followed := d.followedBy(use)
		switch {
		case followed != nil && followed.root().obstacle != nil && (use.Finding.Fix != nil || use.binds(d.options)):
			if holds[followed] == nil {
				holds[followed] = followed.hold()
			}
			use.follow(holds[followed], followed.name == use.Old)
		case use.Obstacle != "":
			use.leave(use.Obstacle, cmp.Or(use.Release, releaseByHand))
		case use.Role == rules.AsKeptKey && !d.options.Keys:
			use.leave(use.Key, releaseByKeys)
		case use.OrFile && use.Role != rules.AsCode && d.byName[use.Name].file != "":
			use.leave("it may be a path to "+d.byName[use.Name].file, releaseByHand)
		case followed == nil:
			use.Finding.Rename = nil
		default:
			// Two rules may each change a part of one name, which takes two rounds.
			use.Group = use.Finding.Rule + " " + followed.root().name
		}
	}
}

// followedBy returns the decision that a use goes by, or nil for words that go by none.
func (d Decisions) followedBy(use *Use) *decision {
	known := d.byName[use.Name]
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

// hold describes the obstacle to a name, which may be that of another that it belongs with.
func (d *decision) hold() *rules.Hold {
	obstacle := d.root().obstacle
	hold := &rules.Hold{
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
func (u *Use) follow(hold *rules.Hold, isOwnName bool) {
	f := u.Finding
	f.Hold = hold
	if !isOwnName {
		f.Hold = &rules.Hold{Place: hold.Place, Reason: hold.Reason, Release: hold.Release}
	}
	switch {
	case f.Fix == nil: // its message has the reason already
	case u.Key != "" && hold.Release == releaseByKeys:
		f.Message += explainKey(u.Key)
	default:
		f.Message += "; no fix, because of its use at " + hold.Place + ": " + hold.Reason
	}
	f.Fix = nil
}

// leave leaves a use as it is for a reason of its own.
func (u *Use) leave(reason, release string) {
	f := u.Finding
	f.Hold = &rules.Hold{Place: u.At.String(), Reason: reason, Release: release}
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
