package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

const largestBatch = 128

// A scanner is one goroutine's means to check files.
type scanner struct {
	searcher
	cursor tree.Cursor
	path   string // the file in hand
}

// each calls visit for every file on all processors, and returns what the calls
// harvested, in the order of the files.
func (r *run) each(p *plan, files []string, visit func(s *scanner, into *harvest)) ([]harvest, error) {
	return r.eachBatch(p, files, func(s *scanner, start, end int, into *harvest) {
		for _, s.path = range files[start:end] {
			visit(s, into)
		}
	})
}

// eachBatch is each for runs of files, given by their indexes.
func (r *run) eachBatch(p *plan, files []string, visit func(s *scanner, start, end int, into *harvest)) ([]harvest, error) {
	// Neighbours share a folder, so they go to one goroutine.
	workers := min(runtime.GOMAXPROCS(0), len(files))
	batch := min(largestBatch, 1+len(files)/(16*max(workers, 1)))
	harvests, failures := make([]harvest, (len(files)+batch-1)/batch), make([]error, workers)
	var next atomic.Int64
	var running sync.WaitGroup
	for w := range workers {
		if w == len(r.scanners) {
			r.scanners = append(r.scanners, &scanner{})
		}
		s := r.scanners[w]
		running.Go(func() {
			s.use(p)
			s.cursor = r.Tree.Cursor()
			defer s.cursor.Close()
			defer func() {
				if fault := recover(); fault != nil {
					failures[w] = fmt.Errorf("%s: a fault in driftvet; please report it, and exclude the file meanwhile: %v\n%s", s.path, fault, debug.Stack())
				}
			}()
			for b := int(next.Add(1) - 1); b < len(harvests); b = int(next.Add(1) - 1) {
				end := min((b+1)*batch, len(files))
				visit(s, b*batch, end, &harvests[b])
				r.Progress.Done.Add(int64(end - b*batch))
			}
		})
	}
	running.Wait()
	return harvests, cmp.Or(failures...)
}

// scanFiles runs the rules that judge one file, on the files that the cache does not know to be clean.
func (j *job) scanFiles() ([]harvest, error) {
	j.keys = make([]uint64, len(j.files))
	return j.eachBatch(j.plan, j.files, func(s *scanner, start, end int, into *harvest) {
		files, keys := j.files[start:end], j.keys[start:end]
		clean := j.knownClean(s, files, keys)
		for i, path := range files {
			if clean[i] {
				continue
			}
			if s.path = path; j.irregular[start+i] {
				j.skip(path, "only its name is checked: it is a link, a FIFO, a socket or a device")
				keys[i] = 0
				continue
			}
			before := into.size()
			err := j.recall(s, into)
			// A file that has gone since it was listed has nothing left to find.
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				into.unreadable(path, err)
			}
			if err != nil || into.size() > before {
				keys[i] = 0
			} else if keys[i] != 0 && !j.fresh.Load() {
				j.fresh.Store(true)
			}
		}
	})
}

// knownClean fills in the files' cache keys, and says which the cache holds.
// Asking for a batch in one loop lets the processor wait for all its memory at once.
func (j *job) knownClean(s *scanner, files []string, keys []uint64) (clean [largestBatch]bool) {
	if j.Cache == nil {
		return clean
	}
	for i, path := range files {
		if stamp, ok := s.cursor.Stamp(path); ok {
			keys[i] = j.Cache.Key(path, stamp, j.config.Digest)
		}
	}
	for i, key := range keys {
		clean[i] = j.Cache.Clean.Has(key)
	}
	return clean
}

func (j *job) scanFile(s *scanner, into *harvest) error {
	path := j.root.Inside(s.path)
	hit, err := s.open()
	if err != nil {
		return err
	}
	for _, i := range j.plan.cueless {
		if r := j.plan.rules[i]; (r.reads(path) || r.readsTogether(path)) && r.Applies(path) {
			if s.binary() {
				return fmt.Errorf("%s must read it as text, but it holds a NUL byte", r.ID)
			}
			s.hit[i], hit = true, true
		}
	}
	if j.Skipped != nil && s.binary() {
		j.skip(s.path, "only its name is checked: it is binary")
	}
	if !hit || j.config.Owns(path) {
		return nil
	}
	return j.judge(s, path, into)
}

func (s *scanner) open() (hit bool, err error) {
	content, err := s.cursor.Open(s.path)
	if err != nil {
		return false, err
	}
	return s.search(content)
}

// judge shows a file to the rules whose cues it holds.
func (j *job) judge(s *scanner, path string, into *harvest) error {
	var file *rules.File
	load := func() (err error) {
		if file == nil {
			file, err = s.load(path)
		}
		return err
	}
	defer func() {
		if file != nil {
			syntax.Release(file)
		}
	}()
	for i, r := range j.plan.rules {
		if s.hit[i] && r.readsTogether(path) {
			folder, _ := tree.Split(path)
			into.cued = append(into.cued, cuedFolder{r, folder})
		}
		if !s.hit[i] || !r.reads(path) || !r.Applies(path) {
			continue
		}
		if err := load(); err != nil {
			return err
		}
		if r.holdsIn(file) {
			into.add(r, j.root, r.file.CheckFile(file))
		}
		if file.Refusal != nil {
			return file.Refusal
		}
	}
	if s.hit[len(j.plan.rules)] {
		if err := load(); err != nil {
			return err
		}
		into.directives = append(into.directives, j.directivesIn(file, suppress.Parse(file))...)
		return file.Refusal
	}
	return nil
}

// load returns the file that was searched; path is what rules call it.
func (s *scanner) load(path string) (*rules.File, error) {
	text, err := s.all()
	if err == nil && syntax.ByPath(path) == syntax.Markdown {
		err = textfile.MarkdownLimit.Check(int64(len(text)))
	}
	return &rules.File{Path: path, Text: text}, err
}

func (r *planned) reads(path string) bool { return r.file != nil && r.file.Reads(path) }

func (r *planned) readsTogether(path string) bool {
	return r.folder != nil && r.folder.ReadsTogether(path)
}
