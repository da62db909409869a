package davincidisk

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// Append adds a record to a change's pencil-design.md, in that file's encoding,
// and returns the file's name. It never rewrites what is there. The caller
// holds the lock that keeps other runs from writing.
func (p *Project) Append(change string, record *gate.Record, now time.Time) (string, error) {
	name := p.path(davincipath.ChangeFolder(change) + davincipath.DesignNotes)
	before, err := readDocument(name)
	if err != nil {
		return "", err
	}
	text := textfile.Decode(before)
	after, err := textfile.Encode(slices.Concat(text, gaterecord.Addition(text, record, now)), before)
	if err != nil {
		return "", fmt.Errorf("cannot add to %s: %w", name, err)
	}
	if err := textfile.MarkdownLimit.Check(int64(len(after))); err != nil {
		return "", fmt.Errorf("with this record, %s would be %w", name, err)
	}
	if err := appendOrRestore(name, after[len(before):], len(before)); err != nil {
		return "", err
	}
	return name, nil
}

// appendOrRestore cuts the file back to its old size if the write fails. Half a
// record would be the last one, and so the one that counts.
func appendOrRestore(name string, addition []byte, oldSize int) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, writeErr := file.Write(addition)
	if err := errors.Join(writeErr, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Truncate(name, int64(oldSize)))
	}
	return nil
}
