package fix

import (
	"cmp"
	"maps"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// Preview returns what the plan would do to the files, and writes nothing. A
// file that has changed takes its changes out of the plan, and is an error, as in Apply.
func (p *Plan) Preview() (tree.Edits, error) {
	edits := p.unsaved
	if err := p.checkRoom(0); err != nil {
		return edits, err
	}
	for i, r := range p.rounds {
		edits = r.preview()
		if len(r.failures) > 0 {
			p.dropAfter(i)
			return edits, atomicfile.Join(r.failures)
		}
	}
	return edits, nil
}

// preview returns what this round and the earlier ones do together.
func (r *round) preview() tree.Edits {
	if r.result != nil {
		return *r.result
	}
	r.untilNoneFails(r.previewFile)

	result := tree.Edits{Moved: map[string]string{}, Written: make(map[string][]byte, len(r.files))}
	maps.Copy(result.Moved, r.pending.Moved)
	maps.Copy(result.Written, r.pending.Written)
	for _, f := range r.files {
		if f.previewed != nil {
			result.Written[f.path] = f.previewed.raw
		}
		to := f.destination()
		if to == f.path {
			continue
		}
		result.Moved[to] = r.pathOnDisk(f.path)
		delete(result.Moved, f.path)
		if content, ok := result.Written[f.path]; ok {
			result.Written[to] = content
			delete(result.Written, f.path)
		}
	}
	r.result = &result
	return result
}

func (r *round) previewFile(f *file) error {
	f.previewed = nil
	if err := r.checkMove(f); err != nil {
		return err
	}
	wanted := f.wanted()
	if len(wanted) == 0 {
		return nil
	}
	var err error
	f.previewed, err = r.rewrite(f, wanted)
	return err
}

// pathOnDisk returns where a file is while the earlier rounds' moves are still to be made.
func (r *round) pathOnDisk(path string) string { return cmp.Or(r.pending.Moved[path], path) }
