package rename

import (
	"github.com/driftvet/driftvet/internal/frozen"
)

// disown leaves a use as it is, since the name there is somebody else's.
func (u *Use) disown(reason string) {
	u.Apart = reason
	u.foreign = true
}

// isForeign reports whether a use is not the project's to change.
func (u *Use) isForeign() bool {
	switch frozen.Reason(u.Obstacle) {
	case frozen.Dependencies, frozen.Licence, frozen.Patch, frozen.Backup:
		return true
	default:
		return u.foreign
	}
}

// markForeign marks the holds that leave nothing to be done: those of foreign uses, and those of
// the mentions of a name that the code has only from a dependency.
func (d Decisions) markForeign(uses []Use) {
	onlyForeign := map[string]bool{}
	for use := range own(uses) {
		if use.foreign {
			onlyForeign[use.Name] = true
		}
	}
	for use := range own(uses) {
		if onlyForeign[use.Name] && !use.foreign && use.binds(d.options) {
			onlyForeign[use.Name] = false
		}
	}
	for i := range uses {
		use := &uses[i]
		if use.Finding.Hold != nil && (use.isForeign() || onlyForeign[use.Name]) {
			hold := *use.Finding.Hold // other uses may share it
			hold.Foreign = true
			use.Finding.Hold = &hold
		}
	}
}
