package gate

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/davincipath"
)

// A Project is what the saved files say. Its paths are relative to the folder
// that holds .da-vinci, with slashes.
type Project struct {
	Registered []string               // the designs that design-registry.md names, in its order
	Exists     func(path string) bool // whether the project has a file

	// Digest, if not nil, returns what stands for the look of a screen in a saved design,
	// or "" if the design lacks that id. It is not known if the file is absent or a Git LFS pointer.
	Digest func(path, id string) (digest string, known bool)
}

// Resolve returns the file that a record or a snapshot means by a path. An
// absolute one, which may come from another machine, means the registered path
// in whose segments it ends.
func (p Project) Resolve(written string) string {
	name := davincipath.Clean(written)
	switch {
	case name == "" || p.isRegistered(name):
		return name
	case davincipath.IsAbs(name):
		return p.resolveAbsolute(name)
	}
	candidates := davincipath.Candidates(name)
	i := slices.IndexFunc(candidates, p.isRegistered)
	if i < 0 {
		i = slices.IndexFunc(candidates, p.Exists)
	}
	return candidates[max(0, i)]
}

func (p Project) resolveAbsolute(name string) string {
	// Systems differ in how they compose accents, and Windows ignores letter case.
	normalize := norm.NFC.String
	if davincipath.HasDrive(name) {
		normalize = func(s string) string { return strings.ToLower(norm.NFC.String(s)) }
	}
	var longest string
	for _, registered := range p.Registered {
		if len(registered) > len(longest) && strings.HasSuffix(normalize(name), normalize("/"+registered)) {
			longest = registered
		}
	}
	// "/x/.da-vinci/designs/a.pen" is in .da-vinci, even if "a.pen" is registered outside it.
	slash := strings.LastIndex(name, "/"+davincipath.Folder)
	if slash >= 0 && !strings.HasPrefix(longest, davincipath.Folder) {
		return name[slash+1:]
	}
	if longest != "" {
		return longest
	}
	return name
}

func (p Project) isRegistered(path string) bool { return slices.Contains(p.Registered, path) }
