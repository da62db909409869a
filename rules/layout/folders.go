package layout

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// folderGlobs pick folders. The last that matches decides, as among globs of files,
// but a plain name stands for that folder alone unless it follows a "!".
type folderGlobs []folderGlob

type folderGlob struct {
	glob.Glob
	negated bool
}

func loadFolderGlobs(patterns *rules.Patterns) (folderGlobs, error) {
	var globs folderGlobs
	for _, written := range patterns.Written {
		pattern, negated := strings.CutPrefix(written, "!")
		pattern = strings.TrimSuffix(pattern, "/")
		if pattern == "" {
			pattern = "."
		}
		forms := []string{pattern}
		if negated && !strings.HasSuffix(pattern, "*") {
			forms = append(forms, pattern+"/**")
		}
		for _, form := range forms {
			compiled, err := glob.Compile(form)
			if err != nil {
				return nil, patterns.Node.Errorf("%w", err)
			}
			globs = append(globs, folderGlob{Glob: compiled, negated: negated})
		}
	}
	return globs, nil
}

// match takes the root only if it is named, so that "*" means the folders in it.
func (l folderGlobs) match(folder string) bool {
	for i := range slices.Backward(l) {
		matches := l[i].String() == "."
		if folder != "." {
			matches = !matches && l[i].Match(folder)
		}
		if matches {
			return !l[i].negated
		}
	}
	return false
}

// A folderEntry says what must be true of the folders that match its globs.
type folderEntry struct {
	entry
	folders folderGlobs

	limitsPlace  bool // a folder must match allow, which may be empty
	allow        folderGlobs
	allowWritten rules.Patterns
	naming       naming
}

func (e *folderEntry) check(root rules.Tree, rule *rules.Rule) []rules.Finding {
	var findings []rules.Finding
	for folder := range foldersAbove(e.Focus(root)) {
		if folder == "." || !e.folders.match(folder) {
			continue
		}
		message := e.problemWith(folder)
		if message == "" {
			continue
		}
		// Hosts and editors can show a finding only on a file.
		first := e.firstFileIn(root, rule, folder)
		if first != "" {
			findings = append(findings, rules.Finding{Path: first, Place: folder, Message: message})
		}
	}
	return findings
}

func (e *folderEntry) problemWith(folder string) string {
	if e.limitsPlace && !e.allow.match(folder) {
		return e.Message(whatBelongs("folder", &e.allowWritten), "move or delete "+folder)
	}
	_, name := tree.Split(folder)
	if !e.naming.accepts(name) {
		return e.Message("the folder name "+e.naming.problemWith(name), "rename "+folder)
	}
	return ""
}
