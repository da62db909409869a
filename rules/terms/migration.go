package terms

import (
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// commentReach is how many lines above a migration read a comment may name the old key.
const commentReach = 3

// A termAt is a term, by its index, in a statement or on a line.
type termAt[T comparable] struct {
	term  int
	place T
}

// dropMigrations removes the hits that read a saved key in order to set its
// successor, and those in the comments that explain such a read.
func (j *judge) dropMigrations(hits []hit) []hit {
	s := j.source
	var reads []hit
	for _, h := range hits {
		if j.terms[h.matches[0].Term].successors == nil || !s.Language.IsCode() {
			continue
		}
		i := s.At(h.start)
		if start, end := s.Token(i).Content(); s.IsLiteral(i) && start == h.start && end == h.end && keyUseOf(s, i) == readKey {
			reads = append(reads, h)
		}
	}
	if reads == nil {
		return hits
	}
	bound := map[termAt[*syntax.Statement]]bool{}
	for _, h := range hits {
		if i := s.At(h.start); i >= 0 && binds(s, i) {
			bound[termAt[*syntax.Statement]{h.matches[0].Term, s.StatementAt(i)}] = true
		}
	}
	migrating := map[int]map[*syntax.Statement]bool{}
	exempt, explained := map[int]bool{}, map[termAt[int]]bool{}
	for _, h := range reads {
		term, st := h.matches[0].Term, s.StatementAt(s.At(h.start))
		if migrating[term] == nil {
			migrating[term] = j.assigners(j.terms[term])
		}
		if bound[termAt[*syntax.Statement]{term, st}] || !migrating[term][st.Function()] {
			continue
		}
		exempt[h.start] = true
		for above := range commentReach + 1 {
			explained[termAt[int]{term, j.file.Line(h.start) - above}] = true
			explained[termAt[int]{term, j.file.Line(int(s.Token(st.Start).Start)) - above}] = true
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool {
		return exempt[h.start] || explained[termAt[int]{h.matches[0].Term, j.file.Line(h.end)}] && s.CommentAt(h.start) >= 0
	})
}

// assigners returns the functions that assign a term's successor.
func (j *judge) assigners(t *term) map[*syntax.Statement]bool {
	s := j.source
	functions := map[*syntax.Statement]bool{}
	for _, m := range syntax.Find(j.file, t.successors()) {
		i := s.At(m.Start)
		if _, end := s.Token(i).Content(); end != m.End || !binds(s, i) {
			continue
		}
		for fn := s.StatementAt(i).Function(); fn.IsFunction; fn = fn.Parent.Function() {
			functions[fn] = true
		}
	}
	return functions
}
