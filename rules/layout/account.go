package layout

import (
	"slices"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// account counts the files that the entries are about, and names each entry that is about none.
func (c *checker) account(root rules.Tree) rules.Account {
	var account rules.Account
	focus := root.Focus()
	if c.rule.Checker.NamesDependencies {
		focus = tree.Merge(focus, root.Dependencies())
	}
	judged := make([]bool, len(focus))
	// judge notes the files that an entry takes in, and reports whether there are any.
	judge := func(e *entry, takesIn func(file string) bool) bool {
		found := false
		for i, file := range focus {
			if (found && judged[i]) || !takesIn(file) || !c.rule.Applies(file) {
				continue
			}
			if c.rule.Checker.NamesDependencies && e.leavesOut(root, file) {
				continue
			}
			found = true
			if !judged[i] {
				judged[i] = true
				account.Files++
			}
		}
		return found
	}
	idle := func(e *entry, cause string) { account.Idle = append(account.Idle, e.String()+" "+cause) }

	for _, e := range c.files {
		forbidsAll := e.limitsPlace && len(e.allow.Written) == 0
		if !judge(&e.entry, e.Globs.Match) && !forbidsAll {
			idle(&e.entry, "matches no file")
		}
	}
	for _, e := range c.eachFiles {
		if !judge(&e.entry, e.Globs.Match) {
			idle(&e.entry, "matches no file")
		}
	}
	for _, e := range c.folders {
		forbidsAll := e.limitsPlace && len(e.allow) == 0
		if !judge(&e.entry, liesInOneOf(e.folders)) && !forbidsAll {
			idle(&e.entry, noFolder(e.folders, e.Focus(root), "files"))
		}
	}
	for _, e := range c.eachFolders {
		if !judge(&e.entry, liesInOneOf(e.each)) {
			idle(&e.entry, noFolder(e.each, e.Focus(root), "each-file"))
		}
	}
	return account
}

// liesInOneOf returns a test for the files at any depth below some folders. It is quickest on sorted files.
func liesInOneOf(folders folderGlobs) func(file string) bool {
	lastFolder := ""
	lastAnswer := false
	return func(file string) bool {
		folder, _ := tree.Split(file)
		if folder == lastFolder {
			return lastAnswer
		}
		lastFolder = folder
		for folder != "." && !folders.match(folder) {
			folder, _ = tree.Split(folder)
		}
		lastAnswer = folders.match(folder)
		return lastAnswer
	}
}

// noFolder says that globs match no folder, and names the key for files if they match one of those.
func noFolder(globs folderGlobs, files []string, keyForFiles string) string {
	if slices.ContainsFunc(files, globs.match) {
		return `matches files and no folder; write "` + keyForFiles + `" for files`
	}
	return "matches no folder"
}
