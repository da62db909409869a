package textfile_test

import (
	"testing"

	"github.com/driftvet/driftvet/internal/textfile"
)

func TestIsLFSPointer(t *testing.T) {
	const version = "version https://git-lfs.github.com/spec/v1"
	for text, want := range map[string]bool{
		version + "\noid sha256:00\nsize 9\n":       true,
		version + "\r\noid sha256:00\r\nsize 9\r\n": true,
		version + "\nis how a pointer starts.\n":    false,
		"oid sha256:00\nsize 9\n":                   false,
	} {
		if got := textfile.IsLFSPointer([]byte(text)); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
