package tree

// IsWorkTree reports whether a snapshot is git's work tree, or is derived from it.
func IsWorkTree(snapshot Snapshot) bool {
	disk := diskOf(snapshot)
	return disk != nil && disk.repo != nil
}

// IsStored reports whether a snapshot is one of git's commits, or its index.
func IsStored(snapshot Snapshot) bool {
	_, ok := snapshot.(*Commit)
	return ok
}

// IsIndex reports whether the changed tree is git's index.
func (c *Change) IsIndex() bool { return c != nil && c.isIndex }
