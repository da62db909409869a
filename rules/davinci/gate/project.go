package gate

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The folders of a project, relative to it.
const (
	Folder  = ".da-vinci/"
	Designs = Folder + "designs/"
	Changes = Folder + "changes/"
)

// A Project is what the saved files say. Its paths are relative to the folder
// that holds .da-vinci, with slashes.
type Project struct {
	Registered []string // in the order of the registry
	Exists     func(path string) bool
}

// Resolve returns the file that a record or a snapshot means by a path. An
// absolute one, which may come from another machine, means the registered path
// in whose segments it ends.
func (p Project) Resolve(written string) string {
	name := Clean(written)
	if name == "" || slices.Contains(p.Registered, name) {
		return name
	}
	if !IsAbs(name) {
		candidates := Candidates(name)
		for _, known := range []func(string) bool{p.isRegistered, p.Exists} {
			if i := slices.IndexFunc(candidates, known); i >= 0 {
				return candidates[i]
			}
		}
		return candidates[0]
	}
	// Systems differ in how they compose accents, and Windows ignores letter case.
	same := norm.NFC.String
	if hasDrive(name) {
		same = func(s string) string { return strings.ToLower(norm.NFC.String(s)) }
	}
	var longest string
	for _, registered := range p.Registered {
		if len(registered) > len(longest) && strings.HasSuffix(same(name), same("/"+registered)) {
			longest = registered
		}
	}
	if i := strings.LastIndex(name, "/"+Folder); i >= 0 && !strings.HasPrefix(longest, Folder) {
		return name[i+1:]
	}
	if longest != "" {
		return longest
	}
	return name
}

func (p Project) isRegistered(path string) bool { return slices.Contains(p.Registered, path) }

// Candidates returns the files that a clean path may mean, likeliest first: it
// is relative to the project or to .da-vinci, and a bare name may be in designs.
// Each is there with its accents composed and apart, since they look the same.
func Candidates(name string) []string {
	var places []string
	switch inFolder := path.Join(Folder, name); {
	case IsAbs(name), strings.HasPrefix(name, Folder):
		places = []string{name}
	case !strings.Contains(name, "/"):
		places = []string{Designs + name, name, inFolder}
	case strings.HasPrefix(inFolder, Designs), strings.HasPrefix(inFolder, Changes):
		places = []string{inFolder, name}
	default:
		places = []string{name, inFolder}
	}
	for _, place := range places {
		for _, form := range []norm.Form{norm.NFC, norm.NFD} {
			if other := form.String(place); other != place {
				places = append(places, other)
			}
		}
	}
	return places
}

// Clean returns a path or file URL as a path with slashes and no "." segments.
func Clean(written string) string {
	name := strings.ReplaceAll(strings.TrimSpace(written), `\`, "/")
	const scheme = "file:"
	if len(name) > len(scheme) && strings.EqualFold(name[:len(scheme)], scheme) {
		name = Unescape(name[len(scheme):])
	}
	if name == "" {
		return ""
	}
	return path.Clean(name)
}

// Unescape decodes percent signs, unless one of them is not an escape.
func Unescape(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

// IsAbs reports whether a clean path is absolute on some system.
func IsAbs(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || hasDrive(name)
}

func hasDrive(name string) bool {
	name = strings.TrimPrefix(name, "/")
	return len(name) > 2 && name[1:3] == ":/"
}

// IsPen reports whether a path is that of a .pen file, and no placeholder for one.
func IsPen(name string) bool {
	base := path.Base(Clean(name))
	return len(base) > len(".pen") && strings.EqualFold(path.Ext(base), ".pen") && !strings.ContainsAny(base, "<>*")
}
