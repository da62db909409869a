package layout

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// account counts the files that the entries are about, and names each entry that is about none.
func (c *checker) account(root rules.Tree) rules.Account {
	var account rules.Account
	judged := map[string]bool{}
	// judge notes the files that an entry takes in, and reports whether there are any.
	judge := func(e *entry, takesIn func(file string) bool) bool {
		found := false
		for _, file := range e.focus(root) {
			if takesIn(file) && c.rule.Applies(file) {
				judged[file] = true
				found = true
			}
		}
		return found
	}
	idle := func(e *entry, cause string) { account.Idle = append(account.Idle, e.subject+" "+cause) }

	for _, e := range c.files {
		forbidsAll := e.limitsPlace && len(e.allow.Written) == 0
		if !judge(&e.entry, e.files.Match) && !forbidsAll {
			idle(&e.entry, "matches no file")
		}
	}
	for _, e := range c.eachFiles {
		if !judge(&e.entry, e.each.Match) {
			idle(&e.entry, "matches no file")
		}
	}
	for _, e := range c.folders {
		forbidsAll := e.limitsPlace && len(e.allow) == 0
		if !judge(&e.entry, liesInOneOf(e.folders)) && !forbidsAll {
			idle(&e.entry, noFolder(e.folders, e.focus(root), "files"))
		}
	}
	for _, e := range c.eachFolders {
		if !judge(&e.entry, liesInOneOf(e.each)) {
			idle(&e.entry, noFolder(e.each, e.focus(root), "each-file"))
		}
	}
	account.Files = len(judged)
	return account
}

func liesInOneOf(folders folderGlobs) func(file string) bool {
	return func(file string) bool {
		for folder := range foldersAbove([]string{file}) {
			if folders.match(folder) {
				return true
			}
		}
		return false
	}
}

// noFolder says that globs match no folder, and names the key for files if they match one of those.
func noFolder(globs folderGlobs, files []string, keyForFiles string) string {
	if slices.ContainsFunc(files, globs.match) {
		return `matches files and no folder; write "` + keyForFiles + `" for files`
	}
	return "matches no folder"
}
