// Package glob matches slash-separated paths against doublestar patterns whose
// extensions match in any letter case.
package glob

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/driftvet/driftvet/internal/quote"
)

const special = `*?[]{},\`

// A Glob is one compiled pattern.
type Glob struct {
	pattern string
	lowered string // pattern, with its extension in lower case

	// Nearly every path of a large tree fails one of these, at a fraction of doublestar's cost.
	prefix string // every match starts with this,
	folder string // holds this,
	suffix string // and ends with this, in any letter case
}

// Compile checks and prepares a pattern. It is relative to a root however it
// starts ("./a", "/a"), and a final slash stands for all that is in the folder.
func Compile(pattern string) (Glob, error) {
	p := strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	if strings.HasSuffix(p, "/") {
		p += "**"
	}
	if p == "" || !doublestar.ValidatePattern(p) {
		return Glob{}, fmt.Errorf("bad glob %s: it is empty, or a bracket or brace is not closed", quote.Text(pattern))
	}
	if i := strings.IndexByte(p, '\\'); i >= 0 && !strings.ContainsAny(p[i+1:i+2], `[]{}\!,`) {
		return Glob{}, fmt.Errorf("bad glob %s: separate folders with / on every system", quote.Text(pattern))
	}
	g := Glob{pattern: p, lowered: lowerExtension(p)}
	plain := p
	if i := strings.IndexAny(p, `[{\`); i >= 0 {
		plain = p[:i]
	}
	segments := strings.Split(plain, "/")
	for i, segment := range segments[:len(segments)-1] {
		if strings.ContainsAny(segment, special) {
			continue
		}
		if i == 0 {
			g.prefix = segment
		} else if len(segment) > len(g.folder) {
			g.folder = segment
		}
	}
	g.suffix = p[strings.LastIndexAny(p, special+"/")+1:]
	return g, nil
}

// String returns the pattern.
func (g Glob) String() string { return g.pattern }

// Match reports whether the whole of path matches.
func (g *Glob) Match(path string) bool {
	if len(path) < len(g.suffix) || !strings.HasPrefix(path, g.prefix) ||
		!strings.EqualFold(path[len(path)-len(g.suffix):], g.suffix) || !strings.Contains(path, g.folder) {
		return false
	}
	// doublestar lets "a/**" match "a" itself, which here would be a file.
	if folder, ok := strings.CutSuffix(g.pattern, "/**"); ok {
		i := strings.LastIndexByte(path, '/')
		if i < 0 {
			return folder == "**"
		}
		return doublestar.MatchUnvalidated(g.pattern, path[:i]) || doublestar.MatchUnvalidated(folder, path[:i])
	}
	if doublestar.MatchUnvalidated(g.pattern, path) {
		return true
	}
	lowered := lowerExtension(path)
	return (lowered != path || g.lowered != g.pattern) && doublestar.MatchUnvalidated(g.lowered, lowered)
}

// lowerExtension lowers all that follows the first dot inside the last segment.
func lowerExtension(path string) string {
	name := strings.LastIndexByte(path, '/') + 2
	if name >= len(path) {
		return path
	}
	dot := strings.IndexByte(path[name:], '.')
	if dot < 0 {
		return path
	}
	extension := path[name+dot:]
	if lower := strings.ToLower(extension); lower != extension {
		return path[:name+dot] + lower
	}
	return path
}
