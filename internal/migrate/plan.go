package migrate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A Plan is what a migration would do.
type Plan struct {
	Read    int      // how many files were read
	Files   []*File  // those that would change
	Skipped []string // links and special files that are named like JSON
}

// CountRecords returns how many records would change.
func (p *Plan) CountRecords() int {
	count := 0
	for _, file := range p.Files {
		count += len(file.Records)
	}
	return count
}

// A File is one file to change.
type File struct {
	Name    string // as the user would spell it
	Records []Record
	Backup  string // where the original is, once the file has been replaced

	path     string
	digest   uint64
	outdated bool
	offers   []offer
	staged   *atomicfile.Staged
}

// A Record says what changes in one record.
type Record struct {
	Line              int
	Name              string // such as `task "t1"`
	Changes, Warnings []string

	offset int
}

// Run migrates the files and folders at paths, or without write only plans it.
//
// Every file is read and checked, and every new one written beside its original,
// before any is replaced. The plan is nil if nothing was done because of the error.
func (s *Schema) Run(paths []string, write bool) (*Plan, error) {
	p := &Plan{}
	if err := p.find(paths); err != nil {
		return nil, err
	}
	if err := atomicfile.Join(atomicfile.Each(p.Files, s.survey)); err != nil {
		return nil, fmt.Errorf("%w\nno file was changed", err)
	}
	known := parents{}
	for _, f := range p.Files {
		for _, o := range f.offers {
			known.add(f.path, o)
		}
	}
	p.Read = len(p.Files)
	p.Files = slices.DeleteFunc(p.Files, func(f *File) bool { return !f.outdated })

	ready := false
	err := atomicfile.Guard(func(ctx context.Context) error {
		defer func() {
			for _, f := range p.Files {
				f.staged.Discard()
			}
		}()
		errs := atomicfile.Each(p.Files, func(f *File) error {
			if ctx.Err() != nil {
				return nil
			}
			return f.failure(s.prepare(f, known, write))
		})
		if ctx.Err() != nil {
			return atomicfile.ErrInterrupted
		}
		if err := atomicfile.Join(errs); err != nil {
			return fmt.Errorf("%w\nno file was changed", err)
		}
		if ready = true; !write {
			return nil
		}
		return atomicfile.Join(atomicfile.Each(p.Files, (*File).commit))
	})
	if !ready {
		return nil, err
	}
	return p, err
}

// survey checks a file and notes what it offers others. It keeps no text, so
// that memory does not grow with the size of the data.
func (s *Schema) survey(f *File) error {
	raw, _, err := atomicfile.Read(f.path, textfile.TextLimit.Check)
	if err != nil {
		return f.failure(err)
	}
	text := textfile.Decode(raw)
	if !json.Valid(text) {
		return syntaxError(f.Name, text)
	}
	records := s.records(string(text))
	f.digest = xxh3.Hash(raw)
	f.outdated = slices.ContainsFunc(records, func(r record) bool { return s.firstOld(r) != nil })
	f.offers = s.offers(records)
	return nil
}

func syntaxError(name string, text []byte) error {
	err, line := json.Unmarshal(text, new(json.RawMessage)), 1
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line += bytes.Count(text[:max(0, syntax.Offset-1)], []byte("\n"))
	}
	return fmt.Errorf("%s:%d: not valid JSON: %w", name, line, err)
}

// prepare works out a file's changes and, with write, stages them.
func (s *Schema) prepare(f *File, known parents, write bool) error {
	raw, original, err := atomicfile.Read(f.path, textfile.TextLimit.Check)
	if err != nil {
		return err
	}
	if xxh3.Hash(raw) != f.digest {
		return atomicfile.ErrChanged
	}
	text := textfile.Decode(raw)
	splices := s.upgrade(f, string(text), known)
	if raw, err = textfile.Encode(textfile.Spliced(text, 0, len(text), splices), raw); err != nil || !write {
		return err
	}
	f.staged, err = original.Stage(raw)
	return err
}

// upgrade returns the edits to a file's text, and fills in its Records.
func (s *Schema) upgrade(f *File, text string, known parents) []textfile.Splice {
	var splices []textfile.Splice
	for _, r := range s.records(text) {
		u := upgrade{record: r, first: s.firstOld(r), inherit: func(k *key) inherited { return known.of(f.path, r, k) }}
		if u.first == nil {
			continue
		}
		u.run(s.Keys)
		splices = append(splices, u.splices()...)
		name := r.kind.Name.Value + " " + quote.Text(r.id)
		f.Records = append(f.Records, Record{Name: name, Changes: u.changes, Warnings: u.warnings, offset: u.first.start})
	}
	// A record at the top may hold lists of others.
	slices.SortStableFunc(splices, func(a, b textfile.Splice) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortFunc(f.Records, func(a, b Record) int { return cmp.Compare(a.offset, b.offset) })
	line, counted := 1, 0
	for i, r := range f.Records {
		line += strings.Count(text[counted:r.offset], "\n")
		f.Records[i].Line, counted = line, r.offset
	}
	return splices
}

func (f *File) commit() error {
	suffix, err := f.staged.CommitWithBackup()
	if err == nil {
		f.Backup = f.Name + suffix
	}
	return f.failure(err)
}

func (f *File) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot migrate %s: %w", f.Name, oserr.Cause(err))
}
