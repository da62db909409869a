package terms

import (
	"path"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Settle sees to it that an identifier is renamed everywhere under a root or
// nowhere. It takes the fix from each of the findings whose identifier has a use
// that must stay, and adds the reason and its place to the message. The hidden
// findings are further uses, which the run will leave as they are.
func Settle(findings, hidden []rules.Finding) {
	s := survey{obstacles: map[string]string{}, inCode: map[string]bool{}, files: map[string]*rules.Finding{}}
	each(s.noteFile, findings, hidden)
	each(s.noteObstacle, findings, hidden)
	each(s.noteHidden, hidden)
	s.noteMerges(findings)
	each(s.settle, findings)
}

// A survey is what is known of each old name.
type survey struct {
	obstacles map[string]string
	inCode    map[string]bool
	files     map[string]*rules.Finding // about a file or folder with that name
}

func each(visit func(*rules.Finding), lists ...[]rules.Finding) {
	for _, list := range lists {
		for i := range list {
			if list[i].Rename != nil {
				visit(&list[i])
			}
		}
	}
}

func placeOf(f *rules.Finding) string { return f.Path + ":" + strconv.Itoa(f.Start.Line) }

// block keeps the first obstacle to a rename.
func (s *survey) block(f *rules.Finding, why string) {
	if _, ok := s.obstacles[f.Rename.Old]; !ok {
		s.obstacles[f.Rename.Old] = "of its use at " + placeOf(f) + ": " + why
	}
}

func (s *survey) noteFile(f *rules.Finding) {
	if known := s.files[f.Rename.Old]; f.Place != "" && (known == nil || !isLoadedByName(known) && isLoadedByName(f)) {
		s.files[f.Rename.Old] = f
	}
}

// isLoadedByName reports whether a program may refer to a file or folder by the name in a finding alone.
func isLoadedByName(f *rules.Finding) bool {
	if stem, _, _ := strings.Cut(path.Base(f.Place), "."); stem != f.Rename.Old {
		return false
	}
	language := syntax.ByPath(f.Place)
	return !language.IsProse() && language != syntax.Go && language != syntax.C && language != syntax.CSharp
}

func (s *survey) noteObstacle(f *rules.Finding) {
	r := f.Rename
	if r.InCode {
		s.inCode[r.Old] = true
	}
	if r.Obstacle != "" {
		s.block(f, r.Obstacle)
	} else if file := s.files[r.Old]; r.InCode && r.OrFile && file != nil && isLoadedByName(file) {
		s.block(f, "it may stand for "+file.Place)
	}
}

func (s *survey) noteHidden(f *rules.Finding) {
	if f.Rename.InCode {
		s.block(f, "that one is suppressed, baselined, excluded or outside this run")
	}
}

// noteMerges blocks the names that would become one in some file.
func (s *survey) noteMerges(findings []rules.Finding) {
	type newName struct{ path, name string }
	first := map[newName]*rules.Finding{}
	each(func(f *rules.Finding) {
		r := f.Rename
		if !r.InCode || !isName(r.Old) {
			return
		}
		key := newName{f.Path, r.New}
		if other := first[key]; other == nil {
			first[key] = f
		} else if other.Rename.Old != r.Old {
			s.block(f, wouldMerge(other.Rename))
			s.block(other, wouldMerge(r))
		}
	}, findings)
}

func wouldMerge(other *rules.Rename) string {
	return quote.Text(other.Old) + " would also become " + quote.Text(other.New)
}

func (s *survey) settle(f *rules.Finding) {
	r := f.Rename
	if f.Fix == nil {
		return
	}
	obstacle, blocked := s.obstacles[r.Old]
	switch file := s.files[r.Old]; {
	case r.OrFile && !r.InCode && file != nil:
		f.Fix, f.Message = nil, f.Message+"; no fix, as it may be a path to "+file.Place
	case r.Plain && (f.Fix.Safe || !s.inCode[r.Old]):
		f.Rename = nil
	case blocked:
		f.Fix, f.Message = nil, f.Message+"; no fix, because "+obstacle
	}
}
