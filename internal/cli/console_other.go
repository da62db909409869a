//go:build !windows

package cli

import "os"

// enableEscapes has nothing to do here: only a Windows console must be asked to obey escape sequences.
func enableEscapes(*os.File) bool { return true }
