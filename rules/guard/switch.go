package guard

import (
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
)

// A clause is one case of a switch or match.
type clause struct {
	label span // empty for the default
	body  []*syntax.Statement
}

// switchOn walks a switch, select or match as the chain of ifs that it stands for.
func (w *walker) switchOn(st *syntax.Statement) {
	header := w.header(st)
	subject := w.test(header)
	if header.start >= header.end || w.Is(header.end-1, ";") { // Go's switch on conditions
		subject = fact{ifFalse: impossible, boolean: true}
	}
	clauses := w.clauses(st)
	// Go takes its default last wherever it stands; elsewhere the order matters for falling through.
	if i := slices.IndexFunc(clauses, clause.isDefault); i >= 0 && w.Language == syntax.Go {
		last := clauses[i]
		clauses = append(slices.Delete(clauses, i, i+1), last)
	}
	c := &chain{before: w.state}
	entered := false // by falling through, on a path where the test need not hold
	for _, cl := range clauses {
		condition := w.matches(subject, cl.label)
		w.decides(condition)
		w.take(c, condition, func() {
			w.proven = w.proven && !entered
			w.block(cl.body)
		})
		last := &c.outcomes[len(c.outcomes)-1]
		falls := last.exit == goesOn && (w.Language == syntax.JavaScript || len(cl.body) > 0 && w.Is(cl.body[len(cl.body)-1].Start, "fallthrough"))
		if entered = falls && !last.proven; falls && len(c.outcomes) < len(clauses) {
			last.exit = continues // the next case carries this path on
		} else if last.exit == breaks && w.Language != syntax.Python {
			last.exit = goesOn
		}
	}
	w.finish(c, slices.ContainsFunc(clauses, clause.isDefault))
}

func (c clause) isDefault() bool { return c.label.start >= c.label.end }

func (w *walker) clauses(st *syntax.Statement) []clause {
	var clauses []clause
	for _, part := range st.Body {
		switch label := w.header(part); {
		case w.Language == syntax.Python:
			if label.end == label.start+1 && w.Is(label.start, "_") {
				label = span{}
			}
			clauses = append(clauses, clause{label, part.Body})
		case part.Keyword == "case" || part.Keyword == "default":
			clauses = append(clauses, clause{label: span{label.start, label.end - 1}})
		case len(clauses) > 0:
			last := &clauses[len(clauses)-1]
			last.body = append(last.body, part)
		}
	}
	return clauses
}

// matches is the fact of a subject's matching a label, which may list
// alternatives and, in Python, end in a condition.
func (w *walker) matches(subject fact, label span) fact {
	guard := w.find(label, "if")
	var f fact
	for i, alternative := range w.split(span{label.start, guard}, ",", "|") {
		if g := subject.equals(w.test(alternative)); i == 0 {
			f = g
		} else {
			f = f.or(g)
		}
	}
	if guard < label.end {
		f = f.and(w.test(span{guard + 1, label.end}))
	}
	return f
}
