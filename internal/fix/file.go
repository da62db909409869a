package fix

import (
	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A file is one that the changes of a round touch.
type file struct {
	// What the changes want of it.
	path    string
	changes []*change
	edits   []*edit // in order, those of dropped changes included
	to      string  // where it goes, as long as it has movers
	movers  int     // how many changes move it
	claimed slotSet

	previewed *rewrite // nil unless a preview has edited it

	// How far Apply has got with it.
	at     string // where it is now
	onDisk version
	next   version
	staged *atomicfile.Staged // holds next
	stuck  bool               // it was changed, and cannot be put back
}

// A version is a file's text with some edits made.
type version struct {
	edits  []*edit
	digest uint64
}

func (f *file) destination() string {
	if f.movers > 0 {
		return f.to
	}
	return f.path
}

// wanted returns the edits that some change still asks for. That set only
// shrinks, so its size tells one version from another.
func (f *file) wanted() []*edit {
	var wanted []*edit
	for _, e := range f.edits {
		if e.users > 0 {
			wanted = append(wanted, e)
		}
	}
	return wanted
}

// A rewrite is the step from a file as it was read to a new version.
type rewrite struct {
	original atomicfile.Original
	oldRaw   []byte
	splices  []textfile.Splice // of the decoded text

	version
	raw []byte
}

// rewrite reads a file, and works out its bytes with just the wanted edits made.
func (r *round) rewrite(f *file, wanted []*edit) (*rewrite, error) {
	next := &rewrite{}
	var err error
	if content, ok := r.pending.Written[f.at]; ok {
		next.oldRaw = content
	} else {
		next.oldRaw, next.original, err = atomicfile.Read(r.abs(r.pathOnDisk(f.at)), textfile.TextLimit.Check)
		if err != nil {
			return nil, err
		}
	}
	oldText := textfile.Decode(next.oldRaw)
	next.splices, err = f.splicesTo(wanted, oldText)
	if err != nil {
		return nil, err
	}
	text := textfile.Spliced(oldText, 0, len(oldText), next.splices)
	next.version = version{edits: wanted, digest: xxh3.Hash(text)}
	next.raw, err = textfile.Encode(text, next.oldRaw)
	if err != nil {
		return nil, err
	}
	return next, nil
}

// splicesTo returns the splices that bring the file's present text to the version with the wanted edits.
func (f *file) splicesTo(wanted []*edit, text []byte) ([]textfile.Splice, error) {
	digest := xxh3.Hash(text)
	if f.onDisk.edits != nil { // it has been written once, and a change has failed elsewhere since
		if digest != f.onDisk.digest {
			return nil, atomicfile.ErrChanged
		}
		return undoUnwanted(f.onDisk.edits), nil
	}
	splices := make([]textfile.Splice, len(wanted))
	for i, e := range wanted {
		if e.digest != digest {
			return nil, atomicfile.ErrChanged
		}
		e.replaced = string(text[e.Start:e.End])
		splices[i] = e.Splice
	}
	return splices, nil
}

// undoUnwanted returns the splices that take back those of the edits made that no change asks for now.
func undoUnwanted(made []*edit) []textfile.Splice {
	var splices []textfile.Splice
	shift := 0
	for _, e := range made {
		if e.users == 0 {
			start := e.Start + shift
			splices = append(splices, textfile.Splice{Start: start, End: start + len(e.Text), Text: e.replaced})
		}
		shift += len(e.Text) - len(e.replaced)
	}
	return splices
}
