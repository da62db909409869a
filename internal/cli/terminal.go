package cli

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/driftvet/driftvet/internal/report"
)

// colored reports whether stdout gets colour, given the value of --color.
func (c *Command) colored(when string) bool {
	return when == "always" || when != "never" && os.Getenv("NO_COLOR") == "" && takesEscapes(c.Stdout)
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
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}

// oneLine keeps a file's text or name from passing for a line of its own.
func oneLine(text string) string { return report.Plain(strings.ReplaceAll(text, "\n", `\n`)) }
