package syntax

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

// This file says what a call does, as far as common names and libraries tell.

// Verb returns the first word of the name that a Call calls, in small letters, or "".
func (n *Node) Verb() string {
	callee := n.Callee()
	if callee == nil {
		return ""
	}
	return strings.ToLower(string(phrase.FirstWord(callee.Text())))
}

// NeverReturns reports whether an expression is a call that does not come back.
func (n *Node) NeverReturns() bool {
	callee := n.Callee()
	switch {
	case callee == nil:
		return false
	case n.Verb() == "throw", n.Verb() == "raise":
		// Both raise_for_status and throwIfAborted return when all is well.
		words := phrase.Split(string(callee.Text()))
		return len(words) == 1 || !lexicon.Among(strings.ToLower(words[1]), "if for on unless when")
	case !n.Left.Is(Member):
		// Next.js throws from these. Flask's redirect only builds a response.
		leavesPage := n.language() == JavaScript && callee.IsNamed("redirect", "notFound", "forbidden", "unauthorized")
		return leavesPage || callee.IsNamed("panic", "exit", "quit", "abort", "die", "fatal", "fail")
	}
	// The Abort of Gin's context does come back, so the owner matters.
	owner := n.Left.Left
	if owner.IsNamed("sys", "os", "process", "flask", "pytest", "Deno") {
		return callee.IsNamed("exit", "_exit", "Exit", "abort", "fail", "skip")
	}
	if owner.IsNamed("parser") { // Python's argparse
		return callee.IsNamed("error", "exit")
	}
	return callee.IsNamed("Fatal", "Fatalf", "Fatalln", "Panic", "Panicf", "Panicln", "FailNow", "Skipf", "Goexit")
}

// IsDecorator reports whether the statement decorates the one that follows it.
func (st *Statement) IsDecorator() bool { return st.window.Is(st.first, "@") && len(st.Body) == 0 }
