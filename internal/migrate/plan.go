package migrate

import (
	"cmp"
	"context"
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

	Leftovers []Leftover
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

	path      string // absolute, with links resolved
	digest    uint64 // of the bytes that survey read
	outdated  bool
	offers    []offer
	leftovers []Leftover
	staged    *atomicfile.Staged
}

// A Record says what changes in one record.
type Record struct {
	Line              int
	Name              string // such as `task "t1"`
	Changes, Warnings []string

	offset int // of its first old key
}

// Run migrates the files and folders at paths, or without write only plans it.
//
// Every file is read and checked, and every new one written beside its original,
// before any is replaced. The plan is nil if nothing was done because of the error.
func (s *Schema) Run(paths []string, write bool) (*Plan, error) {
	plan := &Plan{}
	if err := plan.find(paths); err != nil {
		return nil, err
	}
	var room room
	survey := func(f *File) error { return s.survey(f, &room) }
	if err := atomicfile.Join(atomicfile.Each(plan.Files, survey)); err != nil {
		return nil, fmt.Errorf("%w\nno file was changed", err)
	}
	parents := parentValues{}
	for _, f := range plan.Files {
		plan.Leftovers = append(plan.Leftovers, f.leftovers...)
		for _, o := range f.offers {
			parents.add(f.path, o)
		}
	}
	plan.Read = len(plan.Files)
	plan.Files = slices.DeleteFunc(plan.Files, func(f *File) bool { return !f.outdated })

	prepared := false
	err := atomicfile.Guard(func(ctx context.Context) error {
		defer plan.discardStaged()
		if err := s.prepareAll(ctx, plan.Files, parents, write); err != nil {
			return err
		}
		prepared = true
		if !write {
			return nil
		}
		return atomicfile.Join(atomicfile.Each(plan.Files, (*File).commit))
	})
	if !prepared {
		return nil, err
	}
	return plan, err
}

// prepareAll prepares the files in parallel, and stops early on an interrupt.
func (s *Schema) prepareAll(ctx context.Context, files []*File, parents parentValues, write bool) error {
	errs := atomicfile.Each(files, func(f *File) error {
		if ctx.Err() != nil {
			return nil
		}
		return f.wrapError(s.prepare(f, parents, write))
	})
	for _, f := range files {
		errs = append(errs, f.wrapError(f.staged.Wait()))
	}
	if ctx.Err() != nil {
		return atomicfile.ErrInterrupted
	}
	if err := atomicfile.Join(errs); err != nil {
		return fmt.Errorf("%w\nno file was changed", err)
	}
	return nil
}

// discardStaged deletes the new files that have not replaced their originals.
func (p *Plan) discardStaged() {
	for _, f := range p.Files {
		f.staged.Discard()
	}
}

// survey checks a file and notes what it offers others. It keeps no text, so
// that memory does not grow with the size of the data.
func (s *Schema) survey(f *File, room *room) error {
	raw, _, err := atomicfile.Read(f.path, textfile.TextLimit.Check)
	if err != nil {
		return f.wrapError(err)
	}
	text := textfile.Decode(raw)
	if offset, err := textfile.CheckJSON(text); err != nil {
		return fmt.Errorf("%s:%d: not valid JSON: %w", f.Name, textfile.LineAt(text, offset), err)
	}
	f.digest = xxh3.Hash(raw)
	return f.wrapError(s.surveyRecords(f, string(text), room))
}

func (s *Schema) surveyRecords(f *File, text string, room *room) error {
	if err := room.open(text); err != nil {
		return err
	}
	var inRecords []int // A key that one sort of record drops is rightly kept by the others.
	for r := range s.records(text) {
		offers := s.offers(r)
		isOutdated := s.firstOld(r) != nil
		if err := room.keep(s.bytesKept(f, offers, isOutdated)); err != nil {
			return err
		}
		f.offers = append(f.offers, offers...)
		f.outdated = f.outdated || isOutdated
		for i := range r.members {
			if s.isOld(r.members[i].name) {
				inRecords = append(inRecords, r.members[i].start)
			}
		}
	}
	slices.Sort(inRecords)
	f.leftovers = s.leftovers(f.Name, text, inRecords)
	return nil
}

// prepare works out a file's changes and, with write, stages them.
func (s *Schema) prepare(f *File, parents parentValues, write bool) error {
	raw, original, err := atomicfile.Read(f.path, textfile.TextLimit.Check)
	if err != nil {
		return err
	}
	if xxh3.Hash(raw) != f.digest {
		return atomicfile.ErrChanged
	}
	text := textfile.Decode(raw)
	splices := s.upgrade(f, string(text), parents)
	// A plan encodes the text too, so that it fails wherever --write would.
	upgraded, err := textfile.Encode(textfile.Spliced(text, 0, len(text), splices), raw)
	if err != nil || !write {
		return err
	}
	f.staged, err = original.Stage(upgraded)
	return err
}

// upgrade returns the edits to a file's text, and fills in its Records.
func (s *Schema) upgrade(f *File, text string, parents parentValues) []textfile.Splice {
	var splices []textfile.Splice
	for r := range s.records(text) {
		firstOld := s.firstOld(r)
		if firstOld == nil {
			continue
		}
		u := upgrade{
			record:   r,
			firstOld: firstOld,
			inherit:  func(key *keyRename) inherited { return parents.lookUp(f.path, r, key) },
		}
		u.run(s.Keys)
		splices = append(splices, u.splices()...)
		f.Records = append(f.Records, Record{
			Name:     r.kind.Name.Value + " " + quote.Text(r.id),
			Changes:  u.changes,
			Warnings: u.warnings,
			offset:   firstOld.start,
		})
	}
	// A record at the top is listed before those in its lists, but its keys may come after them.
	slices.SortStableFunc(splices, func(a, b textfile.Splice) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortFunc(f.Records, func(a, b Record) int { return cmp.Compare(a.offset, b.offset) })
	line := 1
	countedTo := 0
	for i, r := range f.Records {
		line += strings.Count(text[countedTo:r.offset], "\n")
		countedTo = r.offset
		f.Records[i].Line = line
	}
	return splices
}

func (f *File) commit() error {
	suffix, err := f.staged.CommitWithBackup()
	if err != nil {
		return f.wrapError(err)
	}
	f.Backup = f.Name + suffix
	return nil
}

// wrapError names the file in an error, and passes nil through.
func (f *File) wrapError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot migrate %s: %w", f.Name, oserr.Cause(err))
}
