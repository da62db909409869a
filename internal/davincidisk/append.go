package davincidisk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// Append adds a record to a change's pencil-design.md, in that file's encoding,
// and returns the file's name. It never rewrites what is there.
func (p *Project) Append(change string, record *gate.Record, now time.Time) (string, error) {
	name := p.path(davincipath.ChangeFolder(change) + davincipath.DesignNotes)
	lock := lockFor(filepath.Dir(name))
	if err := lock.Lock(); err != nil {
		return "", fmt.Errorf("cannot lock %s: %w", name, err)
	}
	defer lock.Close()
	raw, err := readDocument(name)
	if err != nil {
		return "", err
	}
	text := textfile.Decode(raw)
	whole, err := textfile.Encode(slices.Concat(text, gaterecord.Addition(text, record, now)), raw)
	if err != nil {
		return "", fmt.Errorf("cannot add to %s: %w", name, err)
	}
	if err := textfile.MarkdownLimit.Check(int64(len(whole))); err != nil {
		return "", fmt.Errorf("with this record, %s would be %w", name, err)
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return "", err
	}
	_, err = file.Write(whole[len(raw):])
	if err = errors.Join(err, file.Close()); err != nil {
		// Half a record would be the last one, and so the one that is judged.
		return "", errors.Join(err, os.Truncate(name, int64(len(raw))))
	}
	return name, nil
}

// lockFor returns a lock that leaves no file in the project: on the folder itself,
// or, since Windows cannot lock a folder, on a temporary file named for it.
func lockFor(folder string) *flock.Flock {
	if runtime.GOOS == "windows" {
		return flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("driftvet-%x.lock", xxh3.HashString(strings.ToLower(folder)))))
	}
	return flock.New(folder, flock.SetFlag(os.O_RDONLY))
}
