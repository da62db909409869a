package text

import (
	"slices"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// sought names what the entry must meet to have anything to judge, or returns "" if any file will do.
func (e *entry) sought() string {
	switch {
	case e.picker.Within() != "":
		return e.picker.Within()
	case e.forbids && e.picker.Key != "":
		return "key " + quote.Text(e.picker.Key)
	case e.forbids, e.wantsNone(), e.atLeast > 0, e.picker.Expr == nil && !e.optional:
		return ""
	}
	return e.picker.Sought()
}

// meetsSought reports whether a file gave the entry something to judge.
func (e *entry) meetsSought(picked pick.Picked) bool {
	if picked.Fault != nil {
		return true
	}
	if e.forbids || e.picker.Within() != "" {
		return len(picked.Groups) > 0
	}
	return slices.ContainsFunc(picked.Groups, func(group pick.Group) bool { return len(group.Values) > 0 })
}

// account names each entry that had nothing to check. It reads files until the entry has
// met what it seeks, so that those which pass need not be kept out of the cache to show it.
func (c *checker) account(tree rules.Tree) rules.Account {
	accounts := rules.Derive(tree.Memo(), func() map[*checker]rules.Account { return map[*checker]rules.Account{} })
	if account, ok := accounts[c]; ok {
		return account
	}
	files := slices.DeleteFunc(slices.Clone(tree.Focus()), func(path string) bool { return !c.rule.Applies(path) })
	var account rules.Account
	for _, e := range c.entries {
		readable := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !e.picker.Reads(path) })
		switch {
		case len(files) == 0:
			account.Idle = append(account.Idle, "its paths match no file")
		case len(readable) == 0:
			account.Idle = append(account.Idle, "it can read none of the files that its paths match for a "+e.picker.Sought())
		case e.sought() != "" && !e.meetsSoughtIn(tree, readable):
			account.Idle = append(account.Idle, "it met no "+e.sought())
		default:
			account.Files = max(account.Files, len(readable))
		}
	}
	account.Idle = slices.Compact(account.Idle)
	accounts[c] = account
	return account
}

func (e *entry) meetsSoughtIn(tree rules.Tree, files []string) bool {
	var met atomic.Bool
	// The first file nearly always has it, and otherwise more are read at a time.
	for count := 1; len(files) > 0 && !met.Load(); count *= 8 {
		count = min(count, len(files))
		tree.Stream(files[:count], func(_ int, file *rules.File) {
			if !met.Load() && e.meetsSought(e.picker.First().Pick(file)) {
				met.Store(true)
			}
		})
		files = files[count:]
	}
	return met.Load()
}
