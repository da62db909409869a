// Package oserr words the errors of package os for a message that names the file itself.
package oserr

import (
	"errors"
	"io/fs"
	"os"
)

// Cause strips the operation and the paths, which are seldom as the user typed them:
// "open /home/me/a.json: permission denied" becomes "permission denied".
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
