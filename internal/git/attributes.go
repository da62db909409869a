package git

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Attributes returns, for each of some paths that has any, its attributes by name.
// The value of one that is merely set is "set", and of one that is unset, "unset".
func (r Repo) Attributes(paths []string, names ...string) (map[string]map[string]string, error) {
	attributes := map[string]map[string]string{}
	if len(paths) == 0 {
		return attributes, nil
	}
	args := append([]string{"check-attr", "--stdin", "-z"}, names...)
	output, err := r.outputGiven(strings.Join(paths, "\x00")+"\x00", args...)
	if err != nil {
		return nil, err
	}
	// An answer is the path, the attribute's name and its value.
	for answer := range slices.Chunk(Fields(output), 3) {
		if len(answer) < 3 || answer[2] == "unspecified" {
			continue
		}
		path := answer[0]
		if attributes[path] == nil {
			attributes[path] = map[string]string{}
		}
		attributes[path][answer[1]] = answer[2]
	}
	return attributes, nil
}

// OwnAttributes returns the text of the attributes that only this clone has, if it has any.
func (r Repo) OwnAttributes() []byte {
	if r.Dir == "" {
		return nil
	}
	text, _ := os.ReadFile(filepath.Join(r.Dir, "info", "attributes"))
	return text
}

// Smudged returns a blob as a checkout would write it to path. It returns false
// if the path's filter fails, or gives more than limit bytes.
func (r Repo) Smudged(id, path string, limit int64) ([]byte, bool) {
	top, err := r.FromTop()
	if err != nil {
		return nil, false
	}
	cmd := top.command("cat-file", "--filters", "--path="+path, id)
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0") // A filter may fetch, and must not wait for a password.
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		return nil, false
	}
	content, readErr := io.ReadAll(io.LimitReader(stdout, limit+1))
	stdout.Close()
	waitErr := cmd.Wait()
	return content, readErr == nil && waitErr == nil && int64(len(content)) <= limit
}
