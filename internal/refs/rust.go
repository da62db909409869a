package refs

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// crates returns the folder of each crate of the tree, by the name that code has for it.
func (ix *Index) crates() map[string]string {
	return remember(ix, question{method: "crates"}, func() map[string]string {
		found := map[string]string{}
		const name = `(?m)^\[(?:package|lib)\]\s*\n(?:[^\[\n].*\n|\n)*?name\s*=\s*"([^"]+)"`
		for crate, folder := range ix.declaredIn("Cargo.toml", name) {
			found[strings.ReplaceAll(crate, "-", "_")] = folder
		}
		return found
	})
}

// isForeignCrate reports whether the tree's crates depend on one of some name.
func (ix *Index) isForeignCrate(name string) bool {
	required := remember(ix, question{method: "isForeignCrate"}, func() map[string]bool {
		found := map[string]bool{"std": true, "core": true, "alloc": true, "proc_macro": true}
		for _, manifest := range ix.named("Cargo.toml", "") {
			inList := false
			for line := range strings.Lines(strings.ReplaceAll(string(ix.text(manifest)), "-", "_")) {
				line = strings.TrimSpace(line)
				if strings.HasPrefix(line, "[") {
					inList = strings.HasSuffix(line, "dependencies]")
					_, line, _ = strings.Cut(line, "dependencies.")
				} else if !inList {
					continue
				}
				found[line[:len(line)-len(strings.TrimLeftFunc(line, lexicon.IsNameRune))]] = true
			}
		}
		return found
	})
	_, isOwn := ix.crates()[name]
	return name != "" && required[name] && !isOwn
}

// moduleFolder returns the folder that holds the modules which a Rust file declares.
func moduleFolder(file string) string {
	isRoot := lexicon.Among(path.Base(file), "mod.rs lib.rs main.rs build.rs") ||
		lexicon.Among(path.Base(path.Dir(file)), "bin tests examples benches")
	if isRoot {
		return path.Dir(file)
	}
	return withoutExtension(file)
}

// resolveRust resolves a "use" to the file of the innermost module that has one.
func (ix *Index) resolveRust(from string, ref Reference) Target {
	// A path in braces starts before the reference does, so its first parts get offsets that are not theirs.
	parts := split(ref.Path, ref.End-len(ref.Path), ": ")
	if len(parts) == 0 {
		return Target{}
	}
	folder := moduleFolder(from)
	first := parts[0].text
	crate, isOwn := ix.crates()[first]
	switch {
	case first == "crate":
		folder = ix.crateRoot(from)
		parts = parts[1:]
	case ix.follow(folder, parts[:1], ".rs").Leads == Tree:
	case isOwn:
		folder = path.Join(crate, "src")
		parts = parts[1:]
	case ix.isForeignCrate(first):
		return Target{Leads: Outside}
	}
	for len(parts) > 0 && lexicon.Among(parts[0].text, "self super") {
		if parts[0].text == "super" {
			folder = path.Dir(folder)
		}
		parts = parts[1:]
	}
	for end := len(parts); end > 0; end-- {
		target := ix.follow(folder, parts[:end], ".rs")
		if target.Leads == Tree {
			target.Steps = slices.DeleteFunc(target.Steps, func(s Step) bool { return s.Start < ref.Start })
			return target
		}
	}
	return Target{Leads: Likely}
}

func (ix *Index) crateRoot(from string) string {
	for folder := range upFrom(path.Dir(from)) {
		if ix.IsFile(path.Join(folder, "lib.rs")) || ix.IsFile(path.Join(folder, "main.rs")) {
			return folder
		}
	}
	return path.Dir(from)
}

func (ix *Index) resolveRustModule(from string, name []part) Target {
	folder := moduleFolder(from)
	// A file that Cargo.toml makes the root of a crate has its modules beside it.
	for _, base := range []string{folder, path.Dir(from)} {
		target := ix.follow(base, name, ".rs")
		if target.Leads == Tree {
			return target
		}
	}
	// The line may stand inside another module's braces.
	below := slices.DeleteFunc(slices.Clone(ix.basesOf(name, ".rs")), func(base string) bool {
		return !strings.HasPrefix(base, folder+"/")
	})
	return ix.followAll(below, name, ".rs")
}
