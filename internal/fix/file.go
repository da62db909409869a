package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A file is one file that changes touch: what they want of it, and how far that has got.
type file struct {
	path    string
	changes []*change
	edits   []*edit // in order, those of dropped changes included
	to      string  // where it goes, while movers > 0
	movers  int
	claimed places

	hunks     []byte  // for Diff
	previewed rewrite // for Contents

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

// wanted returns the edits of live changes. Once planned, that set only shrinks.
func (f *file) wanted() []*edit {
	var wanted []*edit
	for _, e := range f.edits {
		if e.users > 0 {
			wanted = append(wanted, e)
		}
	}
	return wanted
}

// A source is a file as read.
type source struct {
	atomicfile.Original
	raw, text []byte
}

// read returns the file with the splices that bring its text to the wanted edits.
func (p *Plan) read(f *file, wanted []*edit) (src source, splices []textfile.Splice, err error) {
	if src.raw = p.unwritten[f.at]; src.raw == nil {
		if src.raw, src.Original, err = atomicfile.Read(p.abs(f.at), textfile.TextLimit.Check); err != nil {
			return src, nil, err
		}
	}
	src.text = textfile.Decode(src.raw)
	digest := xxh3.Hash(src.text)
	if f.onDisk.edits != nil {
		if digest != f.onDisk.digest {
			return src, nil, atomicfile.ErrChanged
		}
		return src, undo(f.onDisk.edits), nil
	}
	splices = make([]textfile.Splice, len(wanted))
	for i, e := range wanted {
		if e.digest != digest {
			return src, nil, atomicfile.ErrChanged
		}
		e.was, splices[i] = string(src.text[e.Start:e.End]), e.Splice
	}
	return src, splices, nil
}

// A rewrite is a version of a file as bytes, with the file that it is to replace.
type rewrite struct {
	version
	atomicfile.Original
	raw []byte
}

func (p *Plan) rewrite(f *file, wanted []*edit) (rewrite, error) {
	src, splices, err := p.read(f, wanted)
	if err != nil {
		return rewrite{}, err
	}
	text := textfile.Spliced(src.text, 0, len(src.text), splices)
	raw, err := textfile.Encode(text, src.raw)
	return rewrite{version{wanted, xxh3.Hash(text)}, src.Original, raw}, err
}

// undo returns the splices that take back those of the edits made that are no longer wanted.
func undo(made []*edit) []textfile.Splice {
	var splices []textfile.Splice
	shift := 0
	for _, e := range made {
		if e.users == 0 {
			splices = append(splices, textfile.Splice{Start: e.Start + shift, End: e.Start + shift + len(e.Text), Text: e.was})
		}
		shift += len(e.Text) - len(e.was)
	}
	return splices
}

// checkMove returns why a file cannot go where it is wanted, if it cannot.
func (p *Plan) checkMove(f *file) error {
	to := f.destination()
	if to == f.at {
		return nil
	}
	if info, err := os.Lstat(p.abs(f.at)); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("only a regular file is moved")
	}
	// The folders that the file is in already were vouched for by the run.
	for folder := path.Dir(to); folder != "." && !strings.HasPrefix(f.at, folder+"/"); folder = path.Dir(folder) {
		if info, err := os.Lstat(p.abs(folder)); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is a symbolic link or a file, not a folder", folder)
		}
	}
	if _, err := os.Lstat(p.abs(to)); err == nil {
		return fmt.Errorf("%s exists already", to)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (p *Plan) abs(path string) string { return filepath.Join(p.base, filepath.FromSlash(path)) }
