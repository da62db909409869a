package glob

import (
	"slices"
	"strings"
)

// A simpleGlob is one of the commonest forms, "src/**" and "src/**/*.{c,h}", perhaps with
// no folder. Most paths of a tree may match one, so it is decided without doublestar.
type simpleGlob struct {
	folder     string   // empty, or ending in a slash
	extensions []string // each with its dot; none for any file
}

// simplify returns nil for a pattern of any other form.
func simplify(pattern string) *simpleGlob {
	folder, rest, ok := strings.Cut(pattern, "**")
	isPlainFolder := folder == "" || (strings.HasSuffix(folder, "/") && !strings.ContainsAny(folder, Special))
	if !ok || !isPlainFolder {
		return nil
	}
	simple := &simpleGlob{folder: folder}
	if rest == "" {
		return simple
	}
	choices, ok := strings.CutPrefix(rest, "/*.")
	if !ok {
		return nil
	}
	extensions := []string{choices}
	if strings.HasPrefix(choices, "{") && strings.HasSuffix(choices, "}") {
		extensions = strings.Split(choices[1:len(choices)-1], ",")
	}
	for _, extension := range extensions {
		if strings.ContainsAny(extension, Special+"/") {
			return nil
		}
		simple.extensions = append(simple.extensions, "."+extension)
	}
	return simple
}

func (s *simpleGlob) match(path string) bool {
	hasExtension := func(extension string) bool {
		start := len(path) - len(extension)
		if start < 0 {
			return false
		}
		// The dot that starts a name starts no extension, so letter case counts after it.
		if start == 0 || path[start-1] == '/' {
			return lowerExtension(path[start:]) == lowerExtension(extension)
		}
		return path[start] == '.' && strings.EqualFold(path[start:], extension)
	}
	return strings.HasPrefix(path, s.folder) && (s.extensions == nil || slices.ContainsFunc(s.extensions, hasExtension))
}
