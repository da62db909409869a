package refs

import (
	"path"
)

// goModules returns the folder of each module of the tree, by its path.
func (ix *Index) goModules() map[string]string {
	return ix.declaredIn("go.mod", `(?m)^\s*module\s+"?([^\s"]+)`)
}

func (ix *Index) resolveGo(ref Reference) Target {
	target := ix.inGoModule(ref)
	if target.Leads != Nowhere {
		return target
	}
	if len(ix.goModules()) > 0 {
		return Target{Leads: Outside}
	}
	// With no go.mod, any end of the path may be a folder of the tree.
	for start := range ref.parts {
		target := ix.follow(".", ref.parts[start:], "")
		if start > 0 && target.Leads == Tree {
			target.Leads = Unknown
			return target
		}
	}
	return Target{Leads: Outside}
}

// inGoModule resolves a path that starts with that of one of the tree's modules.
func (ix *Index) inGoModule(ref Reference) Target {
	modules := ix.goModules()
	for end := len(ref.parts); end > 0 && len(modules) > 0; end-- {
		folder, ok := modules[join(ref.parts[:end])]
		if !ok {
			continue
		}
		rest := ref.parts[end:]
		target := ix.follow(folder, rest, "")
		if target.Leads == Nowhere && ref.Form == Import {
			// A module that lies elsewhere may have a path below that of this one.
			return target
		}
		if target.Leads == Nowhere {
			target.Steps = ix.guess(Reference{parts: rest}).Steps
			target.Leads = Likely
		}
		// The path of a nested module ends in its folder, so that "go get" can find it.
		for i := end - 1; i > 0 && path.Base(folder) == ref.parts[i].text; i-- {
			target.Steps = append(target.Steps, Step{Range: ref.parts[i].Range, Entries: []string{folder}})
			folder = path.Dir(folder)
		}
		return target
	}
	return Target{}
}

// InModuleAddress reports whether an offset lies in the part of a path that names one of the tree's Go modules.
func (ix *Index) InModuleAddress(ref Reference, offset int) bool {
	for end := len(ref.parts); end > 1 && offset < ref.parts[end-1].End; end-- {
		if _, ok := ix.goModules()[join(ref.parts[:end])]; ok {
			return true
		}
	}
	return false
}
