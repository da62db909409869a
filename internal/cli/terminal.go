package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

// colored reports whether stdout gets colour, given the value of --color.
func (c *Command) colored(when string) bool {
	switch when {
	case "always":
		return true
	case "never":
		return false
	}
	return os.Getenv("NO_COLOR") == "" && takesEscapes(c.Stdout)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes reports whether w is a terminal that obeys escape sequences.
func takesEscapes(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("TERM") != "dumb" && enableEscapes(w.(*os.File))
}

// columns returns the width of a terminal, or the usual width of one.
func columns(w io.Writer) int {
	const usualWidth = 80
	file, ok := w.(*os.File)
	if !ok {
		return usualWidth
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width <= 0 {
		return usualWidth
	}
	return width
}
