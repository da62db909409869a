package guard

import (
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// findCues notes the tokens that hold the flag or a guarded name, and reports whether there are any.
func (w *walker) findCues() bool {
	for _, match := range w.rule.cues().Find(w.file.Text) {
		if i := w.At(match.Start); i >= 0 {
			w.cues = append(w.cues, i)
		}
	}
	return w.cues != nil
}

// isIdle reports whether a statement is a named function with no cue. Unless it
// sees the locals of another, nothing in it can be wrong.
func (w *walker) isIdle(st *syntax.Statement) bool {
	if !st.IsFunction || st.Name < 0 {
		return false
	}
	i, _ := slices.BinarySearch(w.cues, st.Start)
	return i == len(w.cues) || w.cues[i] >= st.End
}

// findMeanings reads all of the file but its idle functions, which are most of it.
func (w *walker) findMeanings() {
	w.meanings, w.meaningOf = []meaning{{}}, make([]int32, len(w.Tokens))
	from := 0
	var pass func(body []*syntax.Statement)
	pass = func(body []*syntax.Statement) {
		for _, st := range body {
			if w.isIdle(st) {
				w.readMeanings(from, int(w.Token(st.Start).Start))
				from = int(w.Token(st.End - 1).End)
			} else if !st.IsFunction {
				pass(st.Body)
			}
		}
	}
	pass(w.Top().Body)
	w.readMeanings(from, len(w.file.Text))
}

func (w *walker) readMeanings(start, end int) {
	for _, match := range w.rule.matcher().Find(w.file.Text[start:end]) {
		i, m := w.At(start+match.Start), w.rule.meanings[match.Term]
		// An abbreviation takes no ending but the plural's: "pred" is no form of "pr".
		inflected := match.Ending != "" && match.Ending != "s" && len(w.rule.terms[match.Term]) <= 3
		if i < 0 || start+match.End > int(w.Token(i).End) || match.Wrapped || match.Emphasis || inflected {
			continue
		}
		has := w.meaning(i)
		if m.role&(roleFrom|roleTo) != 0 {
			has.role &^= roleFrom | roleTo // the last word says what a thing is: a task_env is an env
		}
		w.meaningOf[i] = int32(len(w.meanings))
		w.meanings = append(w.meanings, meaning{has.role | m.role, has.subject | m.subject, has.constant | m.constant})
	}
}

func (w *walker) meaning(token int) meaning { return w.meanings[w.meaningOf[token]] }
