//go:build !linux

package git

import "os/exec"

func capture(cmd *exec.Cmd) (string, error) { return captureByPipe(cmd) }
