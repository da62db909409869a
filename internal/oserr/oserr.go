// Package oserr words the errors of package os for a message that names the file itself.
package oserr

import (
	"errors"
	"io/fs"
	"os"
)

// Cause strips the operation and the paths, which are seldom as the user typed them.
func Cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}
