// Driftvet keeps a repository true to decisions already made: the words a team
// retired, where files live, what a document must say, which transitions exist.
package main

import (
	"os"

	"github.com/driftvet/driftvet/internal/cli"
)

func main() {
	command := cli.Command{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(command.Main(os.Args[1:]))
}
